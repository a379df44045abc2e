"""Finding the tables in a file: by their headers, wherever those stand."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from warlog_events.text import read_text
from warlog_games.conquest.maps.plain_text import plain, quoted
from warlog_games.nations import limits
from warlog_games.nations.sheets import grids
from warlog_games.nations.sheets.columns import TABS, SheetOptions, heading_of, words
from warlog_games.nations.sheets.findings import Cell, CellError, Findings
from warlog_games.nations.sheets.headers import TITLES, Headers
from warlog_games.nations.sheets.values import is_blank

T = TypeVar("T")

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_SUMS = {"total", "totals", "grand total", "sum", "average", "mean"}
_OFTEN_BLANK = {"name", "allies", "far_from", "overlord", "controller", "coastal", "base"}
"""In a table of only these columns, a name with nothing beside it is a row like any other."""
_UNTOUCHED = {"0", "false", "no"}
NO_HEADER = (
    'No row near the top has the headings of a stats sheet, such as "Nation" and "Stability". '
    "Rename your columns, or map them with the option `columns`."
)


@dataclass
class Row:
    cells: dict[str, Cell]
    findings: Findings

    def get(self, column: str, read: Callable[[Cell], T], default: T) -> T:
        """The default stands in for a cell that is missing or blank. A bad one is noted."""
        cell = self.cells.get(column)
        if cell is not None and not is_blank(cell):
            with self.findings.going_on():
                if cell.trouble:
                    raise CellError(cell, "bad_cell", cell.trouble)
                return read(cell)
        return default


@dataclass
class Sheet:
    tables: dict[str, list[list[Row]]] = field(default_factory=dict)
    """A kind of table may come several times, each with other rows or other columns."""

    def rows(self, tab: str) -> list[Row]:
        return [row for table in self.tables.get(tab, ()) for row in table]

    def add(self, tab: str, rows: list[Row]) -> None:
        self.tables.setdefault(tab, []).append(rows)


def read_tables(data: bytes, options: SheetOptions, findings: Findings, sheet: Sheet) -> None:
    findings.limit(len(data), limits.SHEET_BYTES, "bytes in the sheet")
    if data.startswith(_OLD_EXCEL_MARK):
        message = "This is an old .xls file, or has a password. Save it as plain .xlsx or CSV."
        findings.stop("unknown_format", message)
    reader = _Reader(options, findings, sheet)
    if data.startswith(_ZIP_MARK):
        found = [reader.read(grid) for grid in grids.workbook_grids(data, findings)]
    elif _is_json(text := read_text(data)):
        found = [reader.read_json(text)]
    else:
        found = [reader.read(grids.text_grid(text, reader.headers.score, findings))]
    if not any(found):
        findings.stop("unknown_format", NO_HEADER if data.strip() else "The file is empty.")


def looks_like_a_sheet(data: bytes, options: SheetOptions) -> bool:
    if data.startswith((_ZIP_MARK, _OLD_EXCEL_MARK)):
        return b"xl/" in data or data.startswith(_OLD_EXCEL_MARK)
    text = read_text(data[: limits.SHEET_BYTES])
    if _is_json(text):
        return bool(re.search(r'(?i)"(nations|provinces)"\s*:\s*\[|"stability"\s*:', text))
    headers = Headers(options, Findings("invalid_map"))
    rows = [re.split(r"[,;\t|]", line)[: limits.COLUMNS] for line in text[:50_000].split("\n")[:50]]
    first_cells = [row[0] for row in rows]
    return any(headers.score(row) > 1 for row in (*rows, first_cells))


def _is_json(text: str) -> bool:
    return re.match(r'\s*(\{\s*["}]|\[\s*\{)', text) is not None


class _Reader:
    def __init__(self, options: SheetOptions, findings: Findings, sheet: Sheet) -> None:
        self.headers, self._findings, self._sheet = Headers(options, findings), findings, sheet

    def read(self, grid: grids.Grid) -> bool:
        """A lone known heading makes a header only where nothing better is found."""
        for is_across, least in ((False, 2), (True, 2), (False, 1)):
            candidate = grids.transposed(grid) if is_across else grid
            if tables := list(self._split(candidate, least)):
                for tab, header, rows in tables:
                    self._add(tab, header, rows, candidate.is_text)
                return True
        if grid.tab and any(grid.rows):
            self._findings.warn("unknown_tab", f"The tab {quoted(grid.tab)} is not read.")
        return False

    def read_json(self, text: str) -> bool:
        try:
            document = msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            self._findings.stop("malformed", f"This is not valid JSON: {error}.")
        lists = document if isinstance(document, dict) else {"nations": document}
        about = {"name": lists.get("name"), "day": lists.get("day")}
        for key, entries in {"world": [about] * any(about.values()), **lists}.items():
            if tab := TITLES.get(words(key)):
                self._sheet.add(tab, list(self._json_rows(tab, entries)))
            elif key not in about:
                self._findings.warn("unknown_tab", f"{quoted(key)} is not read.")
        return any(self._sheet.rows(tab) for tab in TABS)

    def _json_rows(self, tab: str, entries: Any) -> Iterator[Row]:
        if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
            self._findings.stop("malformed", "This must be a list of objects.", Cell("", tab))
        self._findings.limit(len(entries), limits.ROWS, f"entries in {tab}")
        for number, entry in enumerate(entries):
            self._findings.limit(len(entry), limits.COLUMNS, "fields in an entry")
            cells = [Cell(_as_text(v), f"{tab}.{number}.{plain(k[:40])}") for k, v in entry.items()]
            header = [cell._replace(text=key) for key, cell in zip(entry, cells, strict=True)]
            row = Row(
                {c: cells[at] for c, at in self.headers.places(tab, header).items()}, self._findings
            )
            if tab == "world" or self._has_keys(tab, row, Cell("", f"{tab}.{number}")):
                yield row

    def _split(
        self, grid: grids.Grid, least: int
    ) -> Iterator[tuple[str, list[Cell], list[list[Cell]]]]:
        table: tuple[str, list[Cell], list[list[Cell]]] | None = None
        for number, row in enumerate(grid.rows):
            if table is None and number >= limits.ROWS_ABOVE_A_HEADER:
                return
            score, tab = self.headers.kind([cell.text for cell in row], grid.tab)
            if score >= least:
                if table:
                    yield table
                above = _headings_above(row, grid.rows[number - 1]) if number and not table else []
                table = (tab, self.headers.joined(tab, above, row), [])
            elif table and not all(map(is_blank, row)):
                table[2].append(row)
        if table:
            yield table

    def _add(self, tab: str, header: list[Cell], lines: list[list[Cell]], is_text: bool) -> None:
        if lines and self.headers.goes_on(tab, header, lines[0]):
            header = self.headers.joined(tab, header, lines.pop(0))
        places, rows = self.headers.places(tab, header), []
        lines = [line for line in lines if words(_lone(line)) not in TITLES]
        is_lone_a_note = any(not _lone(line) for line in lines) and not (
            len(places) > 1 and set(places) <= _OFTEN_BLANK
        )
        for line in lines:
            first = next(cell for cell in line if not is_blank(cell))
            beyond = [cell for cell in line[len(header) :] if cell.text]
            is_labelled = words(first.text) in _SUMS or first.text.endswith(":")
            if is_labelled or (is_lone_a_note and _lone(line)):
                message = f"The row {quoted(first.text)} is taken for a note, and is not read."
                self._findings.warn("skipped_row", message, first)
            elif is_text and beyond:
                message = "This cell has no heading. Is there a comma in a number or a name?"
                self._findings.error("too_many_cells", message, beyond[0])
            else:
                missing = first._replace(text="")
                cells = {c: line[at] if at < len(line) else missing for c, at in places.items()}
                if self._has_keys(tab, row := Row(cells, self._findings), first):
                    rows.append(row)
        self._sheet.add(tab, rows)

    def _has_keys(self, tab: str, row: Row, near: Cell) -> bool:
        # Rows of unticked boxes and of formulas' zeros often run on below a table.
        if all(is_blank(cell) or cell.text.lower() in _UNTOUCHED for cell in row.cells.values()):
            return False
        for key in TABS[tab].keys:
            if key not in row.cells or is_blank(row.cells[key]):
                message = f"This row needs its {quoted(heading_of(tab, key))}."
                self._findings.error("missing_value", message, row.cells.get(key, near))
                return False
        return True


def _headings_above(header: list[Cell], row: list[Cell]) -> list[Cell]:
    """Only those with a heading below them: the rest is a title."""
    return [a if b.text else b for a, b in zip(row, header, strict=False)]


def _lone(line: list[Cell]) -> str:
    """The text of a row that has no other."""
    filled = [cell.text for cell in line if cell.text]
    return filled[0] if len(filled) == 1 else ""


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(plain(str(each)) for each in value)
    return "" if value is None else plain(str(value))
