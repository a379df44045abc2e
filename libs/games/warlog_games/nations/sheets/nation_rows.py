"""The Nations tab."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations import limits
from warlog_games.nations.settings import SIZES, SUPPLIES, Size, tenths
from warlog_games.nations.sheets import values
from warlog_games.nations.sheets.columns import heading_of, words
from warlog_games.nations.sheets.findings import Cell, Findings
from warlog_games.nations.sheets.tables import Row, Sheet
from warlog_games.nations.sheets.values import Names
from warlog_games.nations.state import Nation, State

RATINGS = ("navy", "air_force", "armor", "guns", "training", "experience")
_USUAL_SCALE = 10
_SIZES: Mapping[str, Size] = {
    **{words(size): size for size in SIZES},
    "tiny": "small",
    "average": "medium",
    "ok": "medium",
    "big": "large",
    "larger": "large",
    "very large": "huge",
    "chugag": "huge",
}


def usual_nation(name: str, seat: int) -> Nation:
    return Nation(
        *(name, seat, "medium", None),
        stability_tenths=700,
        eco=20,
        food=10,
        fuel=10,
        ammo=10,
        income={},
        ships=10,
        planes=10,
        navy=3,
        air_force=3,
        armor=3,
        guns=3,
        training=3,
        experience=3,
        press_freedom=50,
    )


def named_rows(sheet: Sheet, tab: str, names: Names) -> Iterator[tuple[str, Row]]:
    """Each row under the spelling that its name already has, if any. No table has a name twice."""
    for table in sheet.tables.get(tab, ()):
        typed = [(row.get("name", values.text, ""), row) for row in table]
        # A spelling that some row has exactly is not also given to a row that is merely like it.
        exact = {names.find(name, loosely=False) for name, _ in typed}
        known = [(name, names.find(name, loosely=False), names.find(name)) for name, _ in typed]
        seen: dict[str, Cell] = {}
        for (name, same, similar), (_, row) in zip(known, typed, strict=True):
            name = same or (similar if similar and similar not in exact else name)
            if first := seen.get(name.casefold()):
                message = f"{quoted(name)} already has a row, at {first.address}."
                row.findings.error("repeated_name", message, row.cells["name"])
            elif name:
                seen[name.casefold()] = row.cells["name"]
                names.add(name)
                yield name, row


def read_nations(sheet: Sheet, state: State, findings: Findings) -> list[tuple[Nation, Row]]:
    nations = {nation.name: nation for nation in state.nations}
    names, read = Names("nation", nations), []
    for name, row in named_rows(sheet, "nations", names):
        if name not in nations:
            findings.limit(len(nations) + 1, limits.NATIONS, "nations", row.cells["name"])
            seat = max((nation.seat for nation in state.nations), default=0) + 1
            nations[name] = usual_nation(name, seat)
            state.nations.append(nations[name])
            _warn_of_gaps(name, row)
        _read_figures(nations[name], row)
        read.append((nations[name], row))
    for nation, row in read:
        if "overlord" in row.cells:
            nation.overlord = row.get("overlord", names.one, "") or None
            if nation.overlord == nation.name:
                message = f"{quoted(nation.name)} cannot be its own puppet."
                findings.error("own_puppet", message, row.cells["overlord"])
    for column in ("allies", "far_from"):
        old = {name: getattr(nation, column) for name, nation in nations.items()}
        rows = [(nation.name, row) for nation, row in read]
        for name, linked in mutual(old, rows, column, names).items():
            setattr(nations[name], column, sorted(linked))
    return read


def mutual(
    old: Mapping[str, Sequence[str]], rows: Sequence[tuple[str, Row]], column: str, names: Names
) -> dict[str, set[str]]:
    """A link holds both ways if either row lists it, or if it held and neither row says."""
    none: list[str] = []
    listed = {at: row.get(column, names.several, none) for at, row in rows if column in row.cells}
    pairs = [(name, other) for name, others in listed.items() for other in others]
    pairs += [(a, b) for a in old if a not in listed for b in old[a] if b not in listed]
    links: dict[str, set[str]] = {name: set() for name in old}
    for one, other in pairs:
        if one != other:
            links[one].add(other)
            links[other].add(one)
    return links


def _warn_of_gaps(name: str, row: Row) -> None:
    """A blank among the figures may be meant as a zero."""
    for column in ("size", "stability", *SUPPLIES, "ships", "planes", *RATINGS):
        if column in row.cells and values.is_blank(row.cells[column]):
            message = (
                f"{quoted(name)} has no {heading_of('nations', column)}, so it gets the default."
            )
            row.findings.warn("blank_cell", message, row.cells[column])


def _read_figures(nation: Nation, row: Row) -> None:
    nation.size = row.get("size", lambda cell: values.choice(cell, _SIZES), nation.size)
    stability = partial(_stability, findings=row.findings)
    nation.stability_tenths = row.get("stability", stability, nation.stability_tenths)
    nation.press_freedom = row.get("press_freedom", _press_freedom, nation.press_freedom)
    for column in (*SUPPLIES, "ships", "planes", *RATINGS):
        read = partial(_rating, findings=row.findings) if column in RATINGS else values.whole
        setattr(nation, column, row.get(column, read, getattr(nation, column)))
    for supply in SUPPLIES:
        if (income := row.get(f"{supply}_income", values.whole, None)) is not None:
            nation.income[supply] = income


def _stability(cell: Cell, findings: Findings) -> int:
    """Rounded down, so that 44.96 is still too little for a war."""
    percent = values.percent(cell)
    if tenths(percent) != percent * 10:
        message = f"Stability is kept in tenths, so {percent} is read as {tenths(percent) / 10}."
        findings.warn("rounded", message, cell)
    if 0 < percent <= _USUAL_SCALE and "%" not in cell.text:
        findings.warn("odd_scale", f"Stability is out of 100, so this is {percent}%.", cell)
    return tenths(percent)


def _rating(cell: Cell, findings: Findings) -> int:
    if (rating := values.rating(cell)) > _USUAL_SCALE:
        message = f'{rating} is read as a rating. If it is a count, map it to "Ships" or "Planes".'
        findings.warn("odd_scale", message, cell)
    return rating


def _press_freedom(cell: Cell) -> int:
    return round(values.percent(cell))
