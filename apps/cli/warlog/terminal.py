"""Printing. Users' text stays text: it carries no markup and no control characters."""

import sys
from collections.abc import Sequence

import msgspec
from rich import box
from rich.cells import cell_len
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from warlog_engine import Fault, Standing

_CELL_MARGIN = 3

console = Console(highlight=False, markup=False, emoji=False)


class CommandError(Exception):
    """Ends the command with a message, and no traceback."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def plain(text: str) -> str:
    return "".join(
        char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text
    )


def say(text: str) -> None:
    console.print(plain(text), soft_wrap=True)


def complain(text: str) -> None:
    print(f"warlog: {plain(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def fault_line(fault: Fault) -> str:
    places = (fault.field, f"line {fault.line}" if fault.line else None)
    place = ", ".join(filter(None, places))
    return f"{place}: {fault.message}" if place else fault.message


def standings_table(standings: Sequence[Standing], title: str) -> Group:
    """Figures that do not fit the screen go on in a further table."""
    seats = ["seat", *(str(row.seat) for row in standings)]
    ranks = ["rank", *(str(row.rank) for row in standings)]
    parts = [[ranks, seats, ["result", *map(_result, standings)]]]
    for name in dict.fromkeys(name for row in standings for name in row.figures):
        column = [name, *(str(row.figures.get(name, "")) for row in standings)]
        if _width([*parts[-1], column]) > console.width:
            parts.append([seats])
        parts[-1].append(column)
    return Group(_table(parts[0], title), *(_table(part) for part in parts[1:]))


def _width(columns: Sequence[Sequence[str]]) -> int:
    return 1 + sum(max(map(cell_len, column)) + _CELL_MARGIN for column in columns)


def _table(columns: Sequence[Sequence[str]], title: str = "") -> Table:
    table = Table(title=Text(title), title_justify="left", box=box.SIMPLE_HEAD)
    headings, *rows = zip(*columns, strict=True)
    for heading in headings:
        table.add_column(Text(plain(heading)), justify="left" if heading == "result" else "right")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    return table


def _result(row: Standing) -> str:
    return row.result if row.status in ("playing", row.result) else f"{row.result} ({row.status})"
