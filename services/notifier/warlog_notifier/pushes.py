"""What a feed is to the two transports, and sending one to its reader."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import closing
from typing import Any, Protocol, Self

import structlog
from msgspec import Struct

from warlog_events.record import encode
from warlog_events.refusal import RefusalError
from warlog_streams.errors import PASSING, describe
from warlog_streams.identities import Identities
from warlog_streams.problems import unavailable
from warlog_streams.running import until_one_ends
from warlog_streams.tokens import Caller

log = structlog.get_logger(__name__)


class _WithCursor(Protocol):
    @property
    def cursor(self) -> str: ...


class Push(Struct, frozen=True):
    """Encoded once, however many readers get it."""

    cursor: str
    data: bytes

    @classmethod
    def of(cls, item: _WithCursor) -> Self:
        return cls(item.cursor, encode(item))

    @property
    def text(self) -> str:
        return self.data.decode()

    @property
    def event(self) -> bytes:
        """As a server-sent event. JSON holds no line break."""
        return b"id: %s\ndata: %s\n\n" % (self.cursor.encode(), self.data)


Pushes = AsyncGenerator[Push | None]
"""Yields None once it has accepted the reader and the cursor, unless it has ended by then."""
OpenFeed = Callable[[Caller | None, str | None], Pushes]
"""Takes the reader, if there is a token, and the cursor."""


async def relay(
    pushes: Pushes, send: Callable[[Push | None], Awaitable[None]], slow_s: float
) -> None:
    """Nothing queues up for a slow reader: the feed waits, and after `slow_s` gives up."""
    limit = asyncio.timeout(None)
    try:
        async with limit:
            with closing(_Watchdog(limit, slow_s)) as watchdog:
                async for push in pushes:
                    watchdog.start()
                    try:
                        await send(push)
                    except OSError as error:
                        raise ReaderGoneError from error
                    watchdog.stop()
    except PASSING as error:
        if limit.expired():
            log.info("dropped a slow reader")
            detail = "You read too slowly. Reconnect with the last cursor that you handled."
            raise RefusalError("too_slow", detail) from None
        log.warning("closing a feed", cause=describe(error))
        raise unavailable() from None
    finally:
        await pushes.aclose()


class _Watchdog:
    """One timer serves many pushes, since hardly any of them has to wait."""

    def __init__(self, limit: asyncio.Timeout, slow_s: float) -> None:
        self._limit = limit
        self._slow_s = slow_s
        self._due_s: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._due_s = time.monotonic() + self._slow_s
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._slow_s, self._look)

    def stop(self) -> None:
        self._due_s = None

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _look(self) -> None:
        self._timer = None
        if self._due_s is None:
            return
        if (left_s := self._due_s - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left_s, self._look)
        else:
            self._limit.reschedule(0)


class ReaderGoneError(Exception):
    pass


async def while_allowed(
    identities: Identities,
    caller: Caller | None,
    work: Coroutine[Any, Any, None],
    *ends: Coroutine[Any, Any, None],
) -> None:
    """Returns when the work does. The others are to raise when the feed must end before that."""
    voiding = [identities.outlive(caller)] if caller else []
    await until_one_ends(work, *ends, *voiding)
