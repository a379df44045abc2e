"""Waking the feeds that wait on one subject, with one read of it for them all."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Bell(Generic[T]):
    def __init__(self) -> None:
        self._rung = asyncio.Event()
        self._latest: T

    def ring(self, latest: T) -> None:
        self._latest = latest
        self._rung.set()

    async def next(self) -> T:
        """Rings that came in the meantime count as one."""
        await self._rung.wait()
        self._rung.clear()
        return self._latest


class Bells(Generic[T]):
    def __init__(self, read: Callable[[str], Awaitable[T]]) -> None:
        self._read = read
        self._bells: dict[str, set[Bell[T]]] = {}

    @contextmanager
    def listening(self, key: str) -> Iterator[Bell[T]]:
        bell: Bell[T] = Bell()
        self._bells.setdefault(key, set()).add(bell)
        try:
            yield bell
        finally:
            self._bells[key].discard(bell)
            if not self._bells[key]:
                del self._bells[key]

    async def ring(self, key: str) -> None:
        if key in self._bells:
            latest = await self._read(key)
            for bell in self._bells.get(key, ()):
                bell.ring(latest)

    async def sweep(self) -> None:
        """The server announces each message at most once."""
        for key in list(self._bells):
            await self.ring(key)
