"""What the rules note for an auditor, beyond their events."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warlog_engine import Seat


class Paid(NamedTuple):
    cost: int
    points: int


class Met(NamedTuple):
    """Two columns that would swap areas, and the first one's lead in SCOUT."""

    start: str
    goal: str
    lead: int


class Stakes(NamedTuple):
    """The seats that own a battle's brigades or command its fleets."""

    by_side: Mapping[str, Sequence[Seat]]
