"""Sharing the partitions among the living resolvers. This only keeps caches warm."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Collection, Coroutine, Iterable
from contextlib import suppress
from time import monotonic
from typing import Any

import structlog

from warlog_streams import resolvers
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING
from warlog_streams.running import cancel_all

log = structlog.get_logger(__name__)

_LEAVE_TIMEOUT_S = 1.0
_OUT_OF_REACH_S = 2.0
"""After so long without writes, a living resolver's heartbeat can have expired."""
_STEADY_AFTER_S = 1.5


def owner_of(partition: int, living: Iterable[str]) -> str:
    """Rendezvous hashing: a resolver that comes or goes moves only its own share."""
    return max(living, key=lambda name: hashlib.sha256(f"{name}/{partition}".encode()).digest())


class Peers:
    """When the heartbeats were out of reach, as in an election, the others only seem to be dead.

    Taking their partitions for a second would drop the work in hand on both sides.
    """

    def __init__(self, own_name: str, now_s: float) -> None:
        self._own_name = own_name
        self._living = {own_name}
        self._listed_s = self._steady_s = now_s

    def living(self, listed: Collection[str], now_s: float) -> set[str]:
        if now_s - self._listed_s > _OUT_OF_REACH_S or self._own_name not in listed:
            self._steady_s = now_s + _STEADY_AFTER_S
        self._listed_s = now_s
        kept = self._living if now_s < self._steady_s else ()
        self._living = {self._own_name, *listed, *kept}
        return self._living


class Ownership:
    def __init__(
        self, connection: Connection, work_on: Callable[[int], Coroutine[Any, Any, None]]
    ) -> None:
        self._connection = connection
        self._work_on = work_on
        self._name = secrets.token_hex(8)
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._peers = Peers(self._name, monotonic())

    async def announce(self) -> None:
        await resolvers.announce(self._connection, self._name)

    async def rebalance(self) -> None:
        listed = await resolvers.living_resolvers(self._connection)
        living = self._peers.living(listed, monotonic())
        partitions = range(self._connection.partitions)
        ours = {partition for partition in partitions if owner_of(partition, living) == self._name}
        if ours == self._workers.keys():
            return
        log.info("partitions changed", partitions=sorted(ours), resolvers=len(living))
        await cancel_all(*(self._workers.pop(lost) for lost in self._workers.keys() - ours))
        for gained in ours - self._workers.keys():
            self._workers[gained] = asyncio.create_task(self._work_on(gained))

    async def leave(self) -> None:
        await cancel_all(*self._workers.values())
        with suppress(*PASSING):
            async with asyncio.timeout(_LEAVE_TIMEOUT_S):
                await resolvers.take_leave(self._connection, self._name)
