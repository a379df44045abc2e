"""What a feed is to the two transports, and sending one to its reader."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import structlog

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


@dataclass(frozen=True)
class Push:
    """Encoded once, however many readers get it."""

    cursor: str
    data: bytes

    @classmethod
    def of(cls, item: _WithCursor) -> Self:
        return cls(item.cursor, encode(item))

    @cached_property
    def text(self) -> str:
        return self.data.decode()

    @cached_property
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
    try:
        async for push in pushes:
            try:
                async with asyncio.timeout(slow_s):
                    await send(push)
            except TimeoutError:
                log.info("dropped a slow reader")
                detail = "You read too slowly. Reconnect with the last cursor that you handled."
                raise RefusalError("too_slow", detail) from None
            except OSError as error:
                raise ReaderGoneError from error
    except PASSING as error:
        log.warning("closing a feed", cause=describe(error))
        raise unavailable() from None
    finally:
        await pushes.aclose()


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
