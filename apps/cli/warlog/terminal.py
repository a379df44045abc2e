"""Printing. Users' text stays text: it carries no markup and no control characters."""

import sys
from collections.abc import Iterable, Sequence

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from warlog_engine import Fault, Standing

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


def standings_table(standings: Sequence[Standing], title: str) -> Table:
    figures = list(dict.fromkeys(name for row in standings for name in row.figures))
    table = Table(title=Text(title), title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("rank", "seat", "result", *figures):
        table.add_column(Text(heading), justify="left" if heading == "result" else "right")
    for row in standings:
        shown: Iterable[object] = (row.figures.get(name, "") for name in figures)
        table.add_row(
            *(Text(plain(str(cell))) for cell in (row.rank, row.seat, _result(row), *shown))
        )
    return table


def _result(row: Standing) -> str:
    return row.result if row.status in ("playing", row.result) else f"{row.result} ({row.status})"
