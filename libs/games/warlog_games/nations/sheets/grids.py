"""From a file's bytes to rows of text, whatever saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from warlog_engine import RefusalError
from warlog_games.conquest.maps.plain_text import plain
from warlog_games.nations import limits
from warlog_games.nations.sheets.findings import Cell, Findings

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_MOST_PARTS = 2_000
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_FORMULA = re.compile(rb"[<:]f[ >/]")


class Grid(NamedTuple):
    tab: str
    rows: list[list[Cell]]
    is_text: bool


def text_grid(text: str, score: Callable[[Sequence[str]], int], findings: Findings) -> Grid:
    """The delimiter is the one under which some row makes the best header."""
    delimiter = max(_DELIMITERS, key=lambda each: _best_score(text, each, score))
    mark = "," if delimiter == ";" else "."
    rows = []
    for number, row in enumerate(_parted(text, delimiter, findings), start=1):
        line = [Cell(_tidy(v), _address("", n, number), number, mark) for n, v in enumerate(row)]
        _check_quotes(row, line, delimiter, findings)
        rows.append(line)
    return Grid("", rows, is_text=True)


def workbook_grids(data: bytes, findings: Findings) -> list[Grid]:
    try:
        tabs = _raw_tabs(data, findings)
        # Counted before any is parsed, which takes a hundred times as long.
        findings.limit(sum(tab.count(b"<c ") for tab in tabs), limits.CELLS, "cells")
        has_formulas = any(_FORMULA.search(tab) for tab in tabs)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it skips, such as data validation.
            warnings.simplefilter("ignore")
            return list(_worksheets(data, has_formulas, findings))
    except RefusalError:
        raise
    except Exception:
        # A damaged workbook makes openpyxl raise nearly anything.
        findings.stop("bad_workbook", "The workbook is damaged. Save it again as .xlsx or CSV.")


def transposed(grid: Grid) -> Grid:
    rows = [row for row in grid.rows if sum(bool(cell.text) for cell in row) > 1]
    columns = zip_longest(*rows[: limits.COLUMNS], fillvalue=Cell("", ""))
    return Grid(grid.tab, [list(column) for column in columns], is_text=False)


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _parted(text: str, delimiter: str, findings: Findings) -> list[list[str]]:
    rows: list[list[str]] = []
    cells = 0
    try:
        for row in _reader(text, delimiter):
            rows.append(row)
            cells += len(row)
            _check_size(findings, len(rows), len(row), cells)
    except csv.Error:
        message = "A cell is too long. Is a quotation mark left open?"
        findings.stop("bad_quotes", message, Cell("", "", len(rows) + 1))
    return rows


def _best_score(
    text: str, delimiter: str, score: Callable[[Sequence[str]], int]
) -> tuple[int, int]:
    rows = list(islice(_reader(text[:_SAMPLE_CHARACTERS], delimiter), limits.ROWS_ABOVE_A_HEADER))
    best = max((score(row[: limits.COLUMNS]) for row in rows), default=0)
    return best, sum(len(row) > 1 for row in rows)


def _check_quotes(row: list[str], cells: list[Cell], delimiter: str, findings: Findings) -> None:
    """A quotation mark that is left open swallows the rows below it."""
    for value, cell in zip(row, cells, strict=True):
        later_lines = value.split("\n")[1:]
        if any(line.count(delimiter) >= max(2, len(row) - 1) for line in later_lines):
            findings.stop("bad_quotes", "A quotation mark is left open.", cell)


def _raw_tabs(data: bytes, findings: Findings) -> list[bytes]:
    findings.limit(data.count(b"PK\x01\x02"), _MOST_PARTS, "parts in the workbook")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(re.fullmatch(r"xl/.*\.xml", part.filename) for part in parts):
            message = "This is not an .xlsx workbook. Save it as .xlsx or CSV."
            findings.stop("unknown_format", message)
        if any(part.compress_type not in _BOUNDED_METHODS for part in parts):
            raise zipfile.BadZipFile
        size = sum(part.file_size for part in parts)
        findings.limit(size, limits.UNZIPPED_BYTES, "bytes in the workbook once unzipped")
        tabs = []
        for part in parts:
            # A part may hold more than it declares, and an unbounded read would unpack it all.
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            if part.filename.startswith("xl/worksheets/"):
                tabs.append(content)
    return tabs


def _worksheets(data: bytes, has_formulas: bool, findings: Findings) -> Iterator[Grid]:
    # Imported here, since every command loads the game types and few read a workbook.
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    # Only the formulas tell an empty cell from one whose result was never saved.
    formulas = values
    if has_formulas:
        formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    findings.limit(len(values.worksheets), limits.TABS, "tabs")
    cells = 0
    sheet: Any
    twin: Any
    for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            findings.warn("hidden_tab", f'The hidden tab "{plain(sheet.title)}" is not read.')
            continue
        # Some programs state a wrong size for their tabs.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        tab, rows = plain(sheet.title), []
        both = zip(sheet.rows, twin.rows, strict=True)
        for number, (row, written) in enumerate(
            both if has_formulas else ((row, row) for row in sheet.rows), start=1
        ):
            pairs = list(zip(row, written, strict=True))
            cells += len(pairs)
            while pairs and pairs[-1][1].value is None:
                pairs.pop()
            _check_size(findings, number, len(pairs), cells)
            rows.append([_cell(*pair, _address(tab, n, number)) for n, pair in enumerate(pairs)])
        yield Grid(tab, rows, is_text=False)


def _cell(cell: Any, written: Any, address: str) -> Cell:
    value = cell.value
    if value is None:
        if written.data_type == "f" and cell.data_type != "str":
            trouble = "This formula has no saved result. Open the workbook and save it again."
            return Cell("=", address, trouble=trouble)
        return Cell("", address)
    if cell.data_type == "e":
        return Cell(str(value), address, trouble=f"The formula gives the error {value}.")
    if cell.is_date:
        trouble = "The spreadsheet has turned this into a date. Format it as text and retype it."
        return Cell(str(value), address, trouble=trouble)
    if isinstance(value, bool):
        return Cell("yes" if value else "no", address)
    if isinstance(value, int | float):
        style = cell.number_format or ""
        is_percent = "%" in style and '"%"' not in style and "\\%" not in style
        number = Decimal(f"{value:.14g}") * (100 if is_percent else 1)
        # A fourth decimal keeps 1.234 from being read as a thousand and more.
        text = f"{number.normalize():f}"
        padding = "0" if len(text.partition(".")[2]) == 3 else ""
        return Cell(text + padding + "%" * is_percent, address)
    return Cell(_tidy(str(value)), address)


def _check_size(findings: Findings, rows: int, columns: int, cells: int) -> None:
    findings.limit(rows, limits.ROWS, "rows in a tab")
    findings.limit(columns, limits.COLUMNS, f"columns in row {rows}")
    findings.limit(cells, limits.CELLS, "cells")


def _tidy(text: str) -> str:
    """Line breaks stay, since they may part the names of a list."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return "\n".join(filter(None, map(plain, text.replace("\u200b", "").split("\n"))))


def _address(tab: str, column: int, row: int) -> str:
    first, second = divmod(column, 26)
    letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)
    return f"{tab}!{letters}{row}" if tab else f"{letters}{row}"
