"""What rules see of judges: the questions that they ask, and the rulings that they apply.

A *decision* is a value of the game type's `Shapes.decision`: what a ruling does to the game.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from warlog_events.record import Seat
from warlog_events.refusal import Fault


@dataclass(frozen=True)
class Question:
    """Something for a judge to decide. The engine keeps it until it is answered or dropped.

    With neither `limit_ms` nor `due_at_ms`, the default applies just before the turn resolves.
    """

    id: str
    """Build it from what it is about, never from a count. Asking an open one again does nothing."""
    kind: str
    text: str
    default: Any
    """The decision that applies when the deadline passes. `Rules.rule` must never refuse it."""
    choices: Sequence[Any] = ()
    """The only decisions allowed. With none, any that `Rules.rule` takes."""
    details: Any = None
    """What the judge needs to know, which only judges see. It comes back as JSON values."""
    limit_ms: int | None = None
    """From now. A pause stops this clock."""
    due_at_ms: int | None = None
    """On the calendar, since 1970. A pause moves it by whole days."""
    holds_turn: bool = False
    """The turn does not resolve while it is open. Its deadline is by default `ends_at_ms`."""
    by_vote: bool = False
    """Decided by a majority of those who may vote, among `choices`."""
    offices: Sequence[str] = ()
    """Who decides. By default every office that rules, or for a vote every one that votes."""
    seen_by: Collection[Seat] | None = None
    """Who besides the judges sees the question and its ruling. None is everybody."""


@dataclass(frozen=True)
class Ruling:
    """A decision as `Rules.rule` gets it. The engine has checked that its author may make it."""

    id: str
    decision: Any
    reason: str
    how: Literal["ruled", "voted", "default"]
    judge: str | None = None
    """The account. None for a vote or a default."""
    office: str | None = None
    question: Question | None = None
    """None for an adjustment that nobody asked for. A correction has that of the first ruling."""
    votes: Mapping[str, Any] = field(default_factory=dict)
    """Each voter's decision."""
    overturns: "Ruling | None" = None
    """The earlier ruling that this one corrects. That one stays in the log as it was."""


@dataclass(frozen=True)
class ImportReading:
    """A file that a judge brings into a running game, as the one decision that would apply it."""

    decision: Any
    changes: Sequence[str]
    """A line for each difference from the game as it stands."""
    warnings: Sequence[Fault] = ()
