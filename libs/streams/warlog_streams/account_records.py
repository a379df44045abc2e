"""A bucket with one record for each account, which racing gateways change one at a time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from warlog_events.record import Record, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError

R = TypeVar("R", bound=Record)


class AccountRecords(Generic[R]):
    def __init__(self, connection: Connection, bucket: str, blank: R) -> None:
        self._connection = connection
        self._bucket = bucket
        self._blank = blank

    async def read(self, account: str) -> R:
        return (await self._read(account))[0]

    async def change(self, account: str, changed: Callable[[R], R]) -> R:
        """`changed` is called again whenever somebody else wrote first."""
        while True:
            old, revision = await self._read(account)
            with suppress(FenceError):
                if (new := changed(old)) != old:
                    subject = self._subject(account)
                    await self._connection.publish_fenced(subject, encode(new), {}, revision)
                return new

    async def _read(self, account: str) -> tuple[R, int]:
        found = await self._connection.last(f"KV_{self._bucket}", self._subject(account))
        if found is None:
            return self._blank, 0
        return decode(found.data, type(self._blank)) if found.data else self._blank, found.place

    def _subject(self, account: str) -> str:
        return f"$KV.{self._bucket}.{account}"
