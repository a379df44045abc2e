"""What an auditor is told of a log. Fields typed `Any` belong to the game type."""

from typing import Any, Literal

from msgspec import UNSET, Struct

from warlog_engine.clerk import Deed, Luck, Working
from warlog_engine.dice import Roll
from warlog_engine.game_type import Standing
from warlog_engine.told import GameSummary, TurnReport
from warlog_events.inputs import ModFailure
from warlog_events.outcomes import TaskKind
from warlog_events.record import Seat
from warlog_events.refusal import Fault

Trust = Literal["trusted-key", "receipt", "self-consistent"]
Relation = Literal["identical", "extends", "rewritten", "fork", "false_fork", "other_game"]


class Verification(Struct, frozen=True):
    """A log in which every outcome follows from the inputs."""

    game: str
    trust: Trust
    records: int
    turns: int
    finished: bool
    mods: list[str]
    signers: list[str]
    receipts: int
    transcripts_rerun: int
    notes: list[str]
    """What rests on the operator's or the host's word alone."""


class LogFault(Struct, frozen=True):
    """The first place in a log that is wrong."""

    line: int | None
    record: int | None
    cause: str


class ReplayedTurn(Struct, frozen=True):
    report: TurnReport
    standings: list[Standing]


class Replay(Struct, frozen=True):
    """A log that does not verify has an `error`, and nothing else."""

    ok: bool
    error: LogFault | None = None
    verification: Verification | None = None
    game: GameSummary | None = None
    map: Any = None
    turns: list[ReplayedTurn] = []
    next_turn: int | None = None
    """The `from_turn` of the next page, if there is one."""


class ModDeed(Struct, frozen=True):
    mod: str
    hook: str
    deed: Deed
    effect: Any


class Entry(Struct, frozen=True):
    """An order, an action or a decision and what came of it. With none, the rules' own doing."""

    seat: Seat | None
    index: int | None
    """The order's position in the seat's list, from 0."""
    order: Any
    added_by: str | None
    concerns: list[Seat]
    """Other seats that it touches, such as a defender."""
    rolls: list[Roll]
    working: list[Working]
    mods: list[ModDeed]
    events: list[Any]
    luck: list[Luck]


class ExplainedStep(Struct, frozen=True):
    kind: TaskKind
    labels: list[str]
    """Each in turn derives a step key, starting from the turn's key and ending at `dice_key`."""
    dice_key: str
    entries: list[Entry]


class RefusedRequest(Struct, frozen=True):
    record: int
    seat: Seat
    code: str
    detail: str
    faults: tuple[Fault, ...]


class Explanation(Struct, frozen=True):
    game: str
    turn: int
    round: int
    turn_key: str
    steps: list[ExplainedStep]
    refused: list[RefusedRequest]
    mod_failures: list[ModFailure]


class LuckTotal(Struct, frozen=True):
    seat: Seat
    measure: str
    samples: int
    actual: float
    expected: float
    deviation: float
    """The standard deviation of `actual`."""
    z: float
    """By how many deviations the seat was luckier than expected."""


class Difference(Struct, frozen=True):
    """A value that only one side has is `UNSET` on the other, and left out of the JSON."""

    path: str
    first: Any = UNSET
    second: Any = UNSET


class Parting(Struct, frozen=True):
    """The first pair of records that differ. A log that has ended by then has no line."""

    record: int
    part: Literal["input", "outcome", "seal", "end"]
    first_line: int | None
    second_line: int | None
    differences: list[Difference]


class TurnDifferences(Struct, frozen=True):
    first_turn: int
    second_turn: int
    differences: list[Difference]


class LogComparison(Struct, frozen=True):
    relation: Relation
    record: Parting | None
    """Only for two logs of one game."""
    terms: list[Difference]
    turn: TurnDifferences | None
    """The first turn that went differently. This and the terms need both logs to verify."""
    first_error: LogFault | None = None
    second_error: LogFault | None = None
