"""What one tank's radar and eyes pick up."""

from functools import cached_property
from math import sqrt

from warlog_games.arena.position import Position
from warlog_games.arena.space.angles import direction
from warlog_games.arena.space.convex import TOUCH
from warlog_games.arena.space.terrain import STOPS_SHOTS
from warlog_games.arena.space.vectors import Vector, length, minus, scaled
from warlog_games.arena.state import Shot, Tank

_COSINE_OF_SIGHT = 0.5
_BURROWED_RADAR = 0.25
_SHARED_RADAR_RANGE = 50.0
_GLOW_RANGE = 30.0


class Senses:
    def __init__(self, position: Position, tank: Tank) -> None:
        self._position, self._tank = position, tank
        self.traits = position.traits[tank.effect]
        self.eye = position.muzzle_level(tank)
        self.radar_range = self._radar_range()

    def tank_on_radar(self, other: Tank) -> bool:
        hidden = self._position.traits[other.effect].off_radar and not self.traits.seer
        return not hidden and self.in_radar_range(other.position)

    def tank_in_sight(self, other: Tank) -> bool:
        hidden = self._position.traits[other.effect].out_of_sight and not self.traits.seer
        return not hidden and self.sees(self._position.centre(other))

    def radar_shows(self, shot: Shot) -> bool:
        """Wherever it is in range."""
        return not self._position.traits[shot.effect].shots_off_radar or self._unmasks(shot)

    def sight_shows(self, shot: Shot) -> bool:
        return not self._position.traits[shot.effect].shots_out_of_sight or self._unmasks(shot)

    def sees_glow(self, point: Vector) -> bool:
        return length(minus(point, self.eye)) <= _GLOW_RANGE and self.sees(point)

    def in_radar_range(self, point: Vector) -> bool:
        dx, dy = point[0] - self.eye[0], point[1] - self.eye[1]
        return self.radar_range > 0.0 and dx * dx + dy * dy <= self.radar_range * self.radar_range

    def sees(self, point: Vector) -> bool:
        line, (cosine, sine) = minus(point, self.eye), self._facing
        dx, dy, _ = line
        if self.traits.blind or dx * cosine + dy * sine < _COSINE_OF_SIGHT * sqrt(
            dx * dx + dy * dy
        ):
            return False
        if (distance := length(line)) <= 2.0 * TOUCH:
            return True
        way = scaled(line, 1.0 / distance)
        return self._position.terrain.cast(self.eye, way, distance - TOUCH, STOPS_SHOTS) is None

    @cached_property
    def _facing(self) -> tuple[float, float]:
        return direction(self._tank.heading)

    def _unmasks(self, shot: Shot) -> bool:
        return self.traits.seer or shot.seat == self._tank.seat

    def _radar_range(self) -> float:
        position = self._position
        if self.traits.own_radar or (self.traits.jammed and self._borrows_radar()):
            reach = max(position.variables["_worldSize"], position.variables["_radarLimit"])
        elif self.traits.jammed or not position.settings.radar:
            return 0.0
        else:
            reach = max(position.variables["_radarLimit"], 0.0)
        return reach * _BURROWED_RADAR if self.traits.burrows and self._tank.z < 0.0 else reach

    def _borrows_radar(self) -> bool:
        position, tank = self._position, self._tank
        return any(
            position.traits[other.effect].own_radar
            and position.are_teammates(tank.team, other.team)
            and length(minus(other.position, tank.position)) <= _SHARED_RADAR_RANGE
            for other in position.living
        )


def witnesses_of(position: Position, shot: Shot, point: Vector) -> int:
    """The seats, as bits, that would pick the shot up at a point."""
    seats = 0
    for tank in position.living:
        senses = Senses(position, tank)
        if (senses.radar_shows(shot) and senses.in_radar_range(point)) or (
            senses.sight_shows(shot) and senses.sees(point)
        ):
            seats |= 1 << tank.seat
    return seats
