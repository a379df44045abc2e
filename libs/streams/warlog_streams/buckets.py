"""A bucket of JSON values, read by key or in the order in which they were written."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Generic, TypeVar

from warlog_engine.catalog import UnavailableError
from warlog_events.record import digest
from warlog_streams.connection import Connection, Message
from warlog_streams.packing import packed, unpacked
from warlog_streams.reading import read_subject

T = TypeVar("T")

_WINDOW = 200
_REMOVED = {"KV-Operation": "DEL"}
_MARK_LIFE_S = 1


class Bucket(Generic[T]):
    """`keys` may have wildcards. A value's place is its revision, and orders it among the rest."""

    def __init__(self, connection: Connection, name: str, kind: type[T]) -> None:
        self._connection = connection
        self._stream = f"KV_{name}"
        self._prefix = f"$KV.{name}."
        self._kind = kind

    async def get(self, key: str) -> T | None:
        return (await self.get_with_place(key))[0]

    async def get_with_place(self, key: str) -> tuple[T | None, int]:
        found = await self._connection.last(self._stream, self._prefix + key)
        if found is None:
            return None, 0
        return unpacked(found.data, self._kind) if found.data else None, found.place

    async def put(self, key: str, value: T) -> None:
        await self._connection.js.publish(self._prefix + key, packed(value))

    async def replace(self, key: str, value: T, place: int) -> None:
        """Raises `FenceError` unless the stored value is still the one at `place`."""
        await self._connection.publish_fenced(self._prefix + key, packed(value), {}, place)

    async def remove(self, key: str) -> None:
        """Cheaper than `erase`: a mark takes the value's place, and soon expires."""
        subject = self._prefix + key
        await self._connection.js.publish(subject, headers=dict(_REMOVED), msg_ttl=_MARK_LIFE_S)

    async def erase(self, keys: str) -> None:
        await self._connection.js.purge_stream(self._stream, subject=self._prefix + keys)

    async def oldest_first(self, keys: str, after: int = 0) -> AsyncIterator[tuple[int, T]]:
        async for message in self._between(keys, after, None):
            if message.data:
                yield message.place, unpacked(message.data, self._kind)

    async def newest_first(self, keys: str, before: int | None) -> AsyncIterator[tuple[int, T]]:
        """NATS reads only forwards, so this halves a span until it holds few enough to reverse."""
        last = await self._connection.last(self._stream, self._prefix + keys)
        through = (
            0 if last is None else last.place if before is None else min(last.place, before - 1)
        )
        near = max(0, through - _WINDOW)
        spans = [(0, near), (near, through)]
        while spans:
            after, through = spans.pop()
            found: list[Message] = []
            async for message in self._between(keys, after, through):
                found.append(message)
                if len(found) > _WINDOW:
                    middle = (found[0].place + through) // 2
                    spans += [(after, middle), (middle, through)]
                    break
            else:
                for message in reversed(found):
                    if message.data:
                        yield message.place, unpacked(message.data, self._kind)

    async def newest_of_few(self, keys: str, before: int | None) -> AsyncIterator[tuple[int, T]]:
        """Asks for the keys by name, since a search for rare ones goes through the whole bucket."""
        info = await self._connection.js.stream_info(self._stream, self._prefix + keys)
        subjects = info.state.subjects or {}
        if len(subjects) > _WINDOW:
            async for each in self.newest_first(keys, before):
                yield each
            return
        found = await asyncio.gather(*(self._connection.last(self._stream, s) for s in subjects))
        for message in sorted(filter(None, found), key=lambda message: -message.place):
            if message.data and (before is None or message.place < before):
                yield message.place, unpacked(message.data, self._kind)

    async def _between(self, keys: str, after: int, through: int | None) -> AsyncIterator[Message]:
        subjects = self._prefix + keys
        # Unlike the log, a bucket may end early: its last value can be removed at any time.
        with suppress(UnavailableError):
            async for each in read_subject(
                self._connection, self._stream, subjects, after, through
            ):
                yield each


def token_of(text: str) -> str:
    """Stands for any text in a key: a preset's name, or a third party's game type."""
    return digest(text.encode())[:24]
