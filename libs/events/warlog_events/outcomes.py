"""Outcomes: the resolver's one answer to each input, as facts that readers apply without rules."""

from typing import Literal

from msgspec import Raw

from warlog_events.docket import Ballot, StoredQuestion, StoredRuling
from warlog_events.inputs import (
    HookRun,
    Input,
    ModData,
    ModFailure,
    Request,
    SeatControls,
    Terms,
    Transcript,
)
from warlog_events.record import NULL, Record, Seat
from warlog_events.refusal import Fault


class _Verdict(Record, tag_field="type"):
    pass


class Accepted(_Verdict, tag="accepted"):
    seat: Seat | None = None
    reply: Raw = NULL
    failed_mods: tuple[str, ...] = ()
    ruling: str | None = None
    """The id of the ruling that the request made."""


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


class Live(Record, forbid_unknown_fields=False):
    """The pace of a turn that is played tick by tick, with controls in place of orders."""

    tick_ms: int
    ticks: int
    """The turn closes after this many."""
    bot_ticks: int
    """A bot decides once in this many."""
    limit_ms: int
    """The turn closes this long after it opened, even if nobody came to play it."""


class Prompt(Record):
    """What the open turn is waiting for. It resolves as soon as that is nothing."""

    round: int
    phase: str
    awaited: tuple[Due, ...]
    stays_open_ms: int | None = None
    """Keeps the turn open this long, even when everyone has committed."""
    ends_at_ms: int | None = None
    """A time on the calendar, since 1970, at which every seat that has not committed is late."""
    waits_for_end: bool = False
    """Keeps the turn open until `ends_at_ms`, even when it awaits nobody."""
    live: Live | None = None
    """The awaited seats then send controls, and the prompt's other limits do not apply."""


TaskKind = Literal[
    "advance", "prepare", "start", "act", "time_out", "resolve", "rule", "join", "resume"
]


class Task(Record):
    """A step of the rules, with all that is needed to run it the same way anywhere."""

    kind: TaskKind
    at_ms: int
    elapsed_ms: int
    dice_key: str
    seats: tuple[Seat, ...] = ()
    """For `act` the seat that acts, for `time_out` those that are late."""
    action: Raw = NULL
    answers: Request | None = None
    """The request whose verdict depends on this step."""
    ruling: StoredRuling | None = None
    joiner: "Joined | None" = None
    paused_ms: int = 0


class Change(Record):
    """The result of a step. The whole state is stored, so a past turn is one read away."""

    state: Raw
    events: Raw
    prompt: Prompt | None = None
    """None once the game is over."""
    data: dict[str, ModData] = {}
    failures: tuple[ModFailure, ...] = ()
    questions: tuple[StoredQuestion, ...] = ()
    """All that are open."""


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
    link: str | None = None


class Left(_Fact, tag="left"):
    seat: Seat
    account: str
    how: Literal["left", "kicked", "moved"]


class Invited(_Fact, tag="invited"):
    account: str
    seat: Seat | None = None


class InvitationEnded(_Fact, tag="invitation_ended"):
    account: str
    how: Literal["declined", "withdrawn"]


class LinkIssued(_Fact, tag="link_issued"):
    link: str
    uses: int
    expires_ms: int


class LinkRevoked(_Fact, tag="link_revoked"):
    link: str


class Cancelled(_Fact, tag="cancelled"):
    pass


class Committed(_Fact, tag="committed"):
    seat: Seat
    orders: Raw
    elapsed_ms: int
    by_bot: bool = False
    by_judge: bool = False


class Withdrew(_Fact, tag="withdrew"):
    seat: Seat


class Acted(_Fact, tag="acted"):
    """The state changed within the turn: by a seat's action, or a time-out, join or resumption."""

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
    settings: Raw = NULL
    """Those of the next turn, if an amendment applies from it."""


class TicksOpened(_Fact, tag="ticks_opened"):
    dice_key: str


class Advanced(_Fact, tag="advanced"):
    """Ticks were played. Their state and events are stored with the next `Change`."""

    ticks: int
    result: str
    """The hash of that state and those events."""
    controls: tuple[SeatControls, ...] = ()
    runs: tuple[HookRun, ...] = ()
    data: dict[str, ModData] = {}
    failures: tuple[ModFailure, ...] = ()
    closes_turn: bool = False
    """The game is decided, so the turn's other ticks are not played."""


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


class Ruled(_Fact, tag="ruled"):
    ruling: StoredRuling
    change: Change


class Voted(_Fact, tag="voted"):
    question: str
    ballot: Ballot


class Lapsed(_Fact, tag="lapsed"):
    """The rules raised on a question's default, so the question is closed with no ruling."""

    question: str


class _Notice(_Fact):
    by: str | None
    """The account. None for the rules themselves."""
    reason: str


class Appointed(_Notice, tag="appointed"):
    account: str
    office: str | None = None


class SeatOffered(_Notice, tag="seat_offered"):
    seat: Seat
    to: str | None = None


class Recessed(_Notice, tag="recessed"):
    """A judge has paused the game."""

    since_ms: int


class Reconvened(_Notice, tag="reconvened"):
    paused_ms: int


class Amended(_Notice, tag="amended"):
    from_turn: int
    changes: Raw


class StoodIn(_Notice, tag="stood_in"):
    """A judge gave this outcome's command for a seat."""

    seat: Seat
    holder: str


class NewSeed(Record):
    old_seed: str
    """It makes no more dice, so it is shown."""
    seed_hash: str
    sealed_seed: str
    key_hash: str
    """That of the open turn's new key."""


class Restored(_Fact, tag="restored"):
    """The signed notice of a gap, from `since_ms` until this outcome."""

    since_ms: int
    new_seed: NewSeed | None = None
    """None if the game is over."""


class Resealed(_Fact, tag="resealed"):
    sealed_seed: str


class Unstalled(_Fact, tag="unstalled"):
    """The step that failed may be tried again, though no seat has changed anything."""


class Position(Record):
    """A game as one of its turns opened, with none of its dice, accounts or orders."""

    at_ms: int
    seats: tuple[Seat, ...]
    state: Raw
    prompt: Prompt
    data: dict[str, ModData] = {}
    questions: tuple[StoredQuestion, ...] = ()
    amendments: tuple[Amended, ...] = ()


class Forked(_Fact, tag="forked"):
    """The game will start from this position, and not from a set-up."""

    position: Position


NoticeFact = Appointed | SeatOffered | Recessed | Reconvened | Amended | StoodIn
CourtFact = Voted | Lapsed | Restored | NoticeFact
LobbyFact = Left | Invited | InvitationEnded | LinkIssued | LinkRevoked | Cancelled
Fact = (
    Created
    | Forked
    | Prepared
    | Joined
    | Committed
    | Withdrew
    | Acted
    | Resolved
    | TicksOpened
    | Advanced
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
    | Ruled
    | Resealed
    | Unstalled
    | CourtFact
    | LobbyFact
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
