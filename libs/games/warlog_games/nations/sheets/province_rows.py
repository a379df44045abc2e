"""The Provinces and Occupations tabs."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations import land, limits
from warlog_games.nations.sheets import values
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.nation_rows import mutual, named_rows
from warlog_games.nations.sheets.tables import Row, Sheet
from warlog_games.nations.sheets.values import Names
from warlog_games.nations.state import Conquest, Province, State, Status

_STATUSES: Mapping[str, Status] = {
    "core": "core",
    "occupied": "occupied",
    "colony": "colony",
    "puppet": "puppet",
    "puppet state": "puppet",
    "autonomous": "autonomous",
    "autonomous region": "autonomous",
}
read_days = partial(values.whole, most=limits.DAY)


def read_provinces(
    sheet: Sheet, state: State, regions: Mapping[str, Sequence[str]], findings: Findings
) -> None:
    provinces = {province.name: province for province in state.provinces}
    has_map = bool(provinces)
    names, on_the_map = Names("province", [*provinces, *regions]), Names("province", provinces)
    nations = Names("nation", (nation.name for nation in state.nations))
    rows = []
    # Regions go first, so that a province's own row makes an exception to its region's.
    for name, row in sorted(named_rows(sheet, "provinces", names), key=lambda r: r[0] in provinces):
        if name in regions and name not in provinces:
            for member in regions[name]:
                _read_holding(provinces[member], row, nations, state.day)
        elif has_map and name not in provinces and "neighbours" not in row.cells:
            row.get("name", on_the_map.one, "")
        else:
            findings.limit(len(provinces), limits.PROVINCES, "provinces", row.cells["name"])
            new = Province(name, None, None, "core", [], coastal=True, base=False)
            _read_holding(provinces.setdefault(name, new), row, nations, state.day)
            rows.append((name, row))
    state.provinces = list(provinces.values())
    if rows and not has_map and not any("neighbours" in row.cells for _, row in rows):
        message = 'Provinces need a column "Neighbours", or a map file beside the sheet.'
        findings.error("no_borders", message, rows[0][1].cells["name"])
    old = {name: province.neighbours for name, province in provinces.items()}
    places = {name: place for place, name in enumerate(provinces)}
    for name, linked in mutual(old, rows, "neighbours", Names("province", provinces)).items():
        findings.limit(len(linked), limits.NEIGHBOURS, f"neighbours of {name}")
        if linked != set(provinces[name].neighbours):
            provinces[name].neighbours = sorted(linked, key=places.__getitem__)


def read_occupations(sheet: Sheet, state: State) -> None:
    """A territory that the sheet gives no history is as old as its longest-held province."""
    known = {(each.occupier, each.nation) for each in state.territories}
    land.settle_territories(state)
    territories = {(each.occupier, each.nation): each for each in state.territories}
    for province in state.provinces:
        if province.conquest and province.controller:
            pair = (province.controller, province.conquest.taken_from)
            if pair not in known:
                held = state.day - province.conquest.day
                territories[pair].days_held = max(territories[pair].days_held, held)
    nations = Names("nation", (nation.name for nation in state.nations))
    for row in sheet.rows("occupations"):
        pair = (row.get("occupier", nations.one, ""), row.get("nation", nations.one, ""))
        if territory := territories.get(pair):
            territory.days_held = row.get("days_held", read_days, territory.days_held)
            territory.oppressed = row.get("oppressed", values.flag, territory.oppressed)
            territory.days_oppressed = row.get(
                "days_oppressed", read_days, territory.days_oppressed
            )
        elif all(pair):
            message = f"{quoted(pair[0])} holds no province of {quoted(pair[1])} by force."
            row.findings.warn("not_occupied", message, row.cells["occupier"])


def _read_holding(province: Province, row: Row, nations: Names, day: int) -> None:
    for column in ("coastal", "base"):
        if column in row.cells:
            setattr(province, column, row.get(column, values.flag, False))
    owner = row.get("owner", nations.one, province.owner)
    is_as_before = owner == province.owner and "controller" not in row.cells
    controller = province.controller if is_as_before else row.get("controller", nations.one, owner)
    _hand_over(province, owner or controller, controller, row, day)
    if province.conquest and (days := row.get("days_held", read_days, None)) is not None:
        province.conquest = replace(province.conquest, day=day - days)


def _hand_over(
    province: Province, owner: str | None, controller: str | None, row: Row, day: int
) -> None:
    """Who holds it decides between core and occupied, since people change one cell of the two."""
    is_unmoved = (owner, controller) == (province.owner, province.controller)
    usual: Status = province.status if is_unmoved else "core"
    status = row.get("status", lambda cell: values.choice(cell, _STATUSES), usual)
    if is_unmoved and status == province.status:
        return
    if status == "occupied" and owner == controller and province.status != "occupied":
        message = 'An occupied province needs an "Owner" and a different "Controller".'
        row.findings.error("no_occupier", message, row.cells["status"])
    if status in ("core", "occupied"):
        status = "core" if owner == controller else "occupied"
    province.owner, province.controller, province.status = owner, controller, status
    province.conquest = Conquest(day, owner) if owner and status == "occupied" else None
