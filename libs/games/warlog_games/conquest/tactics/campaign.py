"""Sharing the armies out between attacks and defences, the best return for an army first."""

from typing import NamedTuple

from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.tactics.plan import Plan, Timing
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.worth import Worth

_WHIM_PERCENT = 30
"""How much chance may add to a task's rank, so that the bot can be neither read nor stalled."""
_WORTH_A_GARRISON = 0.25


class _Task(NamedTuple):
    rank: float
    land: TerritoryId
    armies: int
    is_attack: bool


class Campaign:
    def __init__(self, position: Position, routes: Routes, worth: Worth, plan: Plan) -> None:
        self._position, self._routes, self._worth, self._plan = position, routes, worth, plan

    def wage(self) -> None:
        unmet = []
        for task in sorted(self._tasks(), reverse=True):
            is_met = self._attack(task) if task.is_attack else self._defend(task)
            if not is_met:
                unmet.append(task)
        self._close_escapes()
        self._deploy_the_rest(unmet)
        for source in self._position.own:
            if self._plan.idle[source]:
                self._press_on(source)

    def _tasks(self) -> list[_Task]:
        position, worth = self._position, self._worth
        tasks = [
            self._task(target, worth.of_taking(target), position.to_capture(target), True)
            for target in position.sources_of
            if target not in self._plan.targets
        ]
        for land, source in position.own.items():
            if (threat := position.threat(land)) and worth.of_keeping(land) >= _WORTH_A_GARRISON:
                fixed = position.strength(land) - source.movable
                if (needed := position.forces.to_hold(threat) - fixed) > 0:
                    tasks.append(self._task(land, worth.of_keeping(land), needed, False))
        return tasks

    def _task(self, land: TerritoryId, worth: float, armies: int, is_attack: bool) -> _Task:
        whim = 100 + self._position.dice.below("whim", _WHIM_PERCENT)
        return _Task(worth * whim / (armies + 1), land, armies, is_attack)

    def _defend(self, task: _Task) -> bool:
        plan, land = self._plan, task.land
        if all(enemy in plan.targets for enemy in self._position.enemies_beside(land)):
            return True
        if plan.can_muster(land) < task.armies:
            return False
        plan.garrison(land, task.armies)
        return True

    def _attack(self, task: _Task) -> bool:
        plan, target = self._plan, task.land
        sources = self._strongest_sources(target)
        if not sources:
            return False
        if plan.can_muster(sources[0]) >= task.armies:
            timing = Timing.RAID if self._position.is_enemy(target) else Timing.EXPANSION
            plan.attack(sources[0], target, task.armies, timing)
            return True
        return self._attack_together(task, sources)

    def _attack_together(self, task: _Task, sources: list[TerritoryId]) -> bool:
        """Each wave is shot at by all who still defend, so the first must be worth its losses."""
        position, plan, target = self._position, self._plan, task.land
        waves = {source: plan.idle[source] for source in sources if plan.idle[source] > 1}
        waves[sources[0]] = first = plan.can_muster(sources[0])
        kills = sum(map(position.forces.kills, waves.values()))
        if kills <= position.defence(target) or first < position.defence(target):
            return False
        for source in sorted(waves, key=lambda each: -waves[each]):
            plan.attack(source, target, waves[source], Timing.ASSAULT)
        return True

    def _strongest_sources(self, target: TerritoryId) -> list[TerritoryId]:
        plan = self._plan
        sources = filter(plan.can_send_from, self._position.sources_of[target])
        return sorted(sources, key=lambda source: (-plan.can_muster(source), source))

    def _close_escapes(self) -> None:
        """An enemy that is attacked everywhere survives only by breaking out."""
        position, plan = self._position, self._plan
        spared = {position.owner[land] for land in position.sources_of if land not in plan.targets}
        cornered = position.fronts.keys() - spared
        for land, source in position.own.items() if cornered else ():
            beside = position.enemies_beside(land)
            if land not in plan.garrisons and any(position.owner[e] in cornered for e in beside):
                breakout = max(map(position.armies, beside)) + position.settings.base_income
                fixed = position.strength(land) - source.movable
                needed = position.forces.to_hold(breakout) - fixed
                if 0 < needed <= plan.can_muster(land):
                    plan.garrison(land, needed)

    def _deploy_the_rest(self, unmet: list[_Task]) -> None:
        """It gathers where the best attack that could not be afforded will start."""
        position, plan, routes = self._position, self._plan, self._routes
        wanted = (self._strongest_sources(task.land) for task in unmet if task.is_attack)
        spearhead = next((sources[0] for sources in wanted if sources), None)

        def remoteness(land: TerritoryId) -> tuple[bool, int, int, int]:
            return land != spearhead, routes.to_front(land), routes.to_enemy(land), -plan.idle[land]

        for bonus in plan.pools:
            plan.deploy_pool(bonus, min(position.atlas.bonuses[bonus].territories, key=remoteness))
        plan.deploy(min(position.own, key=remoteness), plan.free)

    def _press_on(self, source: TerritoryId) -> None:
        """Armies without a task wear an enemy down, or else join an attack from their territory."""
        plan, routes = self._plan, self._routes
        target = self._target_to_wear_down(source)
        if target is not None:
            plan.attack(source, target, plan.idle[source], Timing.ASSAULT)
        elif (attacks := plan.attacks_from.get(source)) and not self._faces_a_stack(source):
            best = min(attacks, key=lambda each: (routes.to_enemy(each.target), -each.armies))
            plan.attack(source, best.target, plan.idle[source], best.timing)
        elif not attacks and (target := self._attack_to_second(source)) is not None:
            plan.attack(source, target, plan.idle[source], Timing.ASSAULT)

    def _attack_to_second(self, source: TerritoryId) -> TerritoryId | None:
        """If the first attack succeeds, the second is a transfer that holds the prize."""
        position, plan = self._position, self._plan
        if not plan.can_send_from(source) or self._faces_a_stack(source):
            return None
        targets = (land for land in position.own[source].targets if land in plan.targets)
        return max(filter(position.is_enemy, targets), key=position.defence, default=None)

    def _faces_a_stack(self, source: TerritoryId) -> bool:
        position, plan = self._position, self._plan
        others = (land for land in position.enemies_beside(source) if land not in plan.targets)
        return any(2 * position.strength(land) > plan.idle[source] for land in others)

    def _target_to_wear_down(self, source: TerritoryId) -> TerritoryId | None:
        position, plan = self._position, self._plan
        if not plan.can_send_from(source) or position.own[source].commander:
            return None
        kills = position.forces.kills(plan.idle[source])
        # Under an army cap, losses are the only way to get income again.
        is_capped = position.settings.army_cap_percent and not position.options.armies
        targets = [
            target
            for target in position.own[source].targets
            if target in position.sources_of and target not in plan.targets
            if (is_capped and kills) or (position.is_enemy(target) and self._pays(kills, target))
        ]
        return max(targets, key=self._worth.of_taking, default=None)

    def _pays(self, kills: int, target: TerritoryId) -> bool:
        position = self._position
        return kills > max(1, position.forces.losses(position.defence(target)))
