"""What the rules note for an auditor, beyond their events."""

from typing import NamedTuple

from warlog_games.arena.space.vectors import Vector


class Drove(NamedTuple):
    """The tick in which a tank took a control. The heading is in whole turns."""

    tick: int
    start: Vector
    end: Vector
    heading: float
    speed: float


class Drew(NamedTuple):
    """A flag whose type the dice chose is taken for the first time."""

    is_good: bool
    chance: float
