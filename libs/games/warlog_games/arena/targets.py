"""When, within a tick, a shot meets a moving tank."""

from math import ceil, sqrt

from warlog_games.arena.flight import Leg
from warlog_games.arena.match import Match
from warlog_games.arena.space.vectors import Vector, along, dot, length, minus, scaled, turned
from warlog_games.arena.state import Tank
from warlog_games.arena.variables import TICK_S

_SPHERE = 0.99
_BEAM_STRIDE = 0.5
_MOST_BEAM_STRIDES = 16


class Target:
    """A tank, taken to move in a straight line across the tick."""

    __slots__ = ("_box", "_half_height", "_radius", "_start", "_velocity", "reach", "tank")

    def __init__(self, match: Match, tank: Tank, start: Vector) -> None:
        variables, traits = match.variables, match.traits[tank.effect]
        self.tank = tank
        self._half_height = variables["_tankHeight"] / 2.0
        self._start = (start[0], start[1], start[2] + self._half_height)
        self._velocity = scaled(minus(tank.position, start), 1.0 / TICK_S)
        self._radius = _SPHERE * variables["_tankRadius"] * traits.size
        self._box: Vector | None = None
        size = self._radius
        if traits.narrow:
            half_length = variables["_tankLength"] * traits.size / 2.0
            self._box = (half_length, variables["_shotRadius"], self._half_height)
            size = half_length + variables["_shotRadius"]
        self.reach = size + abs(tank.x - start[0]) + abs(tank.y - start[1])
        """No shot further than this from where the tank ends can have hit it."""

    def hit_by_leg(self, leg: Leg, is_level: bool) -> float | None:
        """The time of the hit. A level shot must also pass between underside and top."""
        offset = minus(leg.start, along(self._start, self._velocity, leg.start_s))
        motion = minus(leg.velocity, self._velocity)
        after = self._entry(offset, motion, leg.end_s - leg.start_s, is_level)
        return None if after is None else leg.start_s + after

    def hit_by_beam(self, start: Vector, end: Vector, seconds: float) -> tuple[float, float] | None:
        """The time of the hit, and how far along the beam it is, from 0 to 1."""
        line = minus(end, start)
        aside = (self.tank.x - start[0]) * line[1] - (self.tank.y - start[1]) * line[0]
        if aside * aside > self.reach * self.reach * (line[0] * line[0] + line[1] * line[1]):
            return None
        strides = min(ceil(length(self._velocity) * seconds / _BEAM_STRIDE), _MOST_BEAM_STRIDES)
        for stride in range(strides + 1):
            at = seconds * stride / strides if strides else 0.0
            offset = minus(start, along(self._start, self._velocity, at))
            if (fraction := self._entry(offset, line, 1.0, True)) is not None:
                return at, fraction
        return None

    def _entry(self, offset: Vector, motion: Vector, until: float, is_level: bool) -> float | None:
        if self._box:
            offset, motion = turned(offset, -self.tank.heading), turned(motion, -self.tank.heading)
            spans = [
                _in_slab(offset[axis], motion[axis], self._box[axis], until) for axis in range(3)
            ]
        else:
            spans = [_in_sphere(offset, motion, self._radius, until)]
            if is_level:
                spans.append(_in_slab(offset[2], motion[2], self._half_height, until))
        enters = max(0.0, *(span[0] for span in spans))
        return enters if enters <= min(until, *(span[1] for span in spans)) else None


_NEVER = (1.0, 0.0)


def _in_slab(offset: float, rate: float, half: float, until: float) -> tuple[float, float]:
    if not rate:
        return (0.0, until) if abs(offset) <= half else _NEVER
    one, other = (-half - offset) / rate, (half - offset) / rate
    return min(one, other), max(one, other)


def _in_sphere(offset: Vector, motion: Vector, radius: float, until: float) -> tuple[float, float]:
    a, b, c = dot(motion, motion), dot(offset, motion), dot(offset, offset) - radius * radius
    if not a:
        return (0.0, until) if c <= 0.0 else _NEVER
    if (square := b * b - a * c) < 0.0:
        return _NEVER
    return (-b - sqrt(square)) / a, (-b + sqrt(square)) / a
