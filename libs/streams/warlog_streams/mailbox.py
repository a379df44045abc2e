"""A queue for one reader, at a fraction of the cost of `asyncio.Queue` under a timeout."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    def __init__(self, most: int | None = None) -> None:
        """Past `most`, the oldest are dropped."""
        self.items: deque[T] = deque(maxlen=most)
        self._waiter: asyncio.Future[None] | None = None

    def put(self, item: T) -> None:
        self.items.append(item)
        self._wake()

    async def wait(self, at_most_s: float | None) -> None:
        """Until it holds something, or the time is up."""
        if self.items:
            return
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timer = None if at_most_s is None else loop.call_later(at_most_s, self._wake)
        try:
            await self._waiter
        finally:
            if timer is not None:
                timer.cancel()

    def _wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)
