"""Checking a seat's actions before the round runs, on what the seat can see."""

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.campaign import actions, support
from warlog_games.campaign import orders as do
from warlog_games.campaign.orders import UnitAction, require
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War


class Plan:
    """One unit's actions, and where they would take it."""

    def __init__(self, war: War, unit: Unit) -> None:
        self._war = war
        self.unit = unit
        self.area = unit.area
        self.is_aboard = unit.aboard is not None
        self.travels = False
        self.actions: list[UnitAction] = []
        self.points = 0
        """Needed for all of them, and for the action that was carried over."""
        if unit.underway:
            self._follow(unit.underway.action)
            self.points = max(1, self.points - unit.underway.paid)

    def add(self, action: UnitAction) -> None:
        actions.check_fitness(self.unit, action, self.is_aboard)
        action = self._spelled(replace(action, unit=self.unit.id))
        self.actions.append(action)
        self._follow(action)

    def _follow(self, action: UnitAction) -> None:
        self.last_cost = actions.cost_of(self._war, self.unit, action, self.area)
        self.points += self.last_cost
        if isinstance(action, do.Move | do.Board):
            self.travels, self.is_aboard = True, isinstance(action, do.Board)
            self.area = action.to if isinstance(action, do.Move) else self.area

    def _spelled(self, action: UnitAction) -> UnitAction:
        war = self._war
        match action:
            case do.Move() if self.is_aboard and self.area in war.lands:
                require(
                    war.land(action.to) == self.area,
                    f"It can only land in {self.area}.",
                    "out_of_reach",
                )
                return replace(action, to=self.area)
            case do.Move():
                return replace(action, to=self._adjacent(action.to))
            case do.Scout():
                return replace(action, area=self._adjacent(action.area))
            case do.Board():
                require(war.atlas.is_port(self.area), f"{self.area} is not a port.", "not_a_port")
            case do.Cast() | do.UseSkill():
                support.power_of(war, self.unit, action)
                casts = sum(isinstance(each, do.Cast) for each in (*self.actions, action))
                require(casts <= 1, "A caster casts one spell a round.", "spell_spent")
                if action.area is not None:
                    here = war.land(action.area) == self.area
                    return replace(action, area=self.area if here else self._adjacent(action.area))
        return action

    def _adjacent(self, typed: str) -> str:
        area, around = self._war.land(typed), self._war.atlas.land_around(self.area)
        require(
            area in around,
            f"{area} does not border on {self.area}. These do: {', '.join(around)}.",
            "out_of_reach",
        )
        return area


class Plans:
    def __init__(self, war: War) -> None:
        self._war = war
        self.by_unit: dict[str, Plan] = {}

    def add(self, seat: Seat, action: UnitAction) -> Plan:
        war = self._war
        unit = war.commanded(seat, action.unit)
        if unit.loan:
            escort = unit.loan.escort
            tied = f"{unit.id} travels with {escort}, and then does what {escort} does."
            require(not isinstance(action, do.Move | do.Board), tied, "travels_together")
            require(not self._of(war.commanded(seat, escort)).travels, tied, "travels_together")
        elif isinstance(action, do.Move | do.Board):
            busy = [each.id for each in war.party(unit)[1:] if self._of(each).points]
            require(
                not busy,
                f"{', '.join(busy)} must travel with it, and has other orders.",
                "travels_together",
            )
        plan = self._of(unit)
        plan.add(action)
        return plan

    def _of(self, unit: Unit) -> Plan:
        if unit.id not in self.by_unit:
            self.by_unit[unit.id] = Plan(self._war, unit)
        return self.by_unit[unit.id]
