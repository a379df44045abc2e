"""What a viewer is told: the bodies of the gateway's answers and of the notifier's pushes.

Fields typed `Any` belong to the game type.
"""

from typing import Any, Literal

from msgspec import Struct

from warlog_engine.game_type import Standing
from warlog_events.chain import Receipt
from warlog_events.inputs import FailurePolicy, ModFailure
from warlog_events.record import Seat
from warlog_events.refusal import Fault

Status = Literal["lobby", "playing", "paused", "finished"]


class SeatHolder(Struct, frozen=True):
    seat: Seat
    account: str | None


class ModInGame(Struct, frozen=True):
    name: str
    version: int
    settings: Any


class GameSummary(Struct, frozen=True):
    id: str
    game_type: str
    rules_version: int
    status: Status
    turn: int
    host: str
    seats: list[SeatHolder]
    map: str
    settings: Any
    mods: list[ModInGame]
    on_mod_failure: FailurePolicy
    seed_hash: str
    seed_was_chosen: bool
    seed: str | None


class AwaitedSeat(Struct, frozen=True):
    seat: Seat
    committed: bool
    bot: bool
    deadline_ms: int | None


class ModView(Struct, frozen=True):
    public: Any
    own: Any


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


class TurnReport(Struct, frozen=True):
    turn: int
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView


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


class _Update(Struct, frozen=True, tag_field="type"):
    cursor: str
    turn: int


class SeatTaken(_Update, frozen=True, tag="seat_taken"):
    seat: Seat
    account: str


class SeatCommitted(_Update, frozen=True, tag="committed"):
    seat: Seat


class SeatWithdrew(_Update, frozen=True, tag="withdrew"):
    seat: Seat


class GameChanged(_Update, frozen=True, tag="changed"):
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView


class TurnResolved(_Update, frozen=True, tag="turn_resolved"):
    events: list[Any]
    mod_failures: list[ModFailure]
    view: GameView


class GameAudited(_Update, frozen=True, tag="audited"):
    account: str


Update = SeatTaken | SeatCommitted | SeatWithdrew | GameChanged | TurnResolved | GameAudited
