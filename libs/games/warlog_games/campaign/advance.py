"""A round's actions: every unit advances together, point by point."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from warlog_engine import Dice
from warlog_games.campaign import actions, casualties, contact, ratings, territory
from warlog_games.campaign import orders as do
from warlog_games.campaign.events import Result, settled
from warlog_games.campaign.minutes import Met
from warlog_games.campaign.orders import UnitAction, Unlawful
from warlog_games.campaign.state import Underway, Unit
from warlog_games.campaign.war import War

_NOT_COPIED = do.Board | do.Cast | do.UseSkill | do.RootOut
_MARCH = tuple[Unit, do.Move]


class Advance:
    def __init__(self, war: War, plans: Mapping[str, Sequence[UnitAction]], dice: Dice) -> None:
        self._war = war
        self._dice = dice
        self._deeds = actions.Deeds(war)
        self._actors = [unit for unit in war.state.units if unit.underway or plans.get(unit.id)]
        self._queues = {unit.id: deque(plans.get(unit.id, ())) for unit in self._actors}
        self._just_landed: set[str] = set()

    def run(self) -> None:
        war = self._war
        points = {unit.id: actions.points_of(war, unit) for unit in self._actors}
        self._halt_the_engaged()
        for point in range(max(points.values(), default=0)):
            able = [unit for unit in self._actors if point < points[unit.id]]
            paid = [(unit, action) for unit in able if (action := self._pay(unit))]
            # Those who stay act before anyone arrives, and scouts see where everyone ends up.
            for unit, action in paid:
                if not isinstance(action, do.Move | do.Scout):
                    self._perform(unit, action)
            self._march([(unit, action) for unit, action in paid if isinstance(action, do.Move)])
            for unit, action in paid:
                if isinstance(action, do.Scout):
                    self._perform(unit, action)
            war.clerk.put_down()
            casualties.clear_the_fallen(war)
            self._halt_the_engaged()
        for unit in self._actors:
            if underway := unit.underway:
                cost = actions.cost_of(war, unit, underway.action, unit.area)
                unpaid = Unlawful(f"{underway.paid} of {cost} paid.", "part_paid")
                self._settle(unit, underway.action, "carried_over", unpaid)
            self._drop_queue(unit, Unlawful("No points were left.", "no_points"))

    def _pay(self, unit: Unit) -> UnitAction | None:
        """Spend a point. Returns the action that this pays for in full."""
        war, queue = self._war, self._queues[unit.id]
        if unit.underway is None:
            if not queue:
                return None
            unit.underway = Underway(queue.popleft(), 0)
        action = unit.underway.action
        if isinstance(action, do.Move) and not self._sets_out(unit, action):
            return None
        unit.underway.paid += 1
        if unit.underway.paid < actions.cost_of(war, unit, action, unit.area):
            return None
        unit.underway = None
        return action

    def _sets_out(self, unit: Unit, move: do.Move) -> bool:
        try:
            actions.check_fitness(unit, move, unit.aboard is not None)
            actions.check_departure(self._war, unit, move)
        except Unlawful as reason:
            unit.underway = None
            self._fail(unit, move, reason)
            return False
        for each in self._war.party(unit):
            each.in_ambush = each.spotted = False
        return True

    def _perform(self, unit: Unit, action: UnitAction) -> None:
        self._take_up(unit, action)
        try:
            self._deeds.perform(unit, action)
            self._settle(unit, action, "done")
        except Unlawful as reason:
            self._fail(unit, action, reason)
        for lent in [] if isinstance(action, _NOT_COPIED) else self._war.party(unit)[1:]:
            if lent.id not in self._queues and lent.area == unit.area:
                with suppress(Unlawful):
                    self._deeds.perform(lent, action)
                    self._settle(lent, replace(action, unit=lent.id), "done")

    def _march(self, marches: list[_MARCH]) -> None:
        war, blocked = self._war, self._blocked(marches)
        arrivals = []
        for unit, move in marches:
            if unit.id in blocked:
                self._fail(
                    unit, move, Unlawful("It met the enemy coming the other way.", "met_enemy")
                )
                continue
            self._take_up(unit, move)
            start = unit.area
            for each in war.party(unit):
                if each.area == start and each.out_since is None:
                    fleet = each.aboard
                    war.put(each, move.to)
                    each.landed_from = fleet
                    arrivals.append((each, move))
                    self._settle(each, replace(move, unit=each.id), "done")
        self._just_landed = {unit.id for unit, _ in arrivals if unit.landed_from}
        for unit, move in arrivals:
            self._take_up(unit, move)
            territory.greet(war, unit, move.invade)
        war.clerk.put_down()

    def _blocked(self, marches: list[_MARCH]) -> set[str]:
        """Enemies that would swap areas fight in that of the one with the lower SCOUT."""
        war = self._war
        columns: dict[tuple[str, str, str], list[Unit]] = {}
        for unit, move in marches:
            if unit.side and not unit.aboard and any(each.is_brigade for each in war.party(unit)):
                columns.setdefault((unit.side, unit.area, move.to), []).extend(war.party(unit))
        blocked: list[Unit] = []
        for (side, start, goal), ours in sorted(columns.items()):
            theirs = columns.get((war.atlas.enemy_of(side), goal, start))
            if theirs and side == war.atlas.sides[0]:
                lead = self._scouting(ours) - self._scouting(theirs)
                war.clerk.put_down()
                war.clerk.note(Met(start, goal, lead))
                war.clerk.concern(*(unit.owner for unit in (*ours, *theirs)))
                we_stay = lead < 0 if lead else self._dice.below(f"swap {start} {goal}", 2)
                blocked += ours if we_stay else theirs
        for unit in blocked:
            unit.fortified = False
        return {unit.id for unit in blocked}

    def _scouting(self, column: list[Unit]) -> int:
        return sum(ratings.value(self._war, unit, "scout") for unit in column if unit.is_brigade)

    def _halt_the_engaged(self) -> None:
        war = self._war
        war.clerk.put_down()
        contact.make_contact(war, self._just_landed)
        for unit in self._actors:
            party = [each for each in war.party(unit) if each.area == unit.area]
            if war.unit(unit.id) is None:
                self._halt(unit, Unlawful("The unit is gone.", "unit_gone"))
            elif any(contact.is_engaged(war, each) for each in party):
                self._halt(unit, Unlawful("A battle took the remaining points.", "in_battle"))
            elif any(self._awaits_leave(each) for each in party):
                self._halt(
                    unit, Unlawful("It waits for the outcome of a negotiation.", "negotiating")
                )

    def _awaits_leave(self, unit: Unit) -> bool:
        return unit.arrived == self._war.state.round and territory.is_petitioning(self._war, unit)

    def _halt(self, unit: Unit, reason: Unlawful) -> None:
        if unit.underway:
            self._settle(unit, unit.underway.action, "dropped", reason)
            unit.underway = None
        self._drop_queue(unit, reason)

    def _fail(self, unit: Unit, action: UnitAction, reason: Unlawful) -> None:
        self._settle(unit, action, "failed", reason)
        if isinstance(action, do.Move | do.Board):
            self._drop_queue(
                unit, Unlawful("The unit is not where this was meant for.", "not_there")
            )

    def _drop_queue(self, unit: Unit, reason: Unlawful) -> None:
        while queue := self._queues[unit.id]:
            self._settle(unit, queue.popleft(), "dropped", reason)

    def _settle(
        self, unit: Unit, action: UnitAction, result: Result, reason: Unlawful | None = None
    ) -> None:
        self._take_up(unit, action)
        self._war.tell([unit.owner, unit.commander], settled(action, result, reason))

    def _take_up(self, unit: Unit, action: UnitAction) -> None:
        self._war.clerk.take_up(unit.commander or unit.owner, action)
