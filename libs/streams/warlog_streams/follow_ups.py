"""What an outcome sets in motion: a game's timer, and a job for the mods service.

Neither write is fenced. Both only name the game, and whoever gets one looks at the log.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import DELIVERIES, TIMERS
from warlog_streams.running import CLOCK

JOB_SUBJECTS = "jobs.*"

_SCHEDULE = "Nats-Schedule"
_TARGET = "Nats-Schedule-Target"


async def set_timer(connection: Connection, game_id: str, due_ms: int) -> None:
    """Replaces the game's earlier timer."""
    ahead_ms = None
    # A test may advance the clock while the timer is on its way.
    while ahead_ms != CLOCK.ahead_ms:
        ahead_ms = CLOCK.ahead_ms
        headers = schedule_headers(due_ms, f"t.due.{game_id}")
        await connection.js.publish(f"t.set.{game_id}", headers=headers)


def schedule_headers(due_ms: int, target: str) -> dict[str, str]:
    return _headers_at(datetime.fromtimestamp((due_ms - CLOCK.ahead_ms) / 1000, UTC), target)


async def bring_schedules_forward(connection: Connection, by_ms: int) -> None:
    """After the clock was advanced. One that is set meanwhile may ring early, and is set again."""
    for stream, subjects in ((TIMERS, "t.set.*"), (DELIVERIES, "d.later.*.*")):
        last, after = await connection.last(stream, subjects), 0
        while last and (each := await connection.next(stream, subjects, after)):
            if (after := each.place) > last.place:
                break
            due = datetime.fromisoformat(each.headers[_SCHEDULE].removeprefix("@at "))
            headers = _headers_at(due - timedelta(milliseconds=by_ms), each.headers[_TARGET])
            with suppress(FenceError):
                await connection.publish_fenced(each.subject, each.data, headers, each.place)


def _headers_at(due: datetime, target: str) -> dict[str, str]:
    return {_SCHEDULE: f"@at {due.isoformat(timespec='milliseconds')}", _TARGET: target}


async def post_job(connection: Connection, game_id: str) -> None:
    await connection.js.publish(f"jobs.{game_id}", game_id.encode())
