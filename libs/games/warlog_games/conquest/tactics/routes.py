"""How far it is to where armies are wanted."""

from collections.abc import Callable, Mapping
from functools import cached_property

from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.tactics.position import Position

_FAR = 1_000_000
_NEUTRAL_FRONT = 2
_WALL = 5
"""How many steps nearer than an enemy such a front must be to draw the reserves."""


class Routes:
    def __init__(self, position: Position) -> None:
        self._position = position

    def to_enemy(self, land: TerritoryId) -> int:
        """Steps to the nearest enemy in sight, or else to the fog in which one must be."""
        return self._to_enemy.get(land, _FAR)

    def to_front(self, land: TerritoryId) -> int:
        """Steps through our side's land to something worth attacking."""
        return self._to_front.get(land, _FAR)

    @cached_property
    def _to_enemy(self) -> dict[TerritoryId, int]:
        position = self._position
        goals = [land for land, owner in position.owner.items() if owner in position.enemies]
        goals = goals or [land for land, owner in position.owner.items() if owner is None]
        return _distances(position.atlas, dict.fromkeys(goals, 0), lambda _: True)

    @cached_property
    def _to_front(self) -> dict[TerritoryId, int]:
        position = self._position
        targets = {
            target: None
            for land in filter(position.is_friendly, position.owner)
            for target in position.atlas.neighbours[land]
            if not position.is_friendly(target)
        }
        goals = {target: self._reluctance(target) for target in targets}
        return _distances(position.atlas, goals, position.is_friendly)

    def _reluctance(self, target: TerritoryId) -> int:
        position = self._position
        if position.is_enemy(target):
            return 0
        is_in_reach = position.to_capture(target) <= 2 * position.income
        return _NEUTRAL_FRONT if is_in_reach and position.is_open_to_attack(target) else _WALL


def _distances(
    atlas: Atlas, goals: Mapping[TerritoryId, int], is_passable: Callable[[TerritoryId], bool]
) -> dict[TerritoryId, int]:
    """Each goal starts at a distance of its own. One-way borders are followed backwards."""
    waves: list[list[TerritoryId]] = [[] for _ in range(max(goals.values(), default=0) + 1)]
    for goal, start in goals.items():
        waves[start].append(goal)
    distance = dict(goals)
    for steps, wave in enumerate(waves, start=1):
        reached = []
        for target in wave:
            for source in atlas.leading_to(target):
                if source not in distance and is_passable(source):
                    distance[source] = steps
                    reached.append(source)
        if steps < len(waves):
            waves[steps] += reached
        elif reached:
            waves.append(reached)
    return distance
