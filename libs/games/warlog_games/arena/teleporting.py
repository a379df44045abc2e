"""Passing through a teleporter."""

from typing import NamedTuple

from warlog_games.arena.events import Teleported
from warlog_games.arena.match import Match, only
from warlog_games.arena.space.angles import wrapped
from warlog_games.arena.space.terrain import PORTAL, Obstacle
from warlog_games.arena.space.vectors import Vector, along, minus, turned
from warlog_games.arena.state import Tank
from warlog_games.arena.worlds.model import Area


class Passage(NamedTuple):
    exit: Vector
    turns: float
    source: str
    target: str


def passage(match: Match, index: int, entry: Vector, way: Vector, traveller: str) -> Passage:
    teleporters = match.world.teleporters
    source = teleporters[index]
    side = 1 if turned(way, -source.opening.turns)[0] > 0.0 else 0
    faces = source.links[side] or (2 * index + 1 - side,)
    face = match.choose(f"link {traveller}", faces) if len(faces) > 1 else faces[0]
    target, target_side = teleporters[face // 2], face % 2
    near, far = source.opening, target.opening
    _, y, z = local(near, entry)
    turns_about = side == target_side
    offset = (
        -far.size[0] if target_side else far.size[0],
        (-y if turns_about else y) * far.size[1] / near.size[1],
        max(z, 0.0) * far.size[2] / near.size[2],
    )
    return Passage(
        along(far.position, turned(offset, far.turns), 1.0),
        far.turns - near.turns + (0.5 if turns_about else 0.0),
        f"{source.name}:{'fb'[side]}",
        f"{target.name}:{'fb'[target_side]}",
    )


def teleport_tank(
    match: Match, tank: Tank, start: Vector, heading: float, nearby: list[Obstacle]
) -> bool:
    """Whether its move from `start` took it elsewhere."""
    for obstacle in nearby:
        if obstacle.kinds & PORTAL:
            opening = match.world.teleporters[obstacle.teleporter].opening
            if entry := _crossing(match, opening, start, tank.position):
                return _go_through(match, tank, obstacle.teleporter, entry, start, heading)
    return False


def local(area: Area, point: Vector) -> Vector:
    return turned(minus(point, area.position), -area.turns)


def _crossing(match: Match, opening: Area, start: Vector, end: Vector) -> Vector | None:
    before, after = local(opening, start)[0], local(opening, end)[0]
    if (before > 0.0) == (after > 0.0):
        return None
    entry = along(start, minus(end, start), before / (before - after))
    _, y, z = local(opening, entry)
    is_inside = abs(y) <= opening.size[1] and -match.variables["_tankHeight"] < z <= opening.size[2]
    return entry if is_inside else None


def _go_through(
    match: Match, tank: Tank, index: int, entry: Vector, start: Vector, heading: float
) -> bool:
    traits = match.traits[tank.effect]
    if traits.phantom and tank.hold:
        tank.hold.zoned = not tank.hold.zoned
        return False
    way = passage(match, index, entry, minus(tank.position, start), f"tank {tank.seat}")
    x, y, z = way.exit
    at, facing = (
        (x, y, tank.z if tank.z < 0.0 and z <= 0.0 else z),
        wrapped(tank.heading + way.turns),
    )
    if not match.terrain.has_room(match.hull(at, facing, traits), match.stoppers(tank)):
        (tank.x, tank.y, tank.z), tank.heading = start, heading
        tank.vx = tank.vy = 0.0
        return False
    (tank.x, tank.y, tank.z), tank.heading = at, facing
    tank.vx, tank.vy, _ = turned((tank.vx, tank.vy, 0.0), way.turns)
    match.announce(
        Teleported(match.state.tick, tank.seat, None, way.source, way.target), only(tank)
    )
    return True
