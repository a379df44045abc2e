"""Following a game's outcomes in order and without gaps.

The server republishes each outcome at most once, so the log makes up for any that go missing.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Self

from nats.aio.msg import Msg

from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING
from warlog_streams.game_log import GameLog, StoredOutcome
from warlog_streams.ids import game_in, live_subject
from warlog_streams.layout import LIVE_SUBJECTS
from warlog_streams.mailbox import Mailbox
from warlog_streams.replica import Replica
from warlog_streams.store import Store

_MOST_WAITING = 64


class Tail:
    """An endless iterator. With `poll_s`, it also looks at the log after that much silence."""

    def __init__(
        self, log: GameLog, game_id: str, after: int, count: int | None, poll_s: float | None
    ) -> None:
        """Starts behind the place `after`. With its number in `count`, no catching up is needed."""
        self._log = log
        self._game_id = game_id
        self._place = after
        self._count = count
        self._poll_s = poll_s
        self._offered: Mailbox[StoredOutcome] = Mailbox(_MOST_WAITING)
        self._reading = log.outcomes(game_id, after) if count is None else None

    def offer(self, stored: StoredOutcome) -> None:
        self._offered.put(stored)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> StoredOutcome:
        while True:
            if self._reading is not None:
                if (stored := await anext(self._reading, None)) is not None:
                    break
                self._reading = None
            await self._offered.wait(self._poll_s)
            stored = self._offered.items.popleft() if self._offered.items else None
            if stored is not None and stored.outcome.number - 1 == self._count:
                break
            if stored is None or stored.place > self._place:
                self._reading = self._log.outcomes(self._game_id, self._place)
        self._place, self._count = stored.place, stored.outcome.number
        return stored


OpenTail = Callable[[Replica, float], AbstractAsyncContextManager[Tail]]


@asynccontextmanager
async def live_tail(store: Store, replica: Replica, poll_s: float) -> AsyncIterator[Tail]:
    """A tail with a subscription of its own."""
    tail = Tail(store.log, replica.game_id, replica.place, replica.count, poll_s)

    async def on_outcome(message: Msg) -> None:
        tail.offer(await store.log.live_outcome(message.data, message.headers or {}))

    subject = live_subject(replica.game_id)
    subscription = await store.connection.client.subscribe(subject, cb=on_outcome)
    try:
        yield tail
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()


async def hear_outcomes(
    connection: Connection, hear: Callable[[str, bytes, dict[str, str]], Awaitable[None]]
) -> None:
    """Those of every game. Not through FastStream, which costs several times as much a message."""

    async def on_outcome(message: Msg) -> None:
        await hear(game_in(message.subject), message.data, message.headers or {})

    await connection.client.subscribe(LIVE_SUBJECTS, cb=on_outcome)
