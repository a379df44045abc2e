"""Collecting what is wrong with a file, and where."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from warlog_engine import Fault, refusal_of
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.json_lines import JsonPath, lines_of
from warlog_games.conquest.maps.plain_text import plain

Place = int | JsonPath | None
"""A line, a path into a JSON document, or the file as a whole."""


class EntryError(Exception):
    """One entry of a file cannot be understood. The others may be fine."""

    def __init__(self, rule: str, message: str, place: Place = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.place = place


class _Finding(NamedTuple):
    rule: str
    message: str
    place: Place


class Findings:
    """The errors and warnings of one file. `field` marks those of a second file."""

    def __init__(self, field: str | None = None) -> None:
        self.json_text = ""
        """The document that paths point into."""
        self._field = field
        self._errors: list[_Finding] = []
        self._warnings: list[_Finding] = []
        self._warned: Counter[str] = Counter()
        self._skipped_entries = False

    def error(self, rule: str, message: str, place: Place = None) -> None:
        self._errors.append(_Finding(rule, message, place))
        if len(self._errors) >= limits.ERRORS:
            self._refuse()

    def stop(self, rule: str, message: str, place: Place = None) -> NoReturn:
        """Refuse the file without reading on."""
        self._errors.append(_Finding(rule, message, place))
        self._refuse()

    def limit(self, count: int, most: int, what: str, place: Place = None) -> None:
        if count > most:
            self.stop("too_large", f"more than {most:,} {what}", place)

    def warn(self, rule: str, message: str, place: Place = None) -> None:
        self._warned[rule] += 1
        if self._warned[rule] <= limits.WARNINGS_PER_RULE:
            self._warnings.append(_Finding(rule, message, place))

    @contextmanager
    def entry(self, place: Place) -> Iterator[None]:
        """Read one entry. If it cannot be understood, note why and go on with the next."""
        try:
            yield
        except EntryError as error:
            self._skipped_entries = True
            self.error(error.rule, str(error), place if error.place is None else error.place)

    def stop_if_incomplete(self) -> None:
        """Each reference to a skipped entry would be reported too, and bury the cause."""
        if self._skipped_entries:
            self._refuse()

    def stop_if_wrong(self) -> None:
        if self._errors:
            self._refuse()

    def warnings(self) -> list[Fault]:
        unlisted = [
            _Finding(rule, f"and {count - limits.WARNINGS_PER_RULE:,} more like these", None)
            for rule, count in self._warned.items()
            if count > limits.WARNINGS_PER_RULE
        ]
        return self._faults(self._warnings + unlisted)

    def _refuse(self) -> NoReturn:
        raise refusal_of("invalid_map", self._faults(self._errors)) from None

    def _faults(self, findings: list[_Finding]) -> list[Fault]:
        paths = [place for _, _, place in findings if isinstance(place, tuple)]
        lines = lines_of(self.json_text, paths) if paths else {}
        return [
            Fault(rule, message, field=dotted(place) or None, line=lines.get(place))
            if isinstance(place, tuple)
            else Fault(rule, message, field=self._field, line=place)
            for rule, message, place in findings
        ]


def dotted(path: JsonPath) -> str:
    return ".".join(plain(str(step)[:40]) for step in path)
