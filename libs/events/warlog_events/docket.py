"""Questions, votes and rulings as the log stores them. A decision belongs to the game type."""

from typing import Literal

from msgspec import Raw

from warlog_events.record import NULL, Record, Seat


class Ballot(Record):
    judge: str
    office: str
    decision: Raw
    reason: str


class StoredQuestion(Record):
    id: str
    kind: str
    text: str
    default: Raw
    offices: tuple[str, ...]
    turn: int
    """Without `due_ms`, the default applies just before this turn resolves."""
    due_ms: int | None = None
    on_calendar: bool = False
    choices: tuple[Raw, ...] = ()
    details: Raw = NULL
    holds_turn: bool = False
    by_vote: bool = False
    seen_by: tuple[Seat, ...] | None = None
    ballots: tuple[Ballot, ...] = ()


class StoredRuling(Record):
    id: str
    """Counts only the rulings that the same viewers see."""
    turn: int
    at_ms: int
    how: Literal["ruled", "voted", "default"]
    decision: Raw
    reason: str
    judge: str | None = None
    office: str | None = None
    question: StoredQuestion | None = None
    """As it stood when it was answered, with its ballots."""
    overturns: str | None = None
    seen_by: tuple[Seat, ...] | None = None
