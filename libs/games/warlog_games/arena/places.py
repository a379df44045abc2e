"""Drawing spots for tanks and flags, and telling whether one is safe."""

from collections.abc import Iterator, Sequence

from warlog_games.arena.match import Match
from warlog_games.arena.space.convex import TOUCH
from warlog_games.arena.space.terrain import Footing
from warlog_games.arena.space.vectors import Vector, along, turned
from warlog_games.arena.teams import Team
from warlog_games.arena.teleporting import local
from warlog_games.arena.worlds.model import Area, Base

SAME_HEIGHT = 0.1
_FLAG_POLE = 0.25


def spots(
    match: Match, purpose: str, areas: Sequence[Area], spread: float, on_roofs: bool, tries: int
) -> Iterator[Vector]:
    """Safe footings within the areas or, with none, within `spread` of the world's centre."""
    terrain = match.terrain
    for attempt in range(tries):
        across = (2.0 * match.draw(purpose) - 1.0, 2.0 * match.draw(purpose) - 1.0)
        if areas:
            area = match.choose(purpose, list(areas))
            length, width, height = area.size
            offset = (across[0] * length, across[1] * width, match.draw(purpose) * height)
            x, y, z = along(area.position, turned(offset, area.turns), 1.0)
            # A zone that lies inside a building means its roof.
            z = z if 2 * attempt < tries else terrain.top
        else:
            x, y = across[0] * spread, across[1] * spread
            z = match.draw(purpose) * 1.2 * terrain.top if on_roofs else 0.0
        footing = terrain.footing(x, y, z)
        if is_safe(match, footing):
            yield x, y, footing.z


def is_safe(match: Match, footing: Footing) -> bool:
    physics = footing.obstacle.surface.physics if footing.obstacle else None
    is_deadly = physics is not None and physics.death is not None
    return footing.is_flat and not is_deadly and not match.is_flooded(footing.z)


def has_headroom(match: Match, spot: Vector) -> bool:
    half = max(match.variables["_flagHeight"], match.variables["_tankHeight"]) / 2.0
    x, y, z = spot
    pole = (x, y, z + half + TOUCH, 1.0, 0.0, _FLAG_POLE, _FLAG_POLE, half)
    return match.terrain.has_room(pole)


def bases_of(match: Match, team: Team) -> list[Base]:
    return [base for base in match.world.bases if base.team == team]


def top_of(base: Base) -> Vector:
    x, y, z = base.area.position
    return x, y, z + base.area.size[2]


def base_under(match: Match, point: Vector) -> Base | None:
    for base in match.world.bases:
        if abs(point[2] - top_of(base)[2]) <= SAME_HEIGHT:
            x, y, _ = local(base.area, point)
            if abs(x) <= base.area.size[0] and abs(y) <= base.area.size[1]:
                return base
    return None
