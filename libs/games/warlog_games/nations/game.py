"""A world while the rules work on it: look-ups, who stands with whom, and the ledger."""

from collections.abc import Mapping
from typing import TypeVar

from warlog_games.nations import limits
from warlog_games.nations.events import NO_DETAIL, Booked, Cause, Detail, Event
from warlog_games.nations.matters import Matter
from warlog_games.nations.names import unknown
from warlog_games.nations.orders import OrderError
from warlog_games.nations.settings import Settings, UnitType, tenths
from warlog_games.nations.state import FULL_STABILITY, Nation, Province, State, Stock, Unit, War

T = TypeVar("T")


class Game:
    def __init__(self, settings: Settings, state: State) -> None:
        self.settings = settings
        self.state = state
        self.events: list[Event] = []
        self.matters: list[Matter] = []
        """What this step has raised for the judges."""
        self.reindex()

    def reindex(self) -> None:
        self.nations = {nation.name: nation for nation in self.state.nations}
        self.provinces = {province.name: province for province in self.state.provinces}
        self.unit_types = dict(
            sorted({**self.settings.unit_types, **self.state.unit_types}.items())
        )

    def copy(self) -> "Game":
        return Game(self.settings, self.state.copy())

    @property
    def day(self) -> int:
        return self.state.day

    def nation(self, name: str) -> Nation:
        return _named("nation", name, self.nations)

    def province(self, name: str) -> Province:
        return _named("province", name, self.provinces)

    def unit_type(self, name: str) -> UnitType:
        return _named("unit type", name, self.unit_types)

    def war(self, number: int) -> War:
        for war in self.state.wars:
            if war.id == number:
                return war
        raise OrderError("unknown_war", f"War {number} is not being fought.")

    def own_units(self, nation: str, numbers: tuple[int, ...]) -> list[Unit]:
        units = {unit.id: unit for unit in self.units_of(nation)}
        for number in numbers:
            if number not in units:
                raise OrderError("unknown_unit", f"{nation} has no unit {number}.")
        return [units[number] for number in sorted(set(numbers))]

    def units_of(self, nation: str) -> list[Unit]:
        return [unit for unit in self.state.units if unit.nation == nation]

    def held_by(self, nation: str) -> list[Province]:
        return [province for province in self.state.provinces if province.controller == nation]

    def land_of(self, nation: str) -> list[Province]:
        return [province for province in self.state.provinces if province.homeland == nation]

    def wars_of(self, nation: str) -> list[War]:
        return [war for war in self.state.wars if war.enemies_of(nation)]

    def war_between(self, nation: str, other: str | None) -> War | None:
        return next((war for war in self.state.wars if other in war.enemies_of(nation)), None)

    def are_allied(self, nation: str, other: str) -> bool:
        one, two = self.nations[nation], self.nations[other]
        return other in one.allies or one.overlord == other or two.overlord == nation

    def are_friends(self, nation: str, other: str | None) -> bool:
        """Friends use each other's land. A nation is its own friend."""
        if nation == other:
            return True
        if other is None or self.war_between(nation, other):
            return False
        return self.are_allied(nation, other) or any(
            other in war.side_of(nation) for war in self.wars_of(nation)
        )

    def is_stable(self, nation: str) -> bool:
        return self.nations[nation].stability_tenths >= tenths(self.settings.war_stability)

    def require_stability(self, nation: str, act: str) -> None:
        if not self.is_stable(nation):
            least = self.settings.war_stability
            raise OrderError("unstable", f"With stability below {least}, {act} is null.")

    def book(
        self, nation: str, stock: Stock, amount: int, cause: Cause, detail: Detail = NO_DETAIL
    ) -> None:
        """The only way in which a stock changes, so that it always equals its ledger."""
        if not amount:
            return
        holder = self.nations[nation]
        ceiling = FULL_STABILITY if stock == "stability_tenths" else limits.AMOUNT
        balance = max(0, min(ceiling, holder.stock(stock) + amount))
        change = balance - holder.stock(stock)
        setattr(holder, stock, balance)
        self.events.append(Booked(nation, stock, change, balance, cause, detail, amount - change))


def _named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise OrderError(f"unknown_{kind.replace(' ', '_')}", unknown(kind, name, known))
    return known[name]
