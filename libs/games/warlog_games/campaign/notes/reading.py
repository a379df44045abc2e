"""A whole note: its subject, its lines, and what it does to the orders already given."""

import re
import unicodedata

from msgspec import ValidationError

from warlog_engine import Fault, NoteReading, Seat
from warlog_events.record import recast
from warlog_games.campaign import orders as do
from warlog_games.campaign.intake import Intake
from warlog_games.campaign.names import folded
from warlog_games.campaign.notes.grammar import LONGEST_LINE, Grammar
from warlog_games.campaign.notes.phrases import phrase
from warlog_games.campaign.orders import MOST_ORDERS, Order, Unlawful, require
from warlog_games.campaign.war import War

LONGEST_NOTE = 20_000
_MOST_FAULTS = 50

_COLOURS = re.compile(r"\{[^\n]|\x1b\[[0-9;]*m|[\ufeff\u200b-\u200f\u2060\x1a]")
_BULLET = re.compile(r"^(?:[-*\u2022\u2013]|[0-9]{1,3}[.)]) ")
_HEADER = re.compile(r"(?:to|from|date|cc) ?:", re.I)
_SUBJECT = re.compile(r"(?:subject ?: ?)?[*_\[]*war[^\W\d]*[^\w]*(.*)", re.I)
_CANCEL = re.compile(r"cancel(?: (.+?))?[.!]*", re.I)


class Note:
    """Reading changes the war, so give it a copy."""

    def __init__(self, war: War, seat: Seat, committed: list[Order]) -> None:
        self._war, self._seat = war, seat
        self._grammar = Grammar(war, seat)
        self._orders: list[tuple[int | None, Order]] = [(None, order) for order in committed]

    def read(self, text: str) -> NoteReading:
        if len(text) > LONGEST_NOTE:
            return _refused(Fault("too_long", f"A note has at most {LONGEST_NOTE:,} characters."))
        lines = _lines(text)
        while lines and _HEADER.match(lines[0][1]):
            del lines[0]
        if fault := self._subject_fault(*(lines[0] if lines else (1, ""))):
            return _refused(fault)
        faults = []
        for number, line in lines[1:]:
            try:
                if not _HEADER.match(line):
                    self._take(number, line)
            except Unlawful as reason:
                faults.append(Fault(reason.rule, f'{reason} In: "{line[:80]}"', line=number))
            if len(self._orders) > MOST_ORDERS or len(faults) >= _MOST_FAULTS:
                break
        orders = [order for _, order in self._orders]
        for fault in Intake(self._war).faults(self._seat, orders):
            line_number = None if fault.index is None else self._orders[fault.index][0]
            faults.append(Fault(fault.rule, fault.message, fault.index, line=line_number))
        faults.sort(key=lambda fault: fault.line or 0)
        return NoteReading(orders, [phrase(order) for order in orders], faults[:_MOST_FAULTS])

    def _subject_fault(self, number: int, line: str) -> Fault | None:
        if (subject := _SUBJECT.fullmatch(line)) is None:
            return Fault(
                "no_subject", "A note's first line is a subject that starts with WAR.", line=number
            )
        # The whole line too, since "Wardens: rest" also starts with WAR.
        if any(self._grammar.holds_an_order(words[:LONGEST_LINE]) for words in (subject[1], line)):
            return Fault(
                "order_in_subject", "Give this order a line below the subject.", line=number
            )
        return None

    def _take(self, number: int, line: str) -> None:
        if cancel := _CANCEL.fullmatch(line):
            if cancel[1] is None or cancel[1].lower() in ("all", "everything"):
                self._orders = []
                actors = [unit.id for unit in self._grammar.units]
            else:
                actors = self._grammar.actors(cancel[1])
                require(actors, "Cancel all, or units or a fleet of yours.", "bad_form")
            orders: list[Order] = [do.Cancel(actor) for actor in actors]
        else:
            orders = self._grammar.orders_in(line)
        for order in orders:
            if isinstance(order, do.Cancel):
                self._cancel(number, order)
            else:
                self._orders.append((number, _within_limits(order)))

    def _cancel(self, number: int, order: do.Cancel) -> None:
        self._orders = [pair for pair in self._orders if not _is_for(pair[1], order.unit)]
        unit = self._war.unit(order.unit)
        if unit and unit.underway and unit.commander == self._seat:
            self._orders.append((number, order))


def _lines(text: str) -> list[tuple[int, str]]:
    """Numbered, without colours, bullets, remarks or spare spaces."""
    plain = (
        _BULLET.sub("", " ".join(unicodedata.normalize("NFKC", _COLOURS.sub("", line)).split()))
        for line in re.split(r"\r\r\n|\r\n|\n\r|\r|\n", text)
    )
    return [(n, line) for n, line in enumerate(plain, start=1) if line and line[0] not in "#>"]


def _is_for(order: Order, actor: str) -> bool:
    if isinstance(order, do.UnitAction | do.Cancel):
        return folded(order.unit) == folded(actor)
    return isinstance(order, do.FleetOrder) and folded(order.fleet) == folded(actor)


def _within_limits(order: Order) -> Order:
    try:
        return recast(order, type(order))
    except ValidationError as error:
        raise Unlawful(
            f"A name, a text or a number is out of bounds: {error}.", "out_of_bounds"
        ) from None


def _refused(fault: Fault) -> NoteReading:
    return NoteReading([], [], [fault])
