"""Numbers, names and choices as people type them."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations import limits
from warlog_games.nations.names import folded, unknown
from warlog_games.nations.settings import Ration
from warlog_games.nations.sheets.columns import words
from warlog_games.nations.sheets.findings import Cell, CellError

T = TypeVar("T")

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
"""A CSV export puts an apostrophe before these, and reading takes it off again."""

_BLANKS = {"", "\u2013", "\u2014", "n/a", "null", "?"}
_YES = (
    "yes",
    "y",
    "true",
    "1",
    "x",
    "\u2713",
    "\u2714",
    "\u2705",
    "ja",
    "oui",
    "si",
    "wahr",
    "vrai",
)
_NO = ("no", "n", "false", "0", "none", "\u2717", "\u274c", "nein", "non", "falsch", "faux")
_FLAGS = {**dict.fromkeys(_YES, True), **dict.fromkeys(_NO, False)}
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'\u2019])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN = re.compile(r"\d+(?:[.,]\d*)?(?:e\+?\d{1,2})?|[.,]\d+")
_RATION = re.compile(r"(\d{1,5}) ?(?:fd?|eco)? ?(?:(?:/|per|every|a) ?(\d{0,5}) ?(?:days?|d)?)?")
_MOST_PIECES_OF_A_NAME = 6


def is_blank(cell: Cell) -> bool:
    """Dashes too, with the colons of the rule below a Markdown table's header."""
    return cell.text.lower().strip("-:") in _BLANKS


def text(cell: Cell, longest: int = limits.NAME_CHARACTERS) -> str:
    if len(cell.text) > longest:
        raise CellError(cell, "too_long", f"This is longer than {longest} characters.")
    return _unguarded(cell.text.replace("\n", " "))


def whole(cell: Cell, most: int = limits.AMOUNT, least: int = 0) -> int:
    number = _number(cell, cell.text.strip("$\u20ac\u00a3 "))
    if number != number.to_integral_value():
        raise CellError(cell, "not_whole", f"{quoted(cell.text)} is not a whole number.")
    return int(_within(cell, number, least, most))


def rating(cell: Cell) -> int:
    return whole(cell._replace(text=re.sub(r" ?/ ?10$", "", cell.text)))


def percent(cell: Cell) -> Decimal:
    typed = re.sub(r" ?(%|/ ?100)$", "", cell.text)
    number = _within(cell, _number(cell, typed, has_groups=False), 0, 100)
    if 0 < number < 1 and typed == cell.text:
        meant = f"{(number * 100).normalize():f}"
        message = f"{quoted(typed)} could be {meant}% or {typed}%. Write it with its % sign."
        raise CellError(cell, "ambiguous", message)
    return number


def flag(cell: Cell) -> bool:
    if (value := _FLAGS.get(folded(cell.text).replace("\ufe0f", ""))) is None:
        raise CellError(cell, "not_yes_or_no", f"{quoted(cell.text)} is neither yes nor no.")
    return value


def choice(cell: Cell, choices: Mapping[str, T]) -> T:
    if words(cell.text) not in choices:
        known = ", ".join(str(each).replace("_", " ") for each in dict.fromkeys(choices.values()))
        raise CellError(cell, "unknown_choice", f"{quoted(cell.text)} is not one of: {known}.")
    return choices[words(cell.text)]


def ration(cell: Cell) -> Ration | None:
    if cell.text.lower() in _NO:
        return None
    found = _RATION.fullmatch(cell.text.lower())
    if not found or not int(found[1]) or not int(found[2] or 1):
        raise CellError(cell, "bad_ration", f'{quoted(cell.text)} is not like "1 per 3 days".')
    return Ration(int(found[1]), int(found[2] or 1))


class Names:
    """Finds the name that a cell means, whatever its case or accents."""

    def __init__(self, kind: str, known: Iterable[str]) -> None:
        self._kind = kind
        self._exact: dict[str, str] = {}
        self._loose: dict[str, str] = {}
        for name in known:
            self.add(name)

    def add(self, name: str, spelling: str | None = None) -> None:
        self._exact.setdefault((spelling or name).casefold(), name)
        self._loose.setdefault(folded(spelling or name), name)

    def find(self, name: str, loosely: bool = True) -> str | None:
        exact = self._exact.get(name.casefold())
        return exact or (self._loose.get(folded(name)) if loosely else None)

    def one(self, cell: Cell) -> str:
        return self.find(text(cell)) or self._missing(cell, text(cell))

    def several(self, cell: Cell) -> list[str]:
        """Parted by commas, semicolons, bars or line breaks, which a name may also hold."""
        if cell.text.lower() == "none" and not self.find(cell.text):
            return []
        pieces = re.split(r"([;,|\n])", _unguarded(cell.text))
        if len(pieces) > 2 * limits.NEIGHBOURS:
            raise CellError(cell, "too_long", f"This lists more than {limits.NEIGHBOURS:,} names.")
        names, start = [], 0
        while start < len(pieces):
            name, start = self._longest(pieces, start, cell)
            names.append(name)
        return list(dict.fromkeys(filter(None, names)))

    def _longest(self, pieces: list[str], start: int, cell: Cell) -> tuple[str, int]:
        if not pieces[start].strip():
            return "", start + 2
        last = min(len(pieces), start + 2 * _MOST_PIECES_OF_A_NAME - 1)
        for end in range(last, start, -2):
            if name := self.find("".join(pieces[start:end]).strip()):
                return name, end + 1
        return self._missing(cell, pieces[start].strip()), start + 2

    def _missing(self, cell: Cell, name: str) -> str:
        message = unknown(self._kind, name[: limits.NAME_CHARACTERS], self._exact.values())
        raise CellError(cell, f"unknown_{self._kind.replace(' ', '_')}", message)


def _unguarded(typed: str) -> str:
    return typed[1:] if typed[:1] == "'" and typed[1:].startswith(FORMULA_STARTS) else typed


def _number(cell: Cell, typed: str, has_groups: bool = True) -> Decimal:
    digits = folded(typed.replace("_", "?")).lstrip("'").removeprefix("+").replace("\u2212", "-")
    sign = -1 if digits.startswith("-") else 1
    digits = digits.removeprefix("-")[:40]
    if has_groups and (grouped := _GROUPED.fullmatch(digits)):
        if re.fullmatch(rf"\d+{re.escape(cell.decimal_mark)}000", digits):
            message = f"{quoted(typed)} could be {digits[:-4]} or {digits[:-4]}000. Write which."
            raise CellError(cell, "ambiguous", message)
        digits = digits.replace(grouped[1], "")
    if not _PLAIN.fullmatch(digits):
        raise CellError(cell, "not_a_number", f"{quoted(cell.text)} is not a number.")
    return sign * Decimal(digits.replace(",", "."))


def _within(cell: Cell, number: Decimal, least: int, most: int) -> Decimal:
    if not least <= number <= most:
        message = f"{quoted(cell.text)} is not between {least} and {most:,}."
        raise CellError(cell, "out_of_range", message)
    return number
