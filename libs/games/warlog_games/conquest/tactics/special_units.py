"""Special units: they join an attack, make one of their own, or head for the front."""

from warlog_games.conquest.combat import Force
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.tactics.forces import toughness
from warlog_games.conquest.tactics.marches import next_step
from warlog_games.conquest.tactics.plan import Plan, Sortie, Timing
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.worth import Worth
from warlog_games.conquest.units import Unit


def lead_units(position: Position, routes: Routes, worth: Worth, plan: Plan) -> None:
    for land, source in position.own.items():
        units = tuple(filter(_is_for_attack, source.units))
        # A garrison was reckoned with its units.
        if not units or land in plan.garrisons or not plan.can_send_from(land):
            continue
        sortie = (
            _largest_attack(plan, land)
            or _own_attack(position, worth, plan, land, Force(0, units=units))
            or _march(position, routes, plan, land)
        )
        if sortie:
            sortie.units = tuple(unit.id for unit in units)


def _is_for_attack(unit: Unit) -> bool:
    """An extra commander stays at home, and so does a unit that would weaken an attack."""
    return unit.kind != "commander" and unit.attack >= 0 and unit.attack_factor >= 1


def _largest_attack(plan: Plan, source: TerritoryId) -> Sortie | None:
    return max(plan.attacks_from.get(source, ()), key=lambda sortie: sortie.armies, default=None)


def _own_attack(
    position: Position, worth: Worth, plan: Plan, source: TerritoryId, force: Force
) -> Sortie | None:
    targets = [
        target
        for target in position.own[source].targets
        if target in position.sources_of and target not in plan.targets
        if position.to_capture(target) <= force.attack
        if position.forces.losses(position.defence(target)) < toughness(force)
    ]
    if not targets:
        return None
    return plan.attack(source, max(targets, key=worth.of_taking), 0, Timing.EXPANSION)


def _march(position: Position, routes: Routes, plan: Plan, source: TerritoryId) -> Sortie | None:
    target = next_step(position, routes, plan, source)
    if target is None or target not in position.own:
        return None
    return plan.send(source, target, 0, Timing.MARCH)
