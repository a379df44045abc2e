"""What a group of territories should be worth."""

from collections.abc import Collection

from warlog_games.conquest.maps.graph import Graph
from warlog_games.conquest.maps.model import Bonus, BonusId, TerritoryId

_ARMIES_PER_BURDEN = 0.4


def fair_bonus(bonus: BonusId, name: str, members: Collection[TerritoryId], graph: Graph) -> Bonus:
    """Each territory must be taken, and each one on the bonus's edge must then be guarded."""
    exposed = sum(any(near not in members for near in graph[each]) for each in members)
    value = max(1, round((len(members) + exposed) * _ARMIES_PER_BURDEN))
    return Bonus(bonus, name, value, tuple(sorted(members)))
