"""How a front end might show an order or a message. The rules only pass these on."""

from typing import Annotated

from msgspec import Meta

from warlog_engine import Record
from warlog_games.conquest.limits import Id, Int32, ShortText


class Label(Record):
    territory: Id
    text: ShortText
    size: Int32 | None = None
    colour: Annotated[str, Meta(max_length=64)] | None = None


class Hints(Record):
    labels: Annotated[tuple[Label, ...], Meta(max_length=10_000)] = ()
    focus: tuple[float, float, float, float] | None = None
    """The part of the drawing to look at: left, top, right and bottom."""
    icon: ShortText | None = None
