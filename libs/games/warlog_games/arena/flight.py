"""The path of a shot through the world, tanks aside."""

from math import sqrt
from typing import NamedTuple

from warlog_games.arena.events import ShotRicochet, Teleported
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.match import Match
from warlog_games.arena.space.angles import TAU, bearing, clamped, wrapped
from warlog_games.arena.space.convex import TOUCH
from warlog_games.arena.space.terrain import GROUND, OUTER_WALL, PORTAL, STOPS_SHOTS
from warlog_games.arena.space.vectors import (
    UP,
    Vector,
    aimed,
    along,
    dot,
    length,
    minus,
    scaled,
    turned,
)
from warlog_games.arena.state import Shot
from warlog_games.arena.teleporting import passage
from warlog_games.arena.variables import TICK_S

MOST_LEGS = 100
MOST_BENDS_A_TICK = 2000
"""Of all shots together. It bounds the work and the events of a world that is full of lasers."""
_BOOMERANG_TURN = 0.025


class Stop(NamedTuple):
    distance: float
    normal: Vector
    obstacle: int
    ricochets: bool = False
    teleporter: int | None = None


class Leg(NamedTuple):
    """A straight stretch, timed in seconds from the start of the tick."""

    start_s: float
    end_s: float
    start: Vector
    end: Vector
    velocity: Vector
    is_first: bool
    """The shot has yet to bounce or teleport."""
    then: ShotRicochet | Teleported | None = None


class Flight(NamedTuple):
    legs: list[Leg]
    is_stopped: bool


def fly(match: Match, shot: Shot, traits: Traits, seconds: float) -> Flight:
    """Move the shot on."""
    if traits.shot_path == "guided":
        _home_in(match, shot)
    legs: list[Leg] = []
    now, speed = 0.0, length(shot.velocity)
    while True:
        start, velocity, is_first = shot.position, shot.velocity, shot.legs == 1
        way = scaled(velocity, 1.0 / speed) if speed else UP
        stop = first_stop(match, start, way, speed * (seconds - now), traits, shot.zoned)
        if stop is None or not speed:
            shot.position = along(start, velocity, seconds - now)
            legs.append(Leg(now, seconds, start, shot.position, velocity, is_first))
            break
        at, then = min(now + stop.distance / speed, seconds), None
        shot.position = end = along(start, way, stop.distance)
        if shot.legs < MOST_LEGS and match.bends_this_tick < MOST_BENDS_A_TICK:
            # Backing off keeps the same face from being met twice, and still meets its neighbour.
            back = min(TOUCH, stop.distance / 2.0) if legs else TOUCH
            then = _go_on(match, shot, traits, stop, way, back)
        legs.append(Leg(now, at, start, end, velocity, is_first, then))
        if then is None:
            return Flight(legs, True)
        now = at
        shot.legs += 1
        match.bends_this_tick += 1
    if traits.shot_path == "boomerang":
        shot.velocity = turned(shot.velocity, _BOOMERANG_TURN)
    return Flight(legs, False)


def first_stop(
    match: Match, start: Vector, way: Vector, reach: float, traits: Traits, zoned: bool
) -> Stop | None:
    passes = traits.shoots_through or zoned
    edge = None if passes else _edge_of_world(match, start, way, reach, traits)
    reach = edge.distance if edge else reach
    strike = match.terrain.cast(start, way, reach, PORTAL if passes else PORTAL | STOPS_SHOTS)
    if strike is None:
        return edge
    obstacle = strike.obstacle
    teleporter = obstacle.teleporter if obstacle.kinds & PORTAL else None
    return Stop(strike.distance, strike.normal, obstacle.id, obstacle.surface.ricochet, teleporter)


def _always_bounces(match: Match, traits: Traits) -> bool:
    return _can_bounce(traits) and (match.settings.ricochet or traits.ricochet == "always")


def _can_bounce(traits: Traits) -> bool:
    return traits.shot_path in ("straight", "beam") and traits.ricochet != "never"


def _edge_of_world(
    match: Match, start: Vector, way: Vector, reach: float, traits: Traits
) -> Stop | None:
    stop = None
    if way[2] < 0.0 and (distance := max(start[2], 0.0) / -way[2]) <= reach:
        stop, reach = Stop(distance, UP, GROUND), distance
    half = match.terrain.half_size
    if not match.world.walls or abs(start[0]) > half + TOUCH or abs(start[1]) > half + TOUCH:
        return stop
    for axis in (0, 1):
        if not (rate := way[axis]):
            continue
        side = 1.0 if rate > 0.0 else -1.0
        if (distance := max((side * half - start[axis]) / rate, 0.0)) > reach:
            continue
        is_over = start[2] + way[2] * distance > match.variables["_wallHeight"]
        if not (is_over and _always_bounces(match, traits)):
            normal = (0.0, -side, 0.0) if axis else (-side, 0.0, 0.0)
            stop, reach = Stop(distance, normal, OUTER_WALL), distance
    return stop


def _go_on(
    match: Match, shot: Shot, traits: Traits, stop: Stop, way: Vector, back: float
) -> ShotRicochet | Teleported | None:
    tick, point = match.state.tick, shot.position
    if stop.teleporter is not None:
        through = passage(match, stop.teleporter, point, way, f"shot {shot.id}")
        shot.position, shot.velocity = through.exit, turned(shot.velocity, through.turns)
        return Teleported(tick, shot.seat, shot.id, through.source, through.target)
    if not (_always_bounces(match, traits) or (stop.ricochets and _can_bounce(traits))):
        return None
    shot.position = along(point, way, -back)
    shot.velocity = along(shot.velocity, stop.normal, -2.0 * dot(shot.velocity, stop.normal))
    return ShotRicochet(tick, shot.id, shot.seat, shot.code, point, stop.obstacle, shot.velocity)


def _home_in(match: Match, shot: Shot) -> None:
    shooter = match.alive(shot.seat)
    if (target := match.alive(shooter.lock if shooter else None)) is None:
        return
    most = match.variables["_gmTurnAngle"] * TICK_S / TAU
    heading, elevation = _angles(shot.velocity)
    to_heading, to_elevation = _angles(minus(match.muzzle_level(target), shot.position))
    heading += clamped(wrapped(to_heading - heading), most)
    elevation += clamped(to_elevation - elevation, most)
    shot.velocity = scaled(aimed(heading, elevation), length(shot.velocity))


def _angles(line: Vector) -> tuple[float, float]:
    x, y, z = line
    return bearing(x, y), bearing(sqrt(x * x + y * y), z)
