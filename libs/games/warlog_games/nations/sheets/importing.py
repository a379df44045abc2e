"""A later sheet, compared with the running game."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from warlog_engine import ImportReading, validated
from warlog_events.record import encode
from warlog_games.nations import forces, limits
from warlog_games.nations.decisions import Revise
from warlog_games.nations.game import Game
from warlog_games.nations.revising import basis_of, revise
from warlog_games.nations.sheets import values
from warlog_games.nations.sheets.columns import SheetOptions, heading_of
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.merging import merge_the_rest
from warlog_games.nations.sheets.nation_rows import read_nations
from warlog_games.nations.sheets.rows import Values, rows_of, shown
from warlog_games.nations.sheets.tables import Sheet, read_tables
from warlog_games.nations.state import State

T = TypeVar("T")

_CODE = "invalid_import"
_TELLING_VALUES = 3


def read_import(
    game: Game, data: bytes, companion: bytes | None, typed_options: Mapping[str, Any]
) -> ImportReading:
    options, findings, sheet = (
        validated(SheetOptions, typed_options, _CODE),
        Findings(_CODE),
        Sheet(),
    )
    for file in (data,) if companion is None else (data, companion):
        read_tables(file, options, findings, sheet)
    for row in sheet.rows("world"):
        if (day := row.get("day", values.whole, game.day)) != game.day:
            message = (
                f"The sheet is of day {day}, and would undo what happened up to day {game.day}."
            )
            findings.warn("other_day", message, row.cells["day"])
    wanted = game.copy()
    nation_rows = read_nations(sheet, wanted.state, findings)
    findings.stop_if_wrong()
    merge_the_rest(sheet, wanted, nation_rows, {}, findings)

    revision = _revision(game.state, wanted.state)
    # The preview comes from the ruling's own work, so it shows the knock-on changes too.
    revised = game.copy()
    revise(revised, revision, "")
    forces.send_strays_home(revised)
    changes = tuple(_changes(game, revised))
    decision = replace(revision, changes=changes)
    if len(encode(decision)) > limits.REVISION_BYTES:
        findings.stop("too_large", "This changes too much for one ruling. Import it in parts.")
    return ImportReading(decision, changes, findings.warnings)


def _revision(old: State, new: State) -> Revise:
    kept = {unit.id for unit in new.units}
    return Revise(
        basis_of(old),
        nations=_differing(old.nations, new.nations, "name"),
        provinces=_differing(old.provinces, new.provinces, "name"),
        units=_differing(old.units, new.units, "id"),
        removed_units=tuple(unit.id for unit in old.units if unit.id not in kept),
        wars=_differing(old.wars, new.wars, "id"),
        territories=_differing(old.territories, new.territories, "occupier", "nation"),
        unit_types={n: each for n, each in new.unit_types.items() if old.unit_types.get(n) != each},
    )


def _differing(old: Sequence[T], new: Sequence[T], *key_fields: str) -> tuple[T, ...]:
    key = attrgetter(*key_fields)
    before = {key(record): record for record in old}
    return tuple(record for record in new if before.get(key(record)) != record)


def _changes(old: Game, new: Game) -> Iterator[str]:
    earlier = rows_of(old)
    for tab, rows in rows_of(new).items():
        for subject, row in rows.items():
            if (before := earlier[tab].get(subject)) is None:
                seat = f", for seat {new.nations[subject].seat}" if tab == "nations" else ""
                yield f"{subject} is new{seat}: {_gist(row)}"
                continue
            for column in [column for column in row if row[column] != before[column]]:
                was, now = shown(before[column]) or "none", shown(row[column]) or "none"
                yield f"{subject}: {heading_of(tab, column)} from {was} to {now}"
        gone = [(subject, row) for subject, row in earlier[tab].items() if subject not in rows]
        yield from (f"{subject} is gone: {_gist(row)}" for subject, row in gone)


def _gist(row: Values) -> str:
    told = [shown(value) for column, value in row.items() if column not in ("name", "id", "count")]
    return ", ".join([value for value in told if value][:_TELLING_VALUES])
