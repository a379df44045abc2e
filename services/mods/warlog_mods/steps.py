"""Doing what a game waits for: its mods' part in a step, or its bots' orders."""

import asyncio
import os

import structlog

from warlog_engine.bot_seats import bot_orders
from warlog_engine.catalog import UnavailableError
from warlog_engine.dice import Dice
from warlog_engine.game import Game
from warlog_events.inputs import Command, Input, ModFailure, Transcript
from warlog_events.record import FORMAT_VERSION, Seat
from warlog_mods.jobs import transcribe_step
from warlog_mods.pool import Pool, Slot
from warlog_mods.shelf import BlobWanted
from warlog_mods.worker import ModKilledError
from warlog_streams.metrics import count_mod_failure
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.work import note

log = structlog.get_logger(__name__)

_SHORTEST_TRY_S = 3
"""Giving up ends the worker, so with less time than its start takes, none would ever be warm."""


async def work_for(store: Store, pool: Pool, game_id: str) -> None:
    """Safe to repeat: the fold takes the first transcript, and a bot seat's first orders."""
    replica = await store.current(game_id)
    game = replica.game
    if game is None or game.paused:
        return
    note(turn=game.turn.number)
    if game.pending is not None:
        await _run_mods(store, pool, game)
    else:
        await _run_bots(store, game, replica.count)


async def _run_mods(store: Store, pool: Pool, game: Game) -> None:
    # The retry that follows a timeout finds that the game has gone on by its policy.
    limit_s = max(game.terms.mod_timeout_ms / 1000, _SHORTEST_TRY_S)
    async with pool.slot(game.created.host) as slot, asyncio.timeout(limit_s):
        transcript = await _transcript(store, slot, game)
    for failure in transcript.failures:
        where = {"hook": failure.hook, "file": failure.file, "line": failure.line}
        who = {"game": game.id, "turn": game.turn.number, "mod": failure.mod}
        count_mod_failure(failure.killed)
        log.warning("mod failed", **who, **where, killed=failure.killed)
    await _append(store, game, transcript, f"transcript:{transcript.request}")


async def _transcript(store: Store, slot: Slot, game: Game) -> Transcript:
    """The step starts again without each mod that its worker does not survive."""

    async def answer(asked: BlobWanted) -> bytes:
        return await store.log.blobs.require(asked.name)

    killed: list[ModFailure] = []
    living = {pin.name for pin in game.terms.mods}
    while True:
        try:
            return await slot.run(transcribe_step, game, killed, answer=answer)
        except ModKilledError as error:
            if error.failure.mod not in living:
                raise UnavailableError(f"a worker was lost: {error}") from None
            living.remove(error.failure.mod)
            killed.append(error.failure)


async def _run_bots(store: Store, game: Game, count: int) -> None:
    def on_error(seat: Seat, error: Exception) -> None:
        log.error("bot failed", game=game.id, turn=game.turn.number, seat=seat, exc_info=error)

    book = await store.rulebook(game.terms)
    # Not the game's dice: a bot's choices are seen by others, and its orders are logged anyway.
    planned = bot_orders(book, game, Dice(os.urandom(32)), on_error)
    for orders in await asyncio.to_thread(lambda: list(planned)):
        await _append(store, game, orders, f"bot:{count}:{orders.seat}")


async def _append(store: Store, game: Game, command: Command, once_as: str) -> None:
    await store.log.append_input(game.id, Input(FORMAT_VERSION, now_ms(), command), once_as)
