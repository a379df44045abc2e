"""Cells, and collecting what is wrong with them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from warlog_engine import Fault, refusal_of
from warlog_games.nations import limits

_WARNINGS_PER_RULE = 20


class Cell(NamedTuple):
    text: str
    address: str
    """Such as `C7`, `Nations!C7` or `nations.0.size`."""
    line: int | None = None
    decimal_mark: str = "."
    trouble: str = ""
    """Why the cell has no usable value, which matters only if its column is read."""


class CellError(Exception):
    def __init__(self, cell: Cell, rule: str, message: str) -> None:
        super().__init__(message)
        self.cell = cell
        self.rule = rule


class Findings:
    def __init__(self, code: str) -> None:
        self.warnings: list[Fault] = []
        self._code = code
        self._errors: list[Fault] = []
        self._warned: Counter[str] = Counter()

    def error(self, rule: str, message: str, cell: Cell | None = None) -> None:
        self._errors.append(_fault(rule, message, cell))
        if len(self._errors) >= limits.FAULTS:
            self.stop_if_wrong()

    def stop(self, rule: str, message: str, cell: Cell | None = None) -> NoReturn:
        raise refusal_of(self._code, [*self._errors, _fault(rule, message, cell)]) from None

    def limit(self, count: int, most: int, what: str, cell: Cell | None = None) -> None:
        if count > most:
            self.stop("too_large", f"There are more than {most:,} {what}.", cell)

    def warn(self, rule: str, message: str, cell: Cell | None = None) -> None:
        self._warned[rule] += 1
        if self._warned[rule] <= _WARNINGS_PER_RULE:
            self.warnings.append(_fault(rule, message, cell))
        elif self._warned[rule] == _WARNINGS_PER_RULE + 1:
            self.warnings.append(Fault(rule, "There are more like these."))

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Note a bad cell and read on, so that one upload shows every fault."""
        try:
            yield
        except CellError as error:
            self.error(error.rule, str(error), error.cell)

    def stop_if_wrong(self) -> None:
        if self._errors:
            raise refusal_of(self._code, self._errors) from None


def _fault(rule: str, message: str, cell: Cell | None) -> Fault:
    if cell is None:
        return Fault(rule, message)
    return Fault(rule, message, field=cell.address or None, line=cell.line)
