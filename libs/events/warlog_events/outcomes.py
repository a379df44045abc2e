"""Outcomes: the resolver's one answer to each input, as facts that readers apply without rules."""

from typing import Literal

from msgspec import Raw

from warlog_events.inputs import Input, ModData, ModFailure, Request, Terms, Transcript
from warlog_events.record import NULL, Record, Seat
from warlog_events.refusal import Fault


class _Verdict(Record, tag_field="type"):
    pass


class Accepted(_Verdict, tag="accepted"):
    seat: Seat | None = None
    reply: Raw = NULL
    failed_mods: tuple[str, ...] = ()


class Refused(_Verdict, tag="refused"):
    code: str
    detail: str
    faults: tuple[Fault, ...] = ()


class Deferred(_Verdict, tag="deferred"):
    """The verdict comes in a later outcome, as an `Answered` fact."""


class Repeated(_Verdict, tag="repeated"):
    """The same request was seen before, and its first answer stands."""


class Failed(_Verdict, tag="failed"):
    """The rules raised, and nothing changed. The resolver's own log has the error."""


Verdict = Accepted | Refused | Deferred | Repeated | Failed


class Due(Record):
    """A seat that owes orders, by `limit_ms` after the turn opened if there is a limit."""

    seat: Seat
    limit_ms: int | None = None
    bot: bool = False
    """The game type's bot plays the seat."""


class Prompt(Record):
    """What the open turn is waiting for. It resolves as soon as that is nothing."""

    round: int
    phase: str
    awaited: tuple[Due, ...]
    stays_open_ms: int | None = None
    """Keeps the turn open this long, even when everyone has committed."""


class Task(Record):
    """A step of the rules, with all that is needed to run it the same way anywhere."""

    kind: Literal["prepare", "start", "act", "time_out", "resolve"]
    at_ms: int
    elapsed_ms: int
    dice_key: str
    seats: tuple[Seat, ...] = ()
    """For `act` the seat that acts, for `time_out` those that are late."""
    action: Raw = NULL
    answers: Request | None = None
    """The request whose verdict depends on this step."""


class Change(Record):
    """The result of a step. The whole state is stored, so a past turn is one read away."""

    state: Raw
    events: Raw
    prompt: Prompt | None = None
    """None once the game is over."""
    data: dict[str, ModData] = {}
    failures: tuple[ModFailure, ...] = ()


class _Fact(Record, tag_field="type"):
    pass


class Created(_Fact, tag="created"):
    host: str
    terms: Terms
    seed_hash: str
    sealed_seed: str
    key_hash: str
    seed_was_chosen: bool = False


class Prepared(_Fact, tag="prepared"):
    """The mods have had their say on the settings."""

    settings: Raw
    data: dict[str, ModData] = {}
    failures: tuple[ModFailure, ...] = ()


class Joined(_Fact, tag="joined"):
    seat: Seat
    account: str
    entropy: str


class Committed(_Fact, tag="committed"):
    seat: Seat
    orders: Raw
    elapsed_ms: int
    by_bot: bool = False


class Withdrew(_Fact, tag="withdrew"):
    seat: Seat


class Acted(_Fact, tag="acted"):
    """The state changed within the turn, by a seat's action or (no seat) because time ran out."""

    change: Change
    seat: Seat | None = None


class Resolved(_Fact, tag="resolved"):
    """A turn is over, and its key is no longer secret from auditors. Turn 0 is the set-up."""

    turn: int
    change: Change
    key: str
    next_key_hash: str | None = None
    seed: str | None = None
    """Revealed when the game ends."""


class Expired(_Fact, tag="expired"):
    """Every limit of the turn up to this one has passed."""

    limit_ms: int


class Extended(_Fact, tag="extended"):
    """The turn's limits are this much later in all, since no gateway was up."""

    by_ms: int


class ModsRequested(_Fact, tag="mods_requested"):
    task: Task
    state: str


class ModsDropped(_Fact, tag="mods_dropped"):
    """The requested step was refused, and is no longer waited for."""


class StepFailed(_Fact, tag="step_failed"):
    """The rules raised in the requested step. It is tried again once a seat changes something."""


class Paused(_Fact, tag="paused"):
    fallback: Transcript
    """What the step comes to without the failed mods."""


class Queued(_Fact, tag="queued"):
    input: Input


class Dequeued(_Fact, tag="dequeued"):
    pass


class Answered(_Fact, tag="answered"):
    request: Request
    verdict: Verdict


class Audited(_Fact, tag="audited"):
    account: str


Fact = (
    Created
    | Prepared
    | Joined
    | Committed
    | Withdrew
    | Acted
    | Resolved
    | Expired
    | Extended
    | ModsRequested
    | ModsDropped
    | StepFailed
    | Paused
    | Queued
    | Dequeued
    | Answered
    | Audited
)


class Outcome(Record):
    v: int
    number: int
    """The position in the game's log, from 1."""
    at_ms: int
    turn: int
    """The turn that was open when the input was folded."""
    verdict: Verdict
    request: Request | None = None
    facts: tuple[Fact, ...] = ()
