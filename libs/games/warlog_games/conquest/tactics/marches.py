"""Moves that follow from the attacks: reserves come up, and under multi-attack victors go on."""

from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.tactics.plan import Plan, Sortie, Timing
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.worth import Worth


def bring_up_reserves(position: Position, routes: Routes, plan: Plan) -> None:
    for source in position.own:
        if not plan.idle[source] or not plan.can_send_from(source):
            continue
        target = next_step(position, routes, plan, source)
        if target is not None:
            timing = Timing.RELIEF if position.enemies_beside(target) else Timing.MARCH
            plan.send(source, target, plan.idle[source], timing)


def follow_up(position: Position, worth: Worth, plan: Plan) -> None:
    for sortie in [sortie for attacks in plan.attacks_from.values() for sortie in attacks]:
        leg: Sortie | None = sortie
        while leg and (leg := _next_leg(position, worth, plan, leg)):
            plan.sorties[leg.source, leg.target] = leg
            plan.targets.add(leg.target)


def next_step(
    position: Position, routes: Routes, plan: Plan, source: TerritoryId
) -> TerritoryId | None:
    here = routes.to_front(source)
    nearer = [
        target
        for target in position.own[source].targets
        if position.is_friendly(target) and routes.to_front(target) < here
        if target not in plan.walls
    ]
    if position.settings.no_split and position.own[source].commander:
        nearer = [target for target in nearer if not position.enemies_beside(target)]

    def appeal(target: TerritoryId) -> tuple[bool, int, int]:
        return target in position.own, -routes.to_enemy(target), position.threat(target)

    return max(nearer, key=appeal, default=None)


def _next_leg(position: Position, worth: Worth, plan: Plan, leg: Sortie) -> Sortie | None:
    if leg.armies < position.to_capture(leg.target):
        return None
    lost = position.forces.losses(position.defence(leg.target))
    armies = leg.armies - lost - position.settings.one_army_stands_guard
    targets = [
        target
        for target in position.atlas.neighbours[leg.target]
        if position.is_open_to_attack(target) and target not in plan.targets
        if position.to_capture(target) <= armies
    ]
    if not targets:
        return None
    return Sortie(leg.target, max(targets, key=worth.of_taking), armies, Timing.FOLLOW_UP)
