"""One viewer's part in a live game: controls go to its driver, and frames come from its log."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any

from msgspec import DecodeError
from msgspec.structs import replace

from warlog_engine import admission, clock
from warlog_engine.offices import viewer_of
from warlog_engine.told_live import (
    MAX_CONTROL_BYTES,
    MAX_WAITING_CONTROLS,
    ControlRefused,
    LiveFrame,
    NumberedControl,
)
from warlog_events.record import decode, embed, encode
from warlog_events.refusal import RefusalError
from warlog_notifier.pushes import Push, Pushes
from warlog_notifier.sockets import Socket
from warlog_notifier.stages import Stage, Stages
from warlog_notifier.watching import watched_game
from warlog_streams.audiences import check_audience
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING
from warlog_streams.identities import check_role
from warlog_streams.live_play import ATTEND_EVERY_S, Attendance, attend
from warlog_streams.running import in_background, repeat
from warlog_streams.tokens import Caller

CONTROLS_A_SECOND = 60
_BURST = 2 * CONTROLS_A_SECOND


class LiveFeed:
    """For one socket."""

    def __init__(self, stages: Stages, socket: Socket, game_id: str) -> None:
        self._store = stages.store
        self._stages = stages
        self._socket = socket
        self._game_id = game_id
        self._player: asyncio.Future[_Player] = asyncio.get_running_loop().create_future()

    async def open(self, caller: Caller | None, cursor: str | None) -> Pushes:
        if cursor is not None:
            raise RefusalError("invalid_cursor", "A live socket always begins with the present.")
        replica = await watched_game(self._store, self._game_id, caller)
        async with self._stages.watching(replica) as (stage, onlooker):
            player = _Player(self._store.connection, stage, caller)
            self._player.set_result(player)
            async with in_background(repeat("attend", ATTEND_EVERY_S, player.attend)):
                last = None
                while True:
                    events = await onlooker.news()
                    check_audience(stage.game, caller)
                    frame = player.frame(events)
                    # A frame that shows nothing new would give a hidden input away.
                    if frame != last or frame.events:
                        yield Push("", encode(frame))
                    if frame.status in ("finished", "cancelled"):
                        return
                    last = replace(frame, events=[])

    async def hear(self, text: str) -> None:
        player = await self._player
        sent = player.read(text)
        try:
            player.take(sent)
        except RefusalError as refusal:
            refused = ControlRefused(sent.number, refusal.code, refusal.detail)
            await self._socket.send_text(encode(refused).decode())
        else:
            with suppress(*PASSING):
                await player.attend()


class _Player:
    def __init__(self, connection: Connection, stage: Stage, caller: Caller | None) -> None:
        self._connection = connection
        self._stage = stage
        self._caller = caller
        self._account = caller.account if caller else ""
        self._waiting: list[NumberedControl] = []
        self._allowance, self._counted_s = float(_BURST), monotonic()

    def frame(self, events: list[Any]) -> LiveFrame:
        stage, game = self._stage, self._stage.game
        viewer = viewer_of(game, self._account)
        view = stage.view(viewer)
        return LiveFrame(
            turn=view.turn,
            tick=game.ticking.tick,
            status=view.status,
            live=view.live,
            seat=view.seat,
            control_number=self._last_played(),
            state=view.state,
            events=list(stage.book.rules(game).report(events, viewer)) if events else [],
            mods=view.mods,
            failed_mods=[failure.mod for failure in game.ticking.left_out],
        )

    def read(self, text: str) -> NumberedControl:
        now_s = monotonic()
        earned = (now_s - self._counted_s) * CONTROLS_A_SECOND
        self._allowance, self._counted_s = min(self._allowance + earned, _BURST) - 1, now_s
        if self._allowance < 0:
            detail = f"A socket takes {CONTROLS_A_SECOND} controls a second. Send one a tick."
            raise RefusalError("quota_exceeded", detail)
        if len(data := text.encode()) > MAX_CONTROL_BYTES:
            detail = f"A message with a control takes {MAX_CONTROL_BYTES} bytes at most."
            raise RefusalError("body_too_large", detail)
        try:
            return decode(data, NumberedControl)
        except DecodeError as error:
            detail = f'A message must be {{"number": ..., "control": ...}}: {error}.'
            raise RefusalError("invalid_request", detail) from None

    def take(self, sent: NumberedControl) -> None:
        game = self._stage.game
        seat = admission.own_seat(game, self._account)
        if self._caller is not None:
            check_role(self._caller, "player")
        admission.check_started(game)
        admission.check_not_over(game)
        admission.check_not_in_recess(game)
        if game.live is None:
            raise RefusalError("not_live", "This turn takes orders, and no controls.")
        if (due := clock.due_of(game, seat)) is None:
            raise RefusalError("not_awaited", "This turn takes no controls from your seat.")
        if due.bot:
            raise RefusalError("seat_played_by_bot", "A bot plays your seat.")
        try:
            control = embed(decode(sent.control, self._stage.book.shapes.order))
        except DecodeError as error:
            raise RefusalError("invalid_control", f"{error}.") from None
        self._waiting = [*self._waiting, NumberedControl(sent.number, control)]
        del self._waiting[:-MAX_WAITING_CONTROLS]

    async def attend(self) -> None:
        game, played = self._stage.game, self._last_played()
        self._waiting = [each for each in self._waiting if each.number > played]
        if clock.takes_ticks(game):
            await attend(self._connection, game.id, Attendance(self._account, tuple(self._waiting)))

    def _last_played(self) -> int:
        game = self._stage.game
        return game.ticking.control_numbers.get(game.seat_of(self._account) or 0, 0)
