"""The stats sheet as CSV, TSV or xlsx. What it writes can be read again."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from warlog_games.nations.game import Game
from warlog_games.nations.sheets.columns import TABS, heading_of
from warlog_games.nations.sheets.rows import Value, rows_of, shown
from warlog_games.nations.sheets.values import FORMULA_STARTS

_FIXED_DATE = datetime(2000, 1, 1)
"""In place of the clock's, so that one state always gives the same bytes."""
_WIDEST_COLUMN = 50


def as_text(world_name: str, game: Game, delimiter: str) -> str:
    """The tabs one below the other. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    # A spreadsheet that parts cells at another delimiter must not find a formula within one.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for _, rows in _tabs(world_name, game):
        writer.writerows([_guarded(value) for value in row] for row in rows)
        writer.writerow([])
    return "\ufeff" + text.getvalue()


def as_workbook(world_name: str, game: Game) -> bytes:
    # Imported here, since every command loads the game types and few write a workbook.
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": _FIXED_DATE})
        # The text format keeps a cell from turning into a formula when somebody edits it.
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        percent = book.add_format({"num_format": "0.0%"})
        for title, rows in _tabs(world_name, game):
            tab = book.add_worksheet(title)
            tab.freeze_panes(1, 1)
            for column, values in enumerate(zip(*rows, strict=True)):
                widest = max(len(shown(value)) for value in values)
                tab.set_column(column, column, min(widest + 2, _WIDEST_COLUMN))
                for row, value in enumerate(values):
                    if isinstance(value, Decimal):
                        tab.write_number(row, column, value / 100, percent)
                    elif isinstance(value, int):
                        tab.write_number(row, column, value)
                    elif value:
                        tab.write_string(
                            row, column, _apostrophe_kept(value), text if row else bold
                        )
    return file.getvalue()


def _tabs(world_name: str, game: Game) -> Iterator[tuple[str, list[list[Value]]]]:
    tabs = rows_of(game)
    tabs["world"] = {world_name: {"name": world_name, "day": game.day}}
    for name, rows in tabs.items():
        columns = TABS[name].columns
        header: list[Value] = [heading_of(name, column) for column in columns]
        body = [[row[column] for column in columns] for row in rows.values()]
        yield TABS[name].title, [header, *body]


def _guarded(value: Value) -> str | int:
    if isinstance(value, int):
        return value
    return "'" + shown(value) if shown(value).startswith(FORMULA_STARTS) else shown(value)


def _apostrophe_kept(value: str) -> str:
    """Reading takes a guarding apostrophe off, so a name that starts like one needs another."""
    return "'" + value if value[:1] == "'" and value[1:].startswith(FORMULA_STARTS) else value
