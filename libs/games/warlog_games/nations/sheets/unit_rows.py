"""The Units and Unit types tabs."""

from collections.abc import Mapping
from functools import partial

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations import forces, limits
from warlog_games.nations.game import Game
from warlog_games.nations.invasions import crossing_days
from warlog_games.nations.settings import UnitType
from warlog_games.nations.sheets import values
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.nation_rows import named_rows
from warlog_games.nations.sheets.province_rows import read_days
from warlog_games.nations.sheets.tables import Row, Sheet
from warlog_games.nations.sheets.values import Names
from warlog_games.nations.state import Transport, Unit, Voyage

_TRANSPORTS: Mapping[str, Transport] = {"sea": "sea", "air": "air"}
_OTHER_NAMES = {
    "mechanized": ("mechanized infantry", "mechanised", "mechanised infantry", "mech"),
    "tank": ("normal tank", "tanks (normal)"),
    "shock_troops": ("shock",),
}
_count = partial(values.whole, most=100_000)


def read_unit_types(sheet: Sheet, game: Game, findings: Findings) -> None:
    for name, row in named_rows(sheet, "unit_types", _type_names(game)):
        old = game.unit_types.get(name, UnitType())
        new = UnitType(
            row.get("moves", partial(values.whole, most=limits.MOVES), old.moves),
            row.get("bp", partial(values.whole, most=100), old.bp),
            row.get("eco_when_killed", _count, old.eco_when_killed),
            row.get("eco", values.ration, old.eco),
            row.get("food", values.ration, old.food),
            row.get("fuel", values.ration, old.fuel),
            row.get("ammo_per_attack", _count, old.ammo_per_attack),
            row.get("recruit_days", read_days, old.recruit_days) or None,
        )
        if new != game.unit_types.get(name):
            game.state.unit_types[name] = game.unit_types[name] = new
            findings.limit(len(game.unit_types), limits.UNIT_TYPES, "unit types", row.cells["name"])


class UnitReader:
    """For each nation that the tab names, it lists the whole army."""

    def __init__(self, game: Game, findings: Findings) -> None:
        self._game, self._findings = game, findings
        self._nations = Names("nation", game.nations)
        self._provinces = Names("province", game.provinces)
        self._types = _type_names(game)
        self._unmatched = {unit.id: unit for unit in game.state.units}
        self._listed: dict[str, list[Unit]] = {}

    def read(self, sheet: Sheet) -> None:
        state = self._game.state
        rows = [(row.get("id", values.whole, 0), row) for row in sheet.rows("units")]
        # Rows that name their unit go first, before another row can be matched to it.
        for number, row in sorted(rows, key=lambda each: each[0] not in self._unmatched):
            self._read_row(row, number)
        kept = [unit for unit in self._unmatched.values() if unit.nation not in self._listed]
        state.units = kept + [unit for units in self._listed.values() for unit in units]
        forces.sort_by_age(state.units)

    def _read_row(self, row: Row, number: int) -> None:
        nation, kind = (
            row.get("nation", self._nations.one, ""),
            row.get("type", self._types.one, ""),
        )
        count = row.get("count", partial(values.whole, most=limits.UNITS_OF_A_NATION), 1)
        if not (nation and kind):
            return
        army, cell = self._listed.setdefault(nation, []), row.cells["nation"]
        home = forces.home_of(self._game, nation)
        if not (place := row.get("province", self._provinces.one, home)):
            self._findings.error("no_home", f"{quoted(nation)} has no land for this unit.", cell)
            return
        for _ in range(count):
            unit = self._match(number, nation, kind, place)
            self._station(unit, place, row)
            army.append(unit)
        self._findings.limit(len(army), limits.UNITS_OF_A_NATION, "units of one nation", cell)
        self._findings.limit(sum(map(len, self._listed.values())), limits.UNITS, "units", cell)

    def _match(self, number: int, nation: str, kind: str, place: str) -> Unit:
        if number not in self._unmatched:
            alike = (
                unit.id
                for unit in self._unmatched.values()
                if (unit.nation, unit.type, unit.province) == (nation, kind, place)
            )
            number = next(alike, 0)
        if unit := self._unmatched.pop(number, None):
            unit.nation, unit.type = nation, kind
            return unit
        return Unit(forces.next_id(self._game), nation, kind, place, self._game.day - 1)

    def _station(self, unit: Unit, place: str, row: Row) -> None:
        game = self._game
        if "army" in row.cells:
            unit.army = row.get("army", values.text, "") or None
        if (age := row.get("days_in_field", read_days, None)) is not None:
            unit.fielded_day = game.day - 1 - age
        by = row.get("crossing", lambda cell: values.choice(cell, _TRANSPORTS), None)
        if by is None:
            unit.province, unit.voyage = place, None
            if not game.are_friends(unit.nation, game.provinces[place].controller):
                message = (
                    f"Neither {quoted(unit.nation)} nor a friend controls {quoted(place)}. "
                    'Change its "Controller", or give the unit a "Crossing".'
                )
                self._findings.error("not_held", message, row.cells["province"])
            return
        days, old = crossing_days(game, unit.nation, place), unit.voyage
        to_go = max(0, old.arrives_day - game.day) if old else days
        wanted = row.get("days_to_go", read_days, to_go)
        if not old or (old.by, old.beach, to_go) != (by, place, wanted):
            arrives_day = game.day + wanted
            unit.province, unit.voyage = None, Voyage(by, place, arrives_day - days, arrives_day)


def _type_names(game: Game) -> Names:
    names = Names("unit type", game.unit_types)
    for name in game.unit_types:
        for spelling in (f"{name}s", name.removesuffix("s"), *_OTHER_NAMES.get(name, ())):
            names.add(name, spelling.replace("_", " "))
    return names
