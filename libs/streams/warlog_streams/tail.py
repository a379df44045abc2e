"""Following a game's outcomes in order and without gaps.

The server republishes each outcome at most once, so the log makes up for any that go missing.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress

from nats.aio.msg import Msg

from warlog_streams.errors import PASSING
from warlog_streams.game_log import GameLog, StoredOutcome
from warlog_streams.ids import live_subject
from warlog_streams.store import Store

_MOST_WAITING = 64


class Tail:
    def __init__(self, log: GameLog, game_id: str, after: int, count: int | None = None) -> None:
        """Starts behind the place `after`. With its number in `count`, no catching up is needed."""
        self._log = log
        self._game_id = game_id
        self._place = after
        self._count = count
        self._offered: asyncio.Queue[StoredOutcome] = asyncio.Queue()

    def offer(self, stored: StoredOutcome) -> None:
        if self._offered.qsize() >= _MOST_WAITING:
            self._offered.get_nowait()
        self._offered.put_nowait(stored)

    async def outcomes(self, poll_s: float | None = None) -> AsyncGenerator[StoredOutcome]:
        """Never ends. With `poll_s`, it also looks at the log after that much silence."""
        offered = None if self._count is None else await self._next_offer(poll_s)
        while True:
            if offered is not None and offered.outcome.number - 1 == self._count:
                yield self._passed(offered)
            elif offered is None or offered.place > self._place:
                async for stored in self._log.outcomes(self._game_id, self._place):
                    yield self._passed(stored)
            offered = await self._next_offer(poll_s)

    def _passed(self, stored: StoredOutcome) -> StoredOutcome:
        self._place, self._count = stored.place, stored.outcome.number
        return stored

    async def _next_offer(self, poll_s: float | None) -> StoredOutcome | None:
        try:
            async with asyncio.timeout(poll_s):
                return await self._offered.get()
        except TimeoutError:
            return None


@asynccontextmanager
async def live_tail(store: Store, game_id: str, after: int, count: int) -> AsyncIterator[Tail]:
    """A tail with a subscription of its own."""
    tail = Tail(store.log, game_id, after, count)

    async def on_outcome(message: Msg) -> None:
        tail.offer(await store.log.live_outcome(message.data, message.headers or {}))

    subscription = await store.connection.client.subscribe(live_subject(game_id), cb=on_outcome)
    try:
        yield tail
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()
