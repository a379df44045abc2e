"""Driving mod sessions: each event is shown to the mod, then stored behind a fence.

Nothing leaves a session before the event that caused it is stored. So a gateway that dies or loses
a race has done nothing that the next one will not do again under the same key.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from warlog_engine.admission import key_reused
from warlog_engine.screens import DraftOrder, Gesture, Message, Refresh, Reply, Screen
from warlog_engine.shaping import check_draft, shaped_action
from warlog_engine.told import ModSession
from warlog_engine.views import summary_of, view_of, viewer_of
from warlog_events.inputs import Act
from warlog_events.record import digest, encode
from warlog_events.refusal import RefusalError
from warlog_orders.news import joined, without_news
from warlog_streams.connection import MAX_MESSAGE_BYTES
from warlog_streams.errors import FenceError
from warlog_streams.layout import MOD_SESSION_EXPIRY_S
from warlog_streams.mod_requests import ScreenWanted, request_screen
from warlog_streams.mod_sessions import Event, ModSessions, Session, Setup
from warlog_streams.packing import packed
from warlog_streams.problems import unavailable
from warlog_streams.running import now_ms
from warlog_streams.store import Store, game_of
from warlog_streams.submissions import Submissions

MAX_EVENTS = 1000
MESSAGES_PER_REQUEST = 8
"""A mod may answer each reply with another message, for ever."""

_MAX_EVENT_BYTES = MAX_MESSAGE_BYTES // 2
"""Of all events, compressed."""
_MOST_TRIES = 16


class _Stored(NamedTuple):
    session: Session
    revision: int


class _Sight(NamedTuple):
    place: int = 0
    turn: int = 0
    digest: str = ""


class Sessions:
    def __init__(self, store: Store, submissions: Submissions) -> None:
        self._store = store
        self._submissions = submissions
        self._sessions = ModSessions(store.connection)

    async def open(self, setup: Setup) -> ModSession:
        if await self._sessions.load(setup.account, setup.id) is None:
            with suppress(FenceError):
                await self._add(_Stored(Session(setup), 0), Refresh())
        stored = await self._load(setup.account, setup.id)
        if replace(stored.session.setup, dice_key=setup.dice_key) != setup:
            raise key_reused()
        return replace(_told(stored.session), screen=await self._send_messages(stored))

    async def look_up(self, account: str, session_id: str) -> ModSession:
        return _told((await self._load(account, session_id)).session)

    async def take(
        self, account: str, session_id: str, key: str, gesture: Gesture, draft: list[Any] | None
    ) -> Screen:
        key = digest(key.encode())[:16]
        for _ in range(_MOST_TRIES):
            stored = await self._load(account, session_id)
            session = stored.session
            if earlier := next((event for event in session.events if event.key == key), None):
                if (earlier.gesture, earlier.draft) != (gesture, draft):
                    raise key_reused()
                screen = await self._send_messages(stored)
                is_last = all(isinstance(e.gesture, Reply) for e in _after(earlier, session.events))
                return screen if is_last else without_news(screen)
            _check_alive(session)
            if gesture == Refresh() and draft is None and await self._has_nothing_new(session):
                return without_news(session.screen)
            await self._check_orders(session.setup, gesture, draft)
            with suppress(FenceError):
                stored, _ = await self._add(stored, gesture, draft, key)
                return await self._send_messages(stored)
        raise unavailable()

    async def _load(self, account: str, session_id: str) -> _Stored:
        if (found := await self._sessions.load(account, session_id)) is None:
            detail = "You have no such mod session, or it has expired. Open a new one."
            raise RefusalError("unknown_mod_session", detail)
        return _Stored(*found)

    async def _has_nothing_new(self, session: Session) -> bool:
        """Polling then takes no room in the session."""
        sight = await self._sight(session.setup)
        return not session.screen.waiting and sight.digest == session.seen

    async def _check_orders(self, setup: Setup, gesture: Gesture, draft: list[Any] | None) -> None:
        game_type = self._store.catalog.game_type(setup.game_type, setup.rules_version)
        check_draft(game_type, draft or [])
        check_draft(game_type, [gesture.order] if isinstance(gesture, DraftOrder) else [])

    async def _sight(self, setup: Setup) -> _Sight:
        if setup.game is None:
            return _Sight()
        replica = await self._store.current(setup.game)
        game = game_of(replica)
        book = await self._store.rulebook(game.terms)
        seen = summary_of(game), view_of(book, game, viewer_of(game, setup.account))
        return _Sight(replica.place, game.turn.number, digest(encode(seen)))

    async def _add(
        self,
        stored: _Stored,
        gesture: Gesture | Reply,
        draft: list[Any] | None = None,
        key: str | None = None,
    ) -> tuple[_Stored, Screen]:
        """With this event's own screen. Raises `FenceError` if another request was quicker."""
        session = stored.session
        sight = await self._sight(session.setup)
        # The mod must not notice a change to the game that the viewer cannot see.
        is_same = session.events and sight.digest == session.seen
        place = session.events[-1].place if is_same else sight.place
        events = (*session.events, Event(gesture, now_ms(), place, draft, key))
        _check_room(session.setup, events)
        screen = await request_screen(self._store.connection, ScreenWanted(session.setup, events))
        if isinstance(gesture, Reply) and gesture.refusal is not None:
            # The mod's callback is dropped, so nothing else would tell the viewer.
            screen = replace(screen, alerts=(gesture.refusal, *screen.alerts))
        kept = joined(session.screen, screen) if isinstance(gesture, Reply) else screen
        turns = {each.id: session.turns.get(each.id, sight.turn) for each in screen.waiting}
        session = Session(session.setup, events, sight.digest, kept, turns)
        if len(packed(session)) > MAX_MESSAGE_BYTES:
            raise _full()
        return _Stored(session, await self._sessions.save(session, stored.revision)), screen

    async def _send_messages(self, stored: _Stored) -> Screen:
        """In order. One that has no verdict yet stays on the screen, for a later event to send."""
        setup, shown = stored.session.setup, stored.session.screen
        for _ in range(MESSAGES_PER_REQUEST):
            if not shown.waiting:
                break
            if (reply := await self._send(stored.session, shown.waiting[0])) is None:
                break
            try:
                stored, screen = await self._add(stored, reply)
            except FenceError:
                # The quicker request tells its own news.
                stored = await self._load(setup.account, setup.id)
                screen = without_news(stored.session.screen)
            shown = joined(shown, screen)
        return shown

    async def _send(self, session: Session, message: Message) -> Reply | None:
        setup = session.setup
        if setup.game is None:
            return Reply(message.id, refusal="There is no game to send this to.")
        replica = await self._store.current(setup.game)
        book = await self._store.rulebook(game_of(replica).terms)
        # An id comes back if its key is used again after the session expired. These dice do not.
        key = f"mod session {setup.dice_key} {message.id}"
        try:
            act = Act(session.turns[message.id], shaped_action(book, message.action))
            answer = await self._submissions.submit(replica, setup.account, key, act)
        except RefusalError as refusal:
            return Reply(message.id, refusal=refusal.detail)
        if answer.status == "pending":
            return None
        if answer.failed_mods:
            return Reply(message.id, refusal="The mod failed on this message, and nothing changed.")
        return Reply(message.id, answer.reply)


def _check_room(setup: Setup, events: Sequence[Event]) -> None:
    # The last gesture's messages are owed their replies.
    spare = MESSAGES_PER_REQUEST if isinstance(events[-1].gesture, Reply) else 0
    if len(events) > MAX_EVENTS + spare or len(packed((setup, events))) > _MAX_EVENT_BYTES:
        if len(events) == 1:
            raise RefusalError("body_too_large", "The settings are too large for a form.")
        raise _full()


def _full() -> RefusalError:
    return RefusalError("mod_session_full", "This mod session is full. Open a new one.")


def _check_alive(session: Session) -> None:
    if (failure := session.screen.failure) and failure.killed:
        detail = f"The mod was stopped: {failure.error}. Open a new session."
        raise RefusalError("mod_session_ended", detail)


def _after(event: Event, events: Sequence[Event]) -> Sequence[Event]:
    return events[events.index(event) + 1 :]


def _told(session: Session) -> ModSession:
    setup = session.setup
    expires_ms = session.events[-1].at_ms + MOD_SESSION_EXPIRY_S * 1000
    return ModSession(setup.id, setup.game, setup.mod, setup.package, expires_ms, session.screen)
