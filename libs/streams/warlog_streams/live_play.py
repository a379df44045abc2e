"""Between live sockets and drivers: word of who attends, their controls, and a driver's lease.

Controls are not stored on the way. A socket repeats each one until the log shows it.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from nats.aio.msg import Msg

from warlog_engine.told_live import NumberedControl
from warlog_events.record import Record, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING
from warlog_streams.ids import game_in
from warlog_streams.layout import DRIVERS

ATTEND_EVERY_S = 0.5

_PREFIX = "attend.v1"


class Attendance(Record):
    account: str
    controls: tuple[NumberedControl, ...] = ()


async def attend(connection: Connection, game_id: str, attendance: Attendance) -> None:
    await connection.client.publish(f"{_PREFIX}.{game_id}", encode(attendance))


@asynccontextmanager
async def hearing_attendance(
    connection: Connection, game_id: str | None, hear: Callable[[str, Attendance], None]
) -> AsyncIterator[None]:
    """All of one game's, or with no game this process's share of every game's."""

    async def on_message(message: Msg) -> None:
        hear(game_in(message.subject), decode(message.data, Attendance))

    subject, queue = f"{_PREFIX}.{game_id or '*'}", "" if game_id else "drivers"
    subscription = await connection.client.subscribe(subject, queue=queue, cb=on_message)
    try:
        yield
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()


class Lease:
    """Keeps two drivers from wasting inputs on one game. Safety comes from the fold alone."""

    def __init__(self, connection: Connection, game_id: str) -> None:
        self._connection = connection
        self._subject = f"$KV.{DRIVERS}.{game_id}"
        self._place = 0

    async def hold(self) -> None:
        """Takes or renews it, or raises `FenceError`. The server expires it."""
        self._place = await self._connection.publish_fenced(self._subject, b"on", {}, self._place)

    async def release(self) -> None:
        """Removes only our own renewals, in case another driver has it by now."""
        js = self._connection.js
        await js.purge_stream(f"KV_{DRIVERS}", seq=self._place + 1, subject=self._subject)
