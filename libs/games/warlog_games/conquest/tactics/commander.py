"""The commander: it helps with the first neutrals, and then keeps away from the enemy."""

from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.tactics.plan import Plan, Timing
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.worth import Worth
from warlog_games.conquest.units import COMMANDER_STRENGTH

_BOLD_ROUNDS = 4
"""Until then no enemy is likely to have a stack that could kill it."""
_SAFE_STEPS = 4


def lead_commander(position: Position, routes: Routes, worth: Worth, plan: Plan) -> None:
    home = next((land for land, source in position.own.items() if source.commander), None)
    if home is None:
        return
    # Without splitting, its armies would have to flee with it and never fight.
    may_leave = not position.settings.no_split or _is_in_danger(position, home)
    if may_leave and (prey := _easy_neutral(position, worth, home)) is not None:
        plan.attack(home, prey, 0, Timing.EXPANSION).commander = True
        plan.attacks_from.pop(home)
    elif may_leave and (refuge := _refuge(position, routes, home)) is not None:
        plan.send(home, refuge, 0, Timing.ESCAPE).commander = True


def _is_in_danger(position: Position, land: TerritoryId) -> bool:
    return position.forces.to_hold(position.threat(land)) > position.strength(land)


def _easy_neutral(position: Position, worth: Worth, home: TerritoryId) -> TerritoryId | None:
    if position.view.round > _BOLD_ROUNDS or position.enemies_beside(home):
        return None
    targets = [
        target
        for target in position.own[home].targets
        if position.owner[target] == NEUTRAL and position.seen[target].armies is not None
        if position.to_capture(target) <= COMMANDER_STRENGTH and not position.enemies_beside(target)
    ]
    return max(targets, key=worth.of_taking, default=None)


def _refuge(position: Position, routes: Routes, home: TerritoryId) -> TerritoryId | None:
    def safety(land: TerritoryId) -> tuple[int, int]:
        threat = position.threat(land)
        margin = position.armies(land) - position.forces.to_hold(threat) if threat else 0
        return min(routes.to_enemy(land), _SAFE_STEPS), margin

    own = [land for land in position.own[home].targets if land in position.own]
    best = max(own, key=safety, default=home)
    return best if safety(best) > safety(home) else None
