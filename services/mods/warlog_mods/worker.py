"""Doing what a game waits for: its mods' part in a step, or its bots' orders."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import structlog

from warlog_engine.bot_seats import bot_orders
from warlog_engine.dice import Dice
from warlog_engine.game import Game
from warlog_engine.mod_runner import transcribe
from warlog_events.inputs import Command, Input, Transcript
from warlog_events.record import FORMAT_VERSION, Seat
from warlog_streams.running import now_ms
from warlog_streams.store import Store

log = structlog.get_logger(__name__)


async def work_for(store: Store, game_id: str) -> None:
    """Safe to repeat: the fold takes the first transcript, and a bot seat's first orders."""
    replica = await store.current(game_id)
    game = replica.game
    if game is None or game.paused:
        return
    if game.pending is not None:
        await _run_mods(store, game)
    else:
        await _run_bots(store, game, replica.count)


async def _run_mods(store: Store, game: Game) -> None:
    book = await store.rulebook(game.terms)
    transcript = await _within(
        game.terms.mod_timeout_ms, partial(transcribe, store.catalog, book, game)
    )
    if transcript is None:
        log.error(
            "a mod hangs; restart this service to end it", game=game.id, turn=game.turn.number
        )
        return
    for failure in transcript.failures:
        where = {"hook": failure.hook, "file": failure.file, "line": failure.line}
        log.warning("mod failed", game=game.id, turn=game.turn.number, mod=failure.mod, **where)
    await _append(store, game, transcript, f"transcript:{transcript.request}")


async def _run_bots(store: Store, game: Game, count: int) -> None:
    def on_error(seat: Seat, error: Exception) -> None:
        log.error("bot failed", game=game.id, turn=game.turn.number, seat=seat, exc_info=error)

    book = await store.rulebook(game.terms)
    # Not the game's dice: a bot's choices are seen by others, and its orders are logged anyway.
    planned = bot_orders(book, game, Dice(os.urandom(32)), on_error)
    for orders in await asyncio.to_thread(lambda: list(planned)):
        await _append(store, game, orders, f"bot:{count}:{orders.seat}")


async def _within(limit_ms: int, work: Callable[[], Transcript]) -> Transcript | None:
    """On a thread of its own, which cannot be stopped: a pool would fill up with mods that hang."""
    result: Future[Transcript] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    done, _ = await asyncio.wait([asyncio.wrap_future(result)], timeout=limit_ms / 1000)
    return done.pop().result() if done else None


async def _append(store: Store, game: Game, command: Command, once_as: str) -> None:
    await store.log.append_input(game.id, Input(FORMAT_VERSION, now_ms(), command), once_as)
