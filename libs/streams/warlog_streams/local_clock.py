"""The clock of local mode, which tests advance for all the services at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from nats.aio.msg import Msg

from warlog_streams.errors import FenceError
from warlog_streams.layout import UPTIME
from warlog_streams.running import CLOCK, in_background, repeat

if TYPE_CHECKING:
    from warlog_streams.connection import Connection

_STORED = f"$KV.{UPTIME}.clock"
_ANNOUNCED = "clock.ahead"
_REREAD_S = 2.0
"""An announcement is missed by a service that is reconnecting."""


@asynccontextmanager
async def following_clock(connection: "Connection") -> AsyncIterator[None]:
    async def on_announcement(message: Msg) -> None:
        CLOCK.advance_to(int(message.data))

    async def reread() -> None:
        await asyncio.sleep(_REREAD_S)
        await take_up_clock(connection)

    await connection.client.subscribe(_ANNOUNCED, cb=on_announcement)
    await take_up_clock(connection)
    async with in_background(repeat("clock", 0, reread)):
        yield


async def take_up_clock(connection: "Connection") -> None:
    CLOCK.advance_to((await _stored(connection))[0])


async def advance_clock(connection: "Connection", by_ms: int) -> None:
    """The announcement reaches each service before anything that this one publishes next."""
    while True:
        ahead_ms, revision = await _stored(connection)
        ahead_ms += by_ms
        with suppress(FenceError):
            await connection.publish_fenced(_STORED, b"%d" % ahead_ms, {}, revision)
            break
    CLOCK.advance_to(ahead_ms)
    await connection.client.publish(_ANNOUNCED, b"%d" % ahead_ms)


async def _stored(connection: "Connection") -> tuple[int, int]:
    found = await connection.last(f"KV_{UPTIME}", _STORED)
    return (int(found.data or 0), found.place) if found else (0, 0)
