"""One viewer's use of one uploaded mod, kept as the list of what happened to it.

No Lua state is stored: any mods service can come to the same one by taking the list again.
"""

from typing import Any

from warlog_engine.screens import Gesture, Reply, Screen
from warlog_events.record import Digest, Record
from warlog_streams.connection import Connection
from warlog_streams.layout import MOD_SESSIONS
from warlog_streams.packing import packed, unpacked

MAX_SESSIONS_PER_ACCOUNT = 128

_LAYOUT = "v1"


class Setup(Record):
    """What stays the same for a session's life."""

    id: str
    account: str
    game_type: str
    rules_version: int
    package: Digest
    mod: str
    dice_key: Digest
    """The session's own, since a viewer must learn nothing of the game's dice."""
    game: str | None = None
    map: str | None = None
    settings: dict[str, Any] = {}
    """What a form starts from."""


class Event(Record):
    gesture: Gesture | Reply
    at_ms: int
    place: int = 0
    """Where the game's log stood when the viewer's view last changed. It is never told to them."""
    draft: list[Any] | None = None
    key: str | None = None
    """A digest of the request's idempotency key."""


class Session(Record):
    setup: Setup
    events: tuple[Event, ...] = ()
    seen: str = ""
    """A digest of what the viewer could see at the last event."""
    screen: Screen = Screen()
    """With the news of the viewer's last gesture, and of the replies since."""
    turns: dict[int, int] = {}
    """The turn in which each waiting message was made, so that every try sends the same command."""


class ModSessions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def load(self, account: str, session_id: str) -> tuple[Session, int] | None:
        """The session and its revision."""
        found = await self._connection.last(f"KV_{MOD_SESSIONS}", _subject(account, session_id))
        return (unpacked(found.data, Session), found.place) if found and found.data else None

    async def save(self, session: Session, revision: int) -> int:
        """Raises `FenceError` unless the stored one is at `revision`; 0 stands for none."""
        connection, account = self._connection, session.setup.account
        subject = _subject(account, session.setup.id)
        saved = await connection.publish_fenced(subject, packed(session), {}, after=revision)
        if not revision:
            await connection.keep_latest(
                MOD_SESSIONS, _subject(account, "*"), MAX_SESSIONS_PER_ACCOUNT
            )
        return saved


def _subject(account: str, session_id: str) -> str:
    return f"$KV.{MOD_SESSIONS}.{_LAYOUT}.{account}.{session_id}"
