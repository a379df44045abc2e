"""What will run out, and when, if nothing changes but the date."""

from collections.abc import Iterator
from typing import Literal

from warlog_engine import Record
from warlog_games.nations import day, recruiting
from warlog_games.nations.events import Booked, Event, SupplyChanged, UnitRemoved
from warlog_games.nations.game import Game
from warlog_games.nations.modifiers import lacks_ammo
from warlog_games.nations.settings import Supply

HORIZON_DAYS = 30

_What = Supply | Literal["stability", "unit"]


class Shortage(Record):
    nation: str
    what: _What
    day: int
    message: str


def shortages(game: Game, only: str | None = None) -> list[Shortage]:
    """Plays the bookkeeping of the coming days on a copy, with no orders and no battles."""
    future = game.copy()
    nations = [each for each in future.state.nations if only in (None, each.name)]
    found: dict[tuple[str, _What], Shortage] = {}

    def note(nation: str, what: _What, message: str) -> None:
        if only in (None, nation):
            found.setdefault((nation, what), Shortage(nation, what, future.day, message))

    for present in _present_shortages(future):
        note(*present)
    stable = [nation.name for nation in nations if future.is_stable(nation.name)]
    for _ in range(HORIZON_DAYS):
        future.events.clear()
        for nation in nations:
            recruiting.muster_the_rest(future, nation)
        recruiting.field_recruits(future)
        day.keep_armies(future, nations)
        day.wear_down(future)
        for event in future.events:
            if shortage := _shortage_in(event, future.day):
                note(*shortage)
        for name in [name for name in stable if not future.is_stable(name)]:
            least = game.settings.war_stability
            note(name, "stability", f"Stability falls below {least} on day {future.day}.")
        future.state.day += 1
    return list(found.values())


def _present_shortages(game: Game) -> Iterator[tuple[str, _What, str]]:
    for unit in game.state.units:
        for supply in sorted(unit.short_since):
            yield unit.nation, supply, f"Unit {unit.id} is already short of {_word(supply)}."
        if lacks_ammo(game, unit):
            yield unit.nation, "ammo", f"Unit {unit.id} has too little ammo to attack."


def _shortage_in(event: Event, on_day: int) -> tuple[str, _What, str] | None:
    match event:
        case SupplyChanged(nation, unit, _, supply, short=True):
            return nation, supply, f"On day {on_day}, unit {unit} goes without {_word(supply)}."
        case Booked(nation, "eco", beyond_limit=unpaid) if unpaid < 0:
            return nation, "eco", f"ECO runs out on day {on_day}."
        case UnitRemoved(nation, unit, _, cause):
            want = "food" if cause == "no_food" else "money"
            return nation, "unit", f"On day {on_day}, unit {unit} dies for want of {want}."
    return None


def _word(supply: Supply) -> str:
    return "money" if supply == "eco" else supply
