"""When players could not play, measured from the services' heartbeats. Nobody is late for that.

They cannot while a service that they need is silent: with no gateway to take orders, no resolver
to answer them, or no notifier to say that a turn has begun.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal, get_args

from warlog_events.record import Record, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import GAMES, HEARTBEAT_EXPIRY_S, UPTIME
from warlog_streams.running import CLOCK, now_ms

BEAT_EVERY_S = 1.0

Needed = Literal["gateways", "resolvers", "notifiers"]
Span = tuple[int, int]

_SILENCE_MS = int(HEARTBEAT_EXPIRY_S * 1000)
_OVERDUE_MS = int(1.5 * BEAT_EVERY_S * 1000)
_OUTAGES_KEPT = 1000


class Beats(Record):
    """Those of all the replicas of one service."""

    last_beat_ms: int = 0
    outages: tuple[Span, ...] = ()
    ahead_ms: int = 0
    """That of the clock at the last beat. Time that a test has skipped since is no silence."""

    def silence_ms(self, at_ms: int) -> int:
        return at_ms - self._heard_ms()

    def with_beat(self, at_ms: int) -> "Beats":
        was_down = self.last_beat_ms and self.silence_ms(at_ms) > _SILENCE_MS
        ended = ((self._heard_ms(), at_ms),) if was_down else ()
        outages = (self.outages + ended)[-_OUTAGES_KEPT:]
        return Beats(max(at_ms, self._heard_ms()), outages, CLOCK.ahead_ms)

    def _heard_ms(self) -> int:
        return self.last_beat_ms + CLOCK.ahead_ms - self.ahead_ms


_NONE_YET = Beats()


@dataclass(frozen=True)
class Uptime:
    gateways: Beats = _NONE_YET
    resolvers: Beats = _NONE_YET
    notifiers: Beats = _NONE_YET

    @cached_property
    def outages(self) -> list[Span]:
        """Those that have ended. None overlaps another."""
        return merged(self.gateways.outages, self.resolvers.outages, self.notifiers.outages)

    def is_down(self, at_ms: int) -> bool:
        """As soon as a beat is overdue, or a deadline could pass in an outage's first seconds."""
        have_run = [each for each in (self.resolvers, self.notifiers) if each.last_beat_ms]
        return any(each.silence_ms(at_ms) > _OVERDUE_MS for each in (self.gateways, *have_run))

    def with_beat(self, at_ms: int) -> "Uptime":
        """For one who takes a command, perhaps before a gateway has recorded an outage's end."""
        if self.gateways.silence_ms(at_ms) <= _SILENCE_MS:
            return self
        return replace(self, gateways=self.gateways.with_beat(at_ms))


async def read_uptime(connection: Connection) -> Uptime:
    return Uptime(*(beats for beats, _ in (await _read_all(connection)).values()))


async def beat(connection: Connection, service: Needed = "gateways") -> Uptime:
    found = await _read_all(connection)
    beats = {name: each for name, (each, _) in found.items()}
    beats[service] = beats[service].with_beat(now_ms())
    # Another replica has just said the same.
    with suppress(FenceError):
        stored = encode(beats[service])
        await connection.publish_fenced(_subject(service), stored, {}, after=found[service][1])
    return Uptime(*beats.values())


async def wait_for_resolver(connection: Connection, place: int, at_ms: int) -> list[Span]:
    """From an input's time until its outcome was stored, if that was more than a moment.

    A clock that the outcome starts has run for so long before anybody could know of it.
    """
    stored = (await connection.js.get_msg(GAMES, place)).time
    stored_ms = int(stored.timestamp() * 1000) if stored else 0
    return [(at_ms, stored_ms)] if stored_ms - at_ms > _OVERDUE_MS else []


def merged(*outages: Iterable[Span]) -> list[Span]:
    spans: list[Span] = []
    for start, end in sorted(chain(*outages)):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


async def _read_all(connection: Connection) -> dict[Needed, tuple[Beats, int]]:
    return {service: await _read(connection, service) for service in get_args(Needed)}


async def _read(connection: Connection, service: Needed) -> tuple[Beats, int]:
    found = await connection.last(f"KV_{UPTIME}", _subject(service))
    if found is None:
        return Beats(), 0
    return decode(found.data, Beats) if found.data else Beats(), found.place


def _subject(service: Needed) -> str:
    return f"$KV.{UPTIME}.{service}"
