"""Fog that mods lay over the game's own, or clear from it."""

from typing import Annotated, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.conquest.limits import Id, Int32, Key, OwnerNumber, SeatNumber, Text

FogLevel = Literal["visible", "owner_only", "fogged"]

OVER_CARDS = 3_000
OVER_UNITS = 6_000
OVER_OWN_LAND = 9_000
"""From each of these priorities on, a fog mod also hides what that would show."""


class FogMod(Record, tag_field="type", tag="fog"):
    """It lasts until it is lifted, or replaced by one with its id."""

    id: Key
    level: FogLevel
    priority: Int32
    territories: Annotated[tuple[Id, ...], Meta(max_length=100_000)] = ()
    land_of: OwnerNumber | None = None
    """Also covers whatever this owner holds at the time."""
    seats: Annotated[tuple[SeatNumber, ...], Meta(max_length=100)] | None = None
    """Whose sight it changes. None is every viewer."""
    message: Text = ""
