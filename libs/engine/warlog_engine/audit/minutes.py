"""A clerk who does take the minutes of a step."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warlog_engine.clerk import Clerk
from warlog_engine.dice import Roll
from warlog_engine.hooks import HookCall
from warlog_events.record import Seat, encode


class Heard(NamedTuple):
    mod: str
    hook: str
    effect: Any


@dataclass
class Item:
    seat: Seat | None = None
    order: Any = None
    index: int | None = None
    added_by: str | None = None
    was_reached: bool = False
    concerns: set[Seat] = field(default_factory=set)
    notes: list[Any] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    calls: list[tuple[int, str]] = field(default_factory=list)
    """Each hook call's number with each mod that got it."""
    heard: list[Heard] = field(default_factory=list)
    events: list[int] = field(default_factory=list)
    """Positions among the step's events."""
    place: int = 0
    """Sorts items by when they first did something, or else by when they were taken up."""

    @property
    def has_acted(self) -> bool:
        return bool(self.events or self.rolls or self.heard)


class Minutes(Clerk):
    takes_minutes = True

    def __init__(self, lists: Mapping[Seat, Sequence[Any]], first: Item) -> None:
        self._committed = [
            Item(seat, order, index)
            for seat, orders in lists.items()
            for index, order in enumerate(orders)
        ]
        self._by_value: defaultdict[bytes, list[tuple[Any, Item]]] = defaultdict(list)
        for item in self._committed:
            self._by_value[encode(item.order)].append((item.order, item))
        self._events: Sequence[Any] = ()
        self._counted = 0
        self._moves = 0
        self._item = first
        self._items = [first]
        first.was_reached = True

    def follow(self, events: Sequence[Any]) -> None:
        self._events = events

    def take_up(self, seat: Seat | None, order: Any = None, added_by: str | None = None) -> None:
        known = None if order is None or added_by else self._known(seat, order)
        self._turn_to(known or Item(seat, order, added_by=added_by))
        if known is None and order is not None:
            self.know_as(order)

    def put_down(self) -> None:
        self._turn_to(Item())

    def know_as(self, order: Any) -> None:
        if self._item.added_by is None:
            self._by_value[encode(order)].append((order, self._item))

    def concern(self, *seats: Seat | None) -> None:
        self._item.concerns.update(filter(None, seats))

    def note(self, fact: Any) -> None:
        self._item.notes.append(fact)

    def rolled(self, roll: Roll) -> None:
        self._item.rolls.append(roll)

    def overhear(self, number: int, call: HookCall[Any], effects: Sequence[Any]) -> None:
        self._item.calls.append((number, call.mod))
        self._item.heard += (Heard(call.mod, call.hook, effect) for effect in effects)

    def close(self, events: Sequence[Any]) -> Iterator[Item]:
        """In order, and last the orders that were never taken up."""
        self.follow(events)
        self.put_down()
        for item in sorted(self._items, key=lambda each: each.place):
            if item.order is not None or item.has_acted or item.notes or item.calls:
                yield item
        yield from (item for item in self._committed if not item.was_reached)

    def _known(self, seat: Seat | None, order: Any) -> Item | None:
        """Two equal orders are told apart by being two objects."""
        equal = self._by_value.get(encode(order), ())
        same = (item for value, item in equal if value is order)
        of_seat = [item for _, item in equal if item.seat == seat]
        in_hand = (item for item in of_seat if item is self._item)
        return next(same, None) or next(in_hand, None) or next(iter(of_seat), None)

    def _turn_to(self, item: Item) -> None:
        self._item.events += range(self._counted, len(self._events))
        self._counted, self._moves = len(self._events), self._moves + 1
        if not item.was_reached:
            self._items.append(item)
        if not item.has_acted:
            item.place = self._moves
        self._item, item.was_reached = item, True
