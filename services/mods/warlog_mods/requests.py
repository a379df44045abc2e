"""Answering the gateways: pins for new games, and the screens of mod sessions."""

from typing import Any

import structlog

from warlog_engine.screens import Screen
from warlog_engine.views import summary_of, view_of, viewer_of
from warlog_events.inputs import ModFailure, ModPin
from warlog_events.refusal import Fault, RefusalError
from warlog_mods import jobs, live_clients
from warlog_mods.live_clients import ReportWanted, ViewWanted
from warlog_mods.pool import Pool
from warlog_mods.shelf import BlobWanted
from warlog_mods.worker import ModKilledError
from warlog_streams.connection import MAX_MESSAGE_BYTES
from warlog_streams.mod_requests import PinWanted, ScreenWanted, Wanted
from warlog_streams.packing import packed
from warlog_streams.store import Store

log = structlog.get_logger(__name__)

_MAX_SCREEN_BYTES = MAX_MESSAGE_BYTES // 4
"""Compressed. A session holds its last screen beside its events."""


class Requests:
    def __init__(self, store: Store, pool: Pool) -> None:
        self._store = store
        self._pool = pool

    async def answer(self, wanted: Wanted) -> ModPin | Screen:
        if isinstance(wanted, PinWanted):
            return await self._pin(wanted)
        return await self._screen(wanted)

    async def _pin(self, wanted: PinWanted) -> ModPin:
        try:
            async with self._pool.slot(wanted.account) as slot:
                return await slot.run(jobs.pin, wanted, answer=self._blob)
        except ModKilledError as killed:
            failure = killed.failure
            fault = Fault("mod_failed", failure.error, field=failure.file, line=failure.line)
            raise RefusalError("mod_failed", f"{killed}.", [fault]) from None

    async def _screen(self, wanted: ScreenWanted) -> Screen:
        setup = wanted.setup

        async def answer(asked: BlobWanted | ViewWanted | ReportWanted) -> Any:
            if isinstance(asked, BlobWanted):
                return await self._blob(asked)
            assert setup.game is not None, "only a game has scenes"
            return await self._as_seen_by(setup.account, setup.game, asked)

        try:
            async with self._pool.slot(setup.account, setup.id) as slot:
                screen = await slot.run(live_clients.screen, wanted, answer=answer)
        except ModKilledError as killed:
            log.warning("mod failed", game=setup.game, mod=setup.mod, package=setup.package)
            return Screen(failure=killed.failure)
        if len(packed(screen)) > _MAX_SCREEN_BYTES:
            error = "its screen is too large to send, so it was stopped"
            return Screen(failure=ModFailure(setup.mod, error, killed=True))
        return screen

    async def _blob(self, asked: BlobWanted) -> bytes:
        return await self._store.log.blobs.require(asked.name)

    async def _as_seen_by(
        self, account: str, game_id: str, asked: ViewWanted | ReportWanted
    ) -> Any:
        game = await self._store.game_at(game_id, asked.place)
        if isinstance(asked, ViewWanted):
            book = await self._store.rulebook(game.terms)
            return summary_of(game), view_of(book, game, viewer_of(game, account))
        if not 0 <= asked.turn <= game.last_resolved_turn:
            return None
        return await self._store.report(game, asked.turn, account)
