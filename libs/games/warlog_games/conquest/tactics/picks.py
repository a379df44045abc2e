"""Ranking the starts on offer."""

from warlog_games.conquest.maps.model import Bonus, BonusId, TerritoryId
from warlog_games.conquest.orders import Pick
from warlog_games.conquest.tactics.position import Position

_NEXT_DOOR = 0.3
_SECOND_IN_A_BONUS = 0.6
_WHIM_PERCENT = 15


def rank_starts(position: Position) -> list[Pick]:
    """Starts in or beside bonuses that are quick to take and have few ways in come first."""
    options = position.options
    yields = {bonus.id: _yield(position, bonus) for bonus in position.atlas.paying_bonuses}
    worth = {
        land: _prospects(position, land, yields)
        * (100 + position.dice.below("picks", _WHIM_PERCENT))
        for land in options.pickable
    }
    taken: dict[BonusId, int] = {}
    for land in sorted(worth, key=lambda each: -worth[each]):
        bonuses = [bonus.id for bonus in position.bonuses_at.get(land, ()) if bonus.id in yields]
        if (best := max(bonuses, key=yields.__getitem__, default=None)) is not None:
            worth[land] *= _SECOND_IN_A_BONUS ** taken.get(best, 0)
            taken[best] = taken.get(best, 0) + 1
    ranked = sorted(worth, key=lambda each: -worth[each])
    return [Pick(land) for land in ranked[: options.starts * len(position.view.players)]]


def _yield(position: Position, bonus: Bonus) -> float:
    """Income for each army that it takes to conquer and to guard the bonus."""
    inside = set(bonus.territories)
    gates = sum(not inside.issuperset(position.atlas.beside(land)) for land in inside)
    return bonus.value / (1 + gates + sum(map(position.to_capture, bonus.territories)))


def _prospects(position: Position, land: TerritoryId, yields: dict[BonusId, float]) -> float:
    def best_yield(place: TerritoryId) -> float:
        bonuses = position.bonuses_at.get(place, ())
        return max((yields.get(bonus.id, 0) for bonus in bonuses), default=0)

    next_door = max(map(best_yield, position.atlas.neighbours[land]), default=0)
    return best_yield(land) + _NEXT_DOOR * next_door
