"""What passes over a live game's socket."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from warlog_engine.told import ModView, Status
from warlog_events.outcomes import Live
from warlog_events.record import Seat

MAX_CONTROL_BYTES = 256
MAX_WAITING_CONTROLS = 16
"""For one seat. While a game stands still, older ones give way."""


class NumberedControl(Struct, frozen=True, forbid_unknown_fields=True):
    number: Annotated[int, Meta(ge=1, le=2**53 - 1)]
    """Higher than the seat's last, or it counts as a repeat."""
    control: Raw


class LiveFrame(Struct, frozen=True, tag="frame"):
    turn: int
    tick: int
    """How many of the turn's ticks have been played."""
    status: Status
    live: Live | None
    seat: Seat | None
    control_number: int
    """That of the last of the seat's controls that `state` shows, or 0."""
    state: Any
    events: list[Any]
    """All since the socket's last frame."""
    mods: dict[str, ModView]
    failed_mods: list[str]
    """Those that are left out of the ticks just now."""


class ControlRefused(Struct, frozen=True, tag="control_refused"):
    number: int
    code: str
    detail: str
