"""What rules read and write for people: documents, orders as text, and advice on orders."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from warlog_events.refusal import Fault

if TYPE_CHECKING:
    from warlog_engine.game_type import Standing, Viewer
    from warlog_engine.told import RulingView

DocumentFormat = Literal["md", "json", "csv", "tsv", "xlsx", "txt"]


@dataclass(frozen=True)
class Document:
    """A kind of document that a game type renders, such as a daily report."""

    name: str
    """Lower-case letters, digits and hyphens: it is part of an address and of a file name."""
    title: str
    formats: Sequence[DocumentFormat]
    """The first is the default."""
    covers: Literal["state", "turn", "round"] = "turn"
    """`state` has no events, and is of the present unless a past turn is asked for. `turn` has
    the events of one resolved turn, and `round` those of its round up to that turn."""


@dataclass(frozen=True)
class DocumentSource:
    """All that a document is made from. Each part is already as the viewer may see it."""

    viewer: "Viewer"
    turn: int
    round: int
    phase: str
    """`turn`, `round` and `phase` are those that the document covers. The set-up is 0, 0, ""."""
    view: Any
    """From `Rules.view`: after the turn, or now."""
    standings: Sequence["Standing"]
    events: Sequence[Any] = ()
    """From `Rules.report`."""
    rulings: Sequence["RulingView"] = ()
    """Those made in the turns covered."""


@dataclass(frozen=True)
class NoteReading:
    """Orders that were typed as text. A note with any fault commits nothing."""

    orders: Sequence[Any]
    """The seat's whole list for the turn, with any earlier orders that still stand."""
    understood: Sequence[str]
    """Each order of `orders` in words."""
    faults: Sequence[Fault] = ()
    """Each with the `line` that could not be read, from 1."""


@dataclass(frozen=True)
class Advice:
    """What a seat should know about legal orders before it commits them."""

    warnings: Sequence[Fault] = ()
    forecast: Any = None
    """Any JSON value, such as the odds of each attack."""
