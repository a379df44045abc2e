"""The minutes of a step, from which an auditor is told why an order had its result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from warlog_engine.dice import Roll
from warlog_events.record import Seat

Deed = Literal["skipped", "changed", "added"]
"""What a mod's effect does to an order, or to the game."""


class Clerk:
    """The rules say what they are busy with. This base class, which games run with, ignores it.

    Rolls, mods' effects and events are put down to whatever was taken up last.
    """

    takes_minutes = False
    """Whether anything is kept. If not, the rules may spare themselves the telling."""

    def follow(self, events: Sequence[Any]) -> None:
        """The list to which the step appends its events."""

    def take_up(self, seat: Seat | None, order: Any = None, added_by: str | None = None) -> None:
        """An order, or without one a matter of the seat's. An order may be taken up again."""

    def put_down(self) -> None:
        """What follows is the rules' own doing."""

    def know_as(self, order: Any) -> None:
        """The order in hand will be taken up again as this value."""

    def concern(self, *seats: Seat | None) -> None:
        """What is in hand also touches these seats, as an attack does its defender."""

    def note(self, fact: Any) -> None:
        """Keep a value that `Rules.explain` needs and no event holds. It must never change."""


@dataclass(frozen=True)
class Minute:
    """All that one order, or the rules on their own, did in a step."""

    seat: Seat | None
    order: Any
    notes: Sequence[Any]
    rolls: Sequence[Roll]
    events: Sequence[Any]
    """As a referee is told them."""
    later_events: Callable[[], Iterable[Any]]
    """From after these to the end of the log."""
    was_reached: bool = True
    """False for an order that was committed and never taken up."""


class Working(Struct, frozen=True):
    """One step of the reasoning. `rule` is a stable code, and `text` is for people."""

    rule: str
    text: str


class Luck(Struct, frozen=True):
    """What the dice gave a seat, beside the mean and the variance of all that they could have."""

    seat: Seat
    measure: str
    actual: float
    expected: float
    variance: float
    more_is_better: bool = True

    @classmethod
    def of_chance(cls, seat: Seat, measure: str, came_off: bool, chance: float) -> "Luck":
        return cls(seat, measure, int(came_off), chance, chance * (1 - chance))

    @classmethod
    def of_die(cls, seat: Seat, measure: str, shown: int, lowest: int, highest: int) -> "Luck":
        faces = highest - lowest + 1
        return cls(seat, measure, shown, (lowest + highest) / 2, (faces * faces - 1) / 12)
