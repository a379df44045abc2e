"""What players send."""

from typing import Annotated

from msgspec import Meta

from warlog_engine import Record

FULL = 1000

_Thousandths = Annotated[int, Meta(ge=-FULL, le=FULL)]


class Control(Record):
    """Of several for one tick, the last wins for each field."""

    tick: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """Counted from the first tick of the turn."""
    speed: _Thousandths | None = None
    """Holds until it is changed. Below -500 counts as -500."""
    turn: _Thousandths | None = None
    """Holds until it is changed. Positive is to the left."""
    jump: bool | None = None
    fire: Annotated[int, Meta(ge=0, le=0x7FFF_FFFF)] | None = None
    """A temporary id for the shot, which is sent back with its global one."""
    drop: bool | None = None
    lock: bool | None = None

    def then(self, later: "Control") -> "Control":
        pairs = ((getattr(self, name), getattr(later, name)) for name in self.__struct_fields__)
        return Control(*(old if new is None else new for old, new in pairs))


class Surrender(Record, tag="surrender"):
    """Leave the match."""


class VoteToEnd(Record, tag="vote_to_end"):
    """When all who still play have voted, the scores decide after the open turn."""


Action = Surrender | VoteToEnd


class Options(Record, forbid_unknown_fields=False):
    first_tick: int
    ticks: int
    """A plan's ticks run from 0 to one less than this."""
    most_controls: int
