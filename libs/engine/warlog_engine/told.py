"""What a viewer is told: the bodies of the gateway's answers and of the notifier's pushes.

Fields typed `Any` belong to the game type.
"""

from typing import Any, Literal

from msgspec import Struct

from warlog_engine.court import NoticeKind
from warlog_engine.game_type import Standing
from warlog_engine.screens import Screen
from warlog_events.chain import Receipt
from warlog_events.inputs import FailurePolicy, ModFailure, Office, Origin
from warlog_events.outcomes import Live
from warlog_events.record import Seat
from warlog_events.refusal import Fault

Status = Literal["lobby", "playing", "paused", "finished", "cancelled"]


class SeatHolder(Struct, frozen=True):
    seat: Seat
    account: str | None
    offered_to: str | None = None
    team: str | None = None
    bot: bool = False


class Invitation(Struct, frozen=True):
    account: str
    seat: Seat | None
    """The seat that is kept for the account."""


class Judge(Struct, frozen=True):
    account: str
    office: str


class ModInGame(Struct, frozen=True):
    name: str
    version: int
    settings: Any
    package: str | None = None


class GameSummary(Struct, frozen=True):
    id: str
    game_type: str
    rules_version: int
    status: Status
    turn: int
    host: str
    seats: list[SeatHolder]
    map: str | None
    """The map's hash. None while the map has private parts, which the hash would unlock."""
    settings: Any
    mods: list[ModInGame]
    on_mod_failure: FailurePolicy
    seed_hash: str
    seed_was_chosen: bool
    seed: str | None
    offices: list[Office] = []
    judges: list[Judge] = []
    takes_late_joins: bool = False
    title: str = ""
    private: bool = False
    rated: bool = False
    invitations: list[Invitation] = []
    forked_from: Origin | None = None


class AwaitedSeat(Struct, frozen=True):
    seat: Seat
    committed: bool
    bot: bool
    deadline_ms: int | None


class ModView(Struct, frozen=True):
    public: Any
    own: Any


class VoteView(Struct, frozen=True):
    judge: str
    office: str
    decision: Any
    reason: str


class QuestionView(Struct, frozen=True):
    """A question that waits for a judge."""

    id: str
    kind: str
    text: str
    details: Any
    choices: list[Any]
    default: Any
    deadline_ms: int | None
    """None while the game is paused, or if the default applies when the turn resolves."""
    holds_turn: bool
    by_vote: bool
    offices: list[str]
    votes: list[VoteView]


class RulingView(Struct, frozen=True):
    id: str
    turn: int
    at_ms: int
    how: Literal["ruled", "voted", "default"]
    judge: str | None
    office: str | None
    reason: str
    decision: Any
    question: str | None
    question_text: str | None
    votes: list[VoteView]
    overturns: str | None
    overturned_by: str | None
    is_secret: bool = False
    """Only some seats, and those who see all, can read it."""


class Notice(Struct, frozen=True):
    """An act of authority other than a ruling. Each kind fills the fields that it needs."""

    kind: NoticeKind
    turn: int
    at_ms: int
    by: str | None
    reason: str
    account: str | None
    office: str | None
    seat: Seat | None
    from_turn: int | None
    changes: Any
    since_ms: int | None = None
    """For `restored`: from when the game may have lost what was sent."""


class Docket(Struct, frozen=True):
    questions: list[QuestionView]
    rulings: list[RulingView]
    notices: list[Notice]


class OrderCheck(Struct, frozen=True):
    """What would come of committing some orders or a note."""

    ok: bool
    orders: list[Any]
    understood: list[str]
    faults: list[Fault]
    warnings: list[Fault]
    forecast: Any


class ImportPreview(Struct, frozen=True):
    """A ruling with this decision makes these changes."""

    turn: int
    decision: Any
    changes: list[str]
    warnings: list[Fault]


class GameView(Struct, frozen=True):
    game: str
    seat: Seat | None
    status: Status
    turn: int
    round: int | None
    phase: str | None
    awaited: list[AwaitedSeat]
    deadline_ms: int | None
    key_hash: str
    state: Any
    orders: list[Any] | None
    mods: dict[str, ModView]
    office: str | None = None
    questions: list[QuestionView] = []
    live: Live | None = None
    """Set if the turn takes controls on the live socket, and no orders."""


class TurnReport(Struct, frozen=True):
    turn: int
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView
    rulings: list[RulingView] = []
    notices: list[Notice] = []


class Standings(Struct, frozen=True):
    game: str
    status: Status
    turn: int
    standings: list[Standing]


class Answer(Struct, frozen=True):
    """A command is in the log. `pending` means that its verdict is yet to come."""

    status: Literal["accepted", "pending"]
    game: str
    request: str
    seat: Seat | None = None
    reply: Any = None
    failed_mods: tuple[str, ...] = ()
    receipt: Receipt | None = None
    ruling: str | None = None


class Problem(Struct, frozen=True, omit_defaults=True):
    """An error in the form of RFC 9457."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    faults: tuple[Fault, ...] = ()
    receipt: Receipt | None = None


class GuestToken(Struct, frozen=True):
    token: str
    account: str


class MapSummary(Struct, frozen=True):
    map: str
    kind: str
    counts: dict[str, int]
    warnings: list[Fault]


class ModOffer(Struct, frozen=True):
    """An installed mod. The last two schemas are of the payloads that players send it."""

    name: str
    version: int
    description: str
    settings_schema: dict[str, Any]
    message_schema: dict[str, Any] | None
    order_schema: dict[str, Any] | None


class ModSummary(Struct, frozen=True):
    """An uploaded mod."""

    package: str
    hooks: list[str]
    description: str
    images: list[str]
    warnings: list[Fault]


class UploadedMod(Struct, frozen=True):
    package: str
    name: str | None
    """That of the folder or the zip, if the upload had one."""
    uploaded_ms: int


class ModList(Struct, frozen=True):
    installed: list[ModOffer]
    uploaded: list[UploadedMod]
    """The caller's own, the newest first."""


class ModSession(Struct, frozen=True):
    id: str
    game: str | None
    mod: str
    package: str
    expires_ms: int
    screen: Screen


class _Update(Struct, frozen=True, tag_field="type"):
    cursor: str
    turn: int


class SeatTaken(_Update, frozen=True, tag="seat_taken"):
    seat: Seat
    account: str


class SeatLeft(_Update, frozen=True, tag="seat_left"):
    seat: Seat
    account: str
    how: Literal["left", "kicked", "moved"]


class InvitationChanged(_Update, frozen=True, tag="invitation"):
    account: str
    how: Literal["invited", "declined", "withdrawn"]


class GameCancelled(_Update, frozen=True, tag="cancelled"):
    pass


class SeatCommitted(_Update, frozen=True, tag="committed"):
    seat: Seat


class SeatWithdrew(_Update, frozen=True, tag="withdrew"):
    seat: Seat


class GameChanged(_Update, frozen=True, tag="changed"):
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView
    rulings: list[RulingView] = []
    notices: list[Notice] = []


class TurnResolved(_Update, frozen=True, tag="turn_resolved"):
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView


class GameAudited(_Update, frozen=True, tag="audited"):
    account: str


LobbyUpdate = SeatTaken | SeatLeft | InvitationChanged | GameCancelled
Update = LobbyUpdate | SeatCommitted | SeatWithdrew | GameChanged | TurnResolved | GameAudited
