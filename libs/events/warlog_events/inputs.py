"""Inputs: everything that is asked of a game, in the order in which it was asked."""

from typing import Annotated, Literal

from msgspec import Meta, Raw

from warlog_events.record import NULL, Digest, Record, Seat

MAX_SEATS = 1000
DEFAULT_MOD_TIMEOUT_MS = 300_000

FailurePolicy = Literal["skip", "pause"]


class ModPin(Record):
    """A mod as a game keeps it for life. `hooks` lets the fold do without the mod's code."""

    name: str
    version: int
    settings: Raw
    hooks: tuple[str, ...]
    package: Digest | None = None
    """The content hash of an uploaded mod, whose `version` is that of the API that it runs on."""


class Office(Record, forbid_unknown_fields=False):
    """A kind of judge, and what its holders may do."""

    name: str
    sees_all: bool = True
    rules: bool = True
    """Answers questions, adjusts, imports, pauses, changes settings and enters orders."""
    votes: bool = True
    breaks_ties: bool = False
    """Votes, but the vote counts only when the others are tied."""
    overturns: bool = False
    most_holders: int | None = None


class Origin(Record, forbid_unknown_fields=False):
    """The turn of another game that a fork plays again, as its own turn 1."""

    game: str
    turn: int
    link: Digest
    """That of the record which opened the turn."""


class Terms(Record):
    """What a host fixes when creating a game."""

    game_type: str
    rules_version: int
    map: str
    """The content hash of the map."""
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    settings: Raw
    mods: tuple[ModPin, ...] = ()
    on_mod_failure: FailurePolicy = "skip"
    mod_timeout_ms: int = DEFAULT_MOD_TIMEOUT_MS
    offices: tuple[Office, ...] = ()
    judges: dict[str, str] = {}
    """Each account's office at creation. With none, the host holds the first office."""
    takes_late_joins: bool = False
    has_private_map: bool = False
    title: str = ""
    private: bool = False
    """Unlisted, and only for those whom the host invites."""
    practice: bool = False
    """Keeps the game out of the ratings."""
    bots: tuple[Seat, ...] = ()
    """The seats that bots hold at creation."""
    teams: dict[Seat, str] = {}
    forked_from: Origin | None = None

    @property
    def packages(self) -> list[str]:
        """The content hashes of the uploaded mods, each once."""
        return list(dict.fromkeys(pin.package for pin in self.mods if pin.package))


class ModData(Record):
    """What one mod has stored in one game."""

    public: Raw = NULL
    private: Raw = NULL
    seats: dict[Seat, Raw] = {}
    spectators: Raw = NULL


class ModFailure(Record, forbid_unknown_fields=False):
    mod: str
    error: str
    hook: str | None = None
    file: str | None = None
    line: int | None = None
    killed: bool = False
    """Its process was ended, as for taking too long. No audit can confirm that."""


class HookRun(Record):
    """What one mod did in one hook call. `call` counts the step's hook calls from 0."""

    call: int
    hook: str
    mod: str
    effects: Raw


class _Command(Record, tag_field="type"):
    pass


class Create(_Command, tag="create"):
    terms: Terms
    seed: str | None = None
    """A seed of the host's choosing, for tests and imports. It is no secret from them."""
    position: Raw = NULL
    """The `Position` that a fork starts from."""


class Join(_Command, tag="join"):
    entropy: str
    seat: Seat | None = None
    team: str | None = None
    link: str | None = None
    """The id of an invitation link whose code the gateway was shown."""


class Invite(_Command, tag="invite"):
    """With a seat or a team, a seat is kept for the account."""

    account: str
    seat: Seat | None = None
    team: str | None = None


class Uninvite(_Command, tag="uninvite"):
    account: str


class Decline(_Command, tag="decline"):
    pass


class IssueLink(_Command, tag="issue_link"):
    link: str
    """The link's id, which is a hash of its code. The code never enters the log."""
    uses: int
    life_ms: int


class RevokeLink(_Command, tag="revoke_link"):
    link: str


class Leave(_Command, tag="leave"):
    pass


class Kick(_Command, tag="kick"):
    account: str


class ChangeSeat(_Command, tag="change_seat"):
    seat: Seat | None = None
    team: str | None = None


class AddBot(_Command, tag="add_bot"):
    seat: Seat | None = None
    team: str | None = None


class Cancel(_Command, tag="cancel"):
    pass


class Start(_Command, tag="start"):
    pass


class Commit(_Command, tag="commit"):
    turn: int
    orders: Raw
    seat: Seat | None = None
    reason: str | None = None
    """Given by a judge who stands in for `seat`, here and in the next three commands."""


class CommitNote(_Command, tag="commit_note"):
    """Orders as plain text, which the rules read."""

    turn: int
    text: str
    seat: Seat | None = None
    reason: str | None = None


class Withdraw(_Command, tag="withdraw"):
    turn: int
    seat: Seat | None = None
    reason: str | None = None


class Act(_Command, tag="act"):
    """Something that a seat does at once, without waiting for the turn to resolve."""

    turn: int
    action: Raw
    seat: Seat | None = None
    reason: str | None = None


class Resume(_Command, tag="resume"):
    """Ends a judge's pause. After a mod's: try the step again, or go on without the failed mods."""

    turn: int
    skip_failed: bool = False
    reason: str = ""


class Rule(_Command, tag="rule"):
    """Answers a question, corrects an earlier ruling, or with neither adjusts the game."""

    turn: int
    decision: Raw
    reason: str
    question: str | None = None
    overturns: str | None = None


class Vote(_Command, tag="vote"):
    turn: int
    question: str
    decision: Raw
    reason: str


class Pause(_Command, tag="pause"):
    turn: int
    reason: str


class Amend(_Command, tag="amend"):
    """Changes the settings, by default from the next turn."""

    turn: int
    changes: Raw
    reason: str
    from_turn: int | None = None


class Appoint(_Command, tag="appoint"):
    """Gives an account an office, or with none takes its office away."""

    account: str
    office: str | None = None
    reason: str = ""


class HandOver(_Command, tag="hand_over"):
    """Offers a seat to an account, which takes it by joining. With no account, ends the offer."""

    seat: Seat
    to: str | None = None
    reason: str = ""


class Audit(_Command, tag="audit"):
    """An auditor asks to read the hidden history of a running game."""


class BotOrders(_Command, tag="bot_orders"):
    turn: int
    seat: Seat
    orders: Raw


class Deadline(_Command, tag="deadline"):
    turn: int
    due_ms: int
    drafts: dict[Seat, Raw] = {}
    """The saved orders of seats that would be late."""


class Transcript(_Command, tag="transcript"):
    """What the mods did in one step."""

    request: int
    """The number of the record that asked for it."""
    state: str
    """The hash of the state that the step started from."""
    runs: tuple[HookRun, ...] = ()
    data: dict[str, ModData] = {}
    """The stores that changed, by mod."""
    failures: tuple[ModFailure, ...] = ()


class SeatControls(Record):
    seat: Seat
    controls: Raw
    number: int = 0
    """The number that the player gave the last of them. A bot gives none."""


class OpenTicks(_Command, tag="open_ticks"):
    """A driver asks for the dice of a live turn."""

    turn: int


class Batch(_Command, tag="batch"):
    """Some ticks of a live turn: the controls for the first, and what the mods did in them."""

    turn: int
    tick: int
    """The first, counted from the turn's opening."""
    follows: int
    """The number of the last record that changed the game."""
    ticks: int = 1
    controls: tuple[SeatControls, ...] = ()
    runs: tuple[HookRun, ...] = ()
    data: dict[str, ModData] = {}
    failures: tuple[ModFailure, ...] = ()


class Restore(_Command, tag="restore"):
    """The log comes from a backup, and may lack what was asked from `since_ms` until now."""

    since_ms: int


class Reseal(_Command, tag="reseal"):
    """Has the seed sealed with the resolver's present secret."""


class Retry(_Command, tag="retry"):
    """Tries again what the services set off, and the rules failed on."""

    turn: int


class Request(Record):
    """Who asked. `id` comes from the account and its idempotency key, `digest` from the command."""

    id: str
    account: str
    digest: str


SeatCommand = Commit | CommitNote | Withdraw | Act
CourtCommand = Rule | Vote | Pause | Amend | Appoint | HandOver
InvitationCommand = Invite | Uninvite | Decline | IssueLink | RevokeLink
LobbyCommand = InvitationCommand | Leave | Kick | ChangeSeat | AddBot | Cancel
AccountCommand = Create | Join | Start | Resume | Audit | SeatCommand | CourtCommand | LobbyCommand
DriverCommand = OpenTicks | Batch
ServiceCommand = DriverCommand | BotOrders | Deadline | Transcript
OperatorCommand = Restore | Reseal | Retry
Command = AccountCommand | ServiceCommand | OperatorCommand


class Input(Record):
    v: int
    at_ms: int
    command: Command
    request: Request | None = None
    """None for what the services append on their own."""
    outage_ms: int = 0
    """For how long no gateway was up since the turn that the command names was opened."""
    retry_of: int | None = None
    """The number of the record whose failed request the operator has sent again."""
