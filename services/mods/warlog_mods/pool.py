"""Sharing workers among accounts, so that one account's stuck mods hold up nobody else's."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Self, TypeVar

from cachetools import LRUCache

from warlog_engine.catalog import UnavailableError
from warlog_mods.worker import ModKilledError, Worker

T = TypeVar("T")

Answering = Callable[[Any], Coroutine[Any, Any, Any]]

KEYS_PER_WORKER = 16
"""How many things a worker keeps warm."""


class Slot:
    """One worker, as the event loop uses it."""

    def __init__(self, new_worker: Callable[[], Worker], threads: ThreadPoolExecutor) -> None:
        self.keys: LRUCache[str, None] = LRUCache(KEYS_PER_WORKER)
        self._new_worker = new_worker
        self._threads = threads
        self._worker = new_worker()

    async def run(self, job: Callable[..., T], *arguments: Any, answer: Answering) -> T:
        """As `Worker.run`. A mod is blamed for a crash only if the second try crashes in it too."""
        try:
            return await self._run_once(job, arguments, answer)
        except ModKilledError as first:
            if first.timed_out:
                raise
            suspect = first.failure.mod
        try:
            return await self._run_once(job, arguments, answer)
        except ModKilledError as second:
            if second.timed_out or second.failure.mod == suspect:
                raise
            raise UnavailableError(f"two workers were lost: {second}") from None

    def abandon(self) -> None:
        self._worker.abandon()

    def close(self) -> None:
        self._worker.close()

    async def _run_once(self, job: Callable[..., T], arguments: Any, answer: Answering) -> T:
        loop, worker = asyncio.get_running_loop(), self._worker

        def on_call(request: Any) -> Any:
            return asyncio.run_coroutine_threadsafe(answer(request), loop).result()

        running = self._threads.submit(partial(worker.run, job, *arguments, on_call=on_call))
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            self._worker = self._new_worker()
            worker.abandon()
            running.add_done_callback(lambda _: worker.close())
            raise


class Pool:
    def __init__(self, size: int, new_worker: Callable[[], Worker], wait_s: float) -> None:
        # An abandoned job keeps its thread for a moment.
        self._threads = ThreadPoolExecutor(2 * size, "worker")
        self._slots = [Slot(new_worker, self._threads) for _ in range(size)]
        self._idle = list(self._slots)
        self._share = size // 2
        self._wait_s = wait_s
        self._held: Counter[str] = Counter()
        self._released = asyncio.Event()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.abandon()
        await asyncio.to_thread(self._threads.shutdown)
        for slot in self._slots:
            slot.close()

    def abandon(self) -> None:
        """Every job, running or to come, raises `UnavailableError`, to be done elsewhere."""
        for slot in self._slots:
            slot.abandon()

    @asynccontextmanager
    async def slot(self, account: str, key: str | None = None) -> AsyncIterator[Slot]:
        """An account gets half of the pool at most. A `key` returns to its worker if it can."""
        try:
            async with asyncio.timeout(self._wait_s):
                while not self._idle or self._held[account] >= self._share:
                    await self._released.wait()
        except TimeoutError:
            raise UnavailableError("no worker is free") from None
        slot = self._idle[-1] if key is None else self._home_of(key)
        self._idle.remove(slot)
        self._held[account] += 1
        try:
            yield slot
        finally:
            self._held[account] -= 1
            if not self._held[account]:
                del self._held[account]
            self._idle.append(slot)
            self._released.set()
            self._released.clear()

    def _home_of(self, key: str) -> Slot:
        """The last used comes first, so no more processes start than are needed."""
        slot = max(
            reversed(self._idle),
            key=lambda slot: (key in slot.keys, len(slot.keys) < KEYS_PER_WORKER),
        )
        slot.keys[key] = None
        return slot
