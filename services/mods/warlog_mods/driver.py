"""Driving one live game by the wall clock.

A batch is appended only when the last has its outcome. So nothing piles up while a resolver is
away, and a slow log gets fewer, longer batches.
"""

import asyncio
from contextlib import suppress
from time import monotonic

import structlog

from warlog_engine.catalog import UnavailableError
from warlog_engine.clock import takes_ticks
from warlog_engine.driving import bots_due, next_batch
from warlog_engine.game import Game
from warlog_events.inputs import Batch, DriverCommand, Input, ModFailure, OpenTicks, SeatControls
from warlog_events.outcomes import Live
from warlog_events.record import FORMAT_VERSION
from warlog_mods.audience import ABSENT_AFTER_S, Audience
from warlog_mods.jobs import complete_batch
from warlog_mods.pool import Pool
from warlog_mods.shelf import BlobWanted
from warlog_mods.worker import ModKilledError
from warlog_streams.live_play import Attendance, hearing_attendance
from warlog_streams.metrics import count_mod_failure
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms, until_one_ends
from warlog_streams.store import Store, game_of
from warlog_streams.tail import Tail, live_tail

log = structlog.get_logger(__name__)

_MOST_TICKS = 4
"""In one batch. A game that is further behind has stood still, and does not rush to catch up."""
_POLL_S = 1.0
_IDLE_S = 0.02
_AFTER_FAILURE_S = 1.0


class Driver:
    def __init__(self, store: Store, pool: Pool, replica: Replica) -> None:
        self._store = store
        self._pool = pool
        self._replica = replica
        self._moved = asyncio.Event()
        self._audience = Audience()
        self._next_tick_s = self._began_s = monotonic()

    async def run(self) -> None:
        """Returns when the game is over or no longer attended."""
        replica, store = self._replica, self._store
        async with (
            live_tail(store, replica, _POLL_S) as tail,
            hearing_attendance(store.connection, replica.game_id, self._hear),
        ):
            await until_one_ends(self._follow(tail), self._drive())

    @property
    def _game(self) -> Game:
        return game_of(self._replica)

    def _hear(self, _: str, attendance: Attendance) -> None:
        self._audience.hear(self._game, attendance)

    async def _follow(self, tail: Tail) -> None:
        async for stored in tail:
            self._replica = self._replica.after(stored)
            self._store.remember(self._replica)
            self._moved.set()

    async def _drive(self) -> None:
        while not self._game.finished:
            game, attended_s = self._game, self._audience.last_attended_s
            if monotonic() - (attended_s or self._began_s) > ABSENT_AFTER_S:
                return
            if attended_s is None or game.live is None or not takes_ticks(game):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._next_outcome(), _IDLE_S)
                self._next_tick_s = monotonic()
            elif game.ticking.dice_key is None:
                await self._submit(OpenTicks(game.turn.number), self._replica.count)
            elif (early_s := self._next_tick_s - monotonic()) > 0:
                await asyncio.sleep(early_s)
            else:
                await self._play(game, game.live)

    async def _play(self, game: Game, live: Live) -> None:
        tick_s, count = live.tick_ms / 1000, self._replica.count
        self._next_tick_s = max(self._next_tick_s, monotonic() - (_MOST_TICKS - 1) * tick_s)
        due = 1 + int((monotonic() - self._next_tick_s) / tick_s)
        ticks = min(due, _MOST_TICKS, live.ticks - game.ticking.tick)
        self._next_tick_s += ticks * tick_s
        controls = self._audience.controls(game)
        if not await self._submit(await self._batch(game, ticks, controls), count):
            self._audience.give_up(controls)

    async def _batch(self, game: Game, ticks: int, controls: list[SeatControls]) -> Batch:
        batch = next_batch(game, ticks, controls)
        if not (game.terms.mods or bots_due(game, ticks)):
            return batch

        async def answer(asked: BlobWanted) -> bytes:
            return await self._store.log.blobs.require(asked.name)

        killed: list[ModFailure] = []
        async with self._pool.slot(game.created.host, key=game.id) as slot:
            while len(killed) <= len(game.terms.mods):
                try:
                    batch, errors = await slot.run(
                        complete_batch, game, batch, killed, answer=answer
                    )
                except ModKilledError as error:
                    killed.append(error.failure)
                    continue
                _report(game, batch, errors)
                return batch
        raise UnavailableError("a worker was lost in every try")

    async def _submit(self, command: DriverCommand, count: int) -> bool:
        """False if the rules raised. Of two drivers at one `count`, only the first is stored."""
        asked = Input(FORMAT_VERSION, now_ms(), command)
        place = await self._store.log.append_input(self._replica.game_id, asked, f"drive:{count}")
        while self._replica.input_place < place:
            await self._next_outcome()
        if has_failed := self._replica.stumbled:
            await asyncio.sleep(_AFTER_FAILURE_S)
        return not has_failed

    async def _next_outcome(self) -> None:
        self._moved.clear()
        await self._moved.wait()


def _report(game: Game, batch: Batch, bot_errors: dict[int, str]) -> None:
    who = {"game": game.id, "turn": game.turn.number}
    for seat, error in bot_errors.items():
        log.error("bot failed", **who, seat=seat, cause=error)
    for failure in batch.failures:
        where = {"hook": failure.hook, "file": failure.file, "line": failure.line}
        log.warning("mod failed", **who, mod=failure.mod, **where, killed=failure.killed)
        count_mod_failure(failure.killed)
