"""What an outcome sets in motion: a game's timer, and a job for the mods service.

Both only name the game, and whoever gets one looks at the log.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cachetools import LRUCache

from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import DELIVERIES, TIMERS
from warlog_streams.running import CLOCK
from warlog_streams.work import with_trace

JOB_SUBJECTS = "jobs.*"

_SCHEDULE = "Nats-Schedule"
_TARGET = "Nats-Schedule-Target"


class Timers:
    """A game has one. It names the outcome that it was set for, and yields to no earlier one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._written: LRUCache[str, tuple[int, int]] = LRUCache(connection.settings.cached_games)
        """Where each game's timer was last put from here, and for which outcome."""

    async def set(self, game_id: str, due_ms: int, outcome_place: int) -> None:
        subject, (place, set_for) = f"t.set.{game_id}", self._written.get(game_id, (0, 0))
        if set_for > outcome_place:
            place, set_for = await self._look_up(subject)
        ahead_ms = None
        # A test may advance the clock while the timer is on its way.
        while ahead_ms != CLOCK.ahead_ms and set_for <= outcome_place:
            ahead_ms = CLOCK.ahead_ms
            headers = schedule_headers(due_ms, f"t.due.{game_id}")
            try:
                body = b"%d" % outcome_place
                place = await self._connection.publish_fenced(subject, body, headers, place)
                self._written[game_id] = place, outcome_place
            except FenceError:
                ahead_ms, (place, set_for) = None, await self._look_up(subject)

    async def _look_up(self, subject: str) -> tuple[int, int]:
        found = await self._connection.last(TIMERS, subject)
        return (found.place, int(found.data)) if found else (0, 0)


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
    await connection.js.publish(f"jobs.{game_id}", game_id.encode(), headers=with_trace({}) or None)
