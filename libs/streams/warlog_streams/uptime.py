"""When no gateway was up, measured from their heartbeats. Nobody is late for that time."""

from contextlib import suppress

from warlog_events.record import Record, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import HEARTBEAT_EXPIRY_S, UPTIME
from warlog_streams.running import CLOCK, now_ms

BEAT_EVERY_S = 1.0

_SUBJECT = f"$KV.{UPTIME}.gateways"
_SILENCE_MS = int(HEARTBEAT_EXPIRY_S * 1000)
_OUTAGES_KEPT = 1000


class Uptime(Record):
    last_beat_ms: int = 0
    outages: tuple[tuple[int, int], ...] = ()
    ahead_ms: int = 0
    """That of the clock at the last beat. Time that a test has skipped since is no silence."""

    def is_down(self, at_ms: int) -> bool:
        return at_ms - self._heard_ms() > _SILENCE_MS

    def with_beat(self, at_ms: int) -> "Uptime":
        ended = ((self._heard_ms(), at_ms),) if self.last_beat_ms and self.is_down(at_ms) else ()
        outages = (self.outages + ended)[-_OUTAGES_KEPT:]
        return Uptime(max(at_ms, self._heard_ms()), outages, CLOCK.ahead_ms)

    def _heard_ms(self) -> int:
        return self.last_beat_ms + CLOCK.ahead_ms - self.ahead_ms


async def read_uptime(connection: Connection) -> Uptime:
    return (await _read(connection))[0]


async def beat(connection: Connection) -> Uptime:
    uptime, revision = await _read(connection)
    uptime = uptime.with_beat(now_ms())
    # Another gateway has just said the same.
    with suppress(FenceError):
        await connection.publish_fenced(_SUBJECT, encode(uptime), {}, after=revision)
    return uptime


async def _read(connection: Connection) -> tuple[Uptime, int]:
    found = await connection.last(f"KV_{UPTIME}", _SUBJECT)
    if found is None:
        return Uptime(), 0
    return decode(found.data, Uptime) if found.data else Uptime(), found.place
