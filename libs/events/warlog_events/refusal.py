"""Saying no, with a reason that a program can act on."""

from collections.abc import Iterable

from warlog_events.record import Record


class Fault(Record, forbid_unknown_fields=False):
    """One thing wrong with a request or a file."""

    rule: str
    message: str
    index: int | None = None
    """The position of the order in its list, from 0. None for a fault of the whole list."""
    field: str | None = None
    line: int | None = None


class RefusalError(Exception):
    """The caller asked for something that is not allowed. `code` never changes between releases."""

    def __init__(self, code: str, detail: str, faults: Iterable[Fault] = ()) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.faults = tuple(faults)
