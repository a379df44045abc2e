"""Income, and what units eat, burn and cost."""

import math
from collections import Counter
from fractions import Fraction

from warlog_games.nations import forces
from warlog_games.nations.events import Cause, Detail, SupplyChanged
from warlog_games.nations.game import Game
from warlog_games.nations.settings import SUPPLIES, Supply, UnitType
from warlog_games.nations.state import Nation, Unit


def usual_income(game: Game, nation: Nation, supply: Supply) -> int:
    """Enough for the units that it has, and for the dearest that it may yet choose."""
    types = [game.unit_types[unit.type] for unit in game.units_of(nation.name)]
    choices = list(game.unit_types.values()) if nation.musters else []
    if supply == "ammo":
        return max([1, *(each.ammo_per_attack for each in types + choices)])
    dearest = max((_daily_need(game, each, supply) for each in choices), default=0)
    need = sum(_daily_need(game, each, supply) for each in types) + nation.musters * dearest
    return max(1, math.ceil(need))


def collect_income(game: Game, nation: Nation) -> None:
    for supply in SUPPLIES if nation.capital else ():
        if supply != "ammo" or game.settings.ammo:
            game.book(nation.name, supply, nation.income[supply], "income")


def serve_units(game: Game, nation: Nation) -> None:
    """Oldest first. A unit that goes without tries again each day, and owes no arrears."""
    units, rules = game.units_of(nation.name), game.settings.supply
    purse = _Purse(nation, rules.units_per_eco)
    is_payday = game.day % rules.upkeep_every_days == 0
    for unit in units:
        rations, age = game.unit_types[unit.type].rations(), game.day - unit.fielded_day
        for supply in SUPPLIES:
            is_short = supply in unit.short_since
            if ration := rations.get(supply):
                if is_short or (age > 0 and age % ration.every_days == 0):
                    _note(game, unit, supply, purse.pay(unit, supply, ration.amount, "supply"))
            elif supply == "eco" and (is_short or is_payday):
                _note(game, unit, supply, purse.pay_upkeep(unit))
            elif is_short:
                # Its type was changed, and no longer needs this.
                _note(game, unit, supply, is_served=True)
    purse.book(game)
    for unit in units:
        if game.day - unit.short_since.get("food", game.day) >= rules.days_without_food:
            forces.remove(game, unit, "no_food")
        elif game.day - unit.short_since.get("eco", game.day) >= rules.days_without_money:
            forces.remove(game, unit, "no_money")


class _Purse:
    """Gathers a day's payments into one ledger line for each stock and cause."""

    def __init__(self, nation: Nation, units_per_eco: int) -> None:
        self._nation = nation.name
        self._left = {supply: nation.stock(supply) for supply in SUPPLIES}
        self._units_per_eco = units_per_eco
        self._units_paid_for = 0
        self._paid: Counter[tuple[Supply, Cause]] = Counter()
        self._served: dict[tuple[Supply, Cause], list[int]] = {}

    def pay(self, unit: Unit, supply: Supply, amount: int, cause: Cause) -> bool:
        if self._left[supply] < amount:
            return False
        self._left[supply] -= amount
        self._paid[supply, cause] += amount
        self._served.setdefault((supply, cause), []).append(unit.id)
        return True

    def pay_upkeep(self, unit: Unit) -> bool:
        """The first unit of each pair pays for both, which rounds a half up."""
        is_paid = self.pay(unit, "eco", 0 if self._units_paid_for else 1, "upkeep")
        if is_paid:
            self._units_paid_for = (self._units_paid_for or self._units_per_eco) - 1
        return is_paid

    def book(self, game: Game) -> None:
        for (supply, cause), units in self._served.items():
            detail = Detail(units=tuple(units))
            game.book(self._nation, supply, -self._paid[supply, cause], cause, detail)


def _note(game: Game, unit: Unit, supply: Supply, is_served: bool) -> None:
    if is_served != (supply in unit.short_since):
        return
    if is_served:
        del unit.short_since[supply]
    else:
        unit.short_since[supply] = game.day
    game.events.append(SupplyChanged(unit.nation, unit.id, unit.type, supply, not is_served))


def _daily_need(game: Game, unit_type: UnitType, supply: Supply) -> Fraction:
    if ration := unit_type.rations().get(supply):
        return Fraction(ration.amount, ration.every_days)
    rules = game.settings.supply
    return Fraction(int(supply == "eco"), rules.units_per_eco * rules.upkeep_every_days)
