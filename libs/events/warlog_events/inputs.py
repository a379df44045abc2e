"""Inputs: everything that is asked of a game, in the order in which it was asked."""

from typing import Annotated, Literal

from msgspec import Meta, Raw

from warlog_events.record import NULL, Record, Seat

MAX_SEATS = 1000
DEFAULT_MOD_TIMEOUT_MS = 300_000

FailurePolicy = Literal["skip", "pause"]


class ModPin(Record):
    """A mod as a game keeps it for life. `hooks` lets the fold do without the mod's code."""

    name: str
    version: int
    settings: Raw
    hooks: tuple[str, ...]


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


class ModData(Record):
    """What one mod has stored in one game."""

    public: Raw = NULL
    private: Raw = NULL
    seats: dict[Seat, Raw] = {}


class ModFailure(Record, forbid_unknown_fields=False):
    mod: str
    error: str
    hook: str | None = None
    file: str | None = None
    line: int | None = None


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


class Join(_Command, tag="join"):
    entropy: str
    seat: Seat | None = None


class Start(_Command, tag="start"):
    pass


class Commit(_Command, tag="commit"):
    turn: int
    orders: Raw
    seat: Seat | None = None


class Withdraw(_Command, tag="withdraw"):
    turn: int
    seat: Seat | None = None


class Act(_Command, tag="act"):
    """Something that a seat does at once, without waiting for the turn to resolve."""

    turn: int
    action: Raw
    seat: Seat | None = None


class Resume(_Command, tag="resume"):
    """The host's answer to a pause: try the step again, or go on without the failed mods."""

    turn: int
    skip_failed: bool = False


class Audit(_Command, tag="audit"):
    """An auditor asks to read the hidden history of a running game."""


class BotOrders(_Command, tag="bot_orders"):
    turn: int
    seat: Seat
    orders: Raw


class Deadline(_Command, tag="deadline"):
    turn: int
    due_ms: int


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


class Request(Record):
    """Who asked. `id` comes from the account and its idempotency key, `digest` from the command."""

    id: str
    account: str
    digest: str


AccountCommand = Create | Join | Start | Commit | Withdraw | Act | Resume | Audit
ServiceCommand = BotOrders | Deadline | Transcript
Command = AccountCommand | ServiceCommand


class Input(Record):
    v: int
    at_ms: int
    command: Command
    request: Request | None = None
    """None for what the services append on their own."""
    outage_ms: int = 0
    """For how long no gateway was up since the turn that the command names was opened."""
