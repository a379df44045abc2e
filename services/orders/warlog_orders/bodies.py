"""What callers send, and reading it strictly."""

from typing import Annotated, Any

from litestar import Request
from litestar.datastructures import State
from msgspec import Meta, Struct

from warlog_engine.screens import Gesture
from warlog_engine.sent_json import NoteText, Orders, Reason, SeatNumber, read_sent
from warlog_events.inputs import DEFAULT_MOD_TIMEOUT_MS, MAX_SEATS, FailurePolicy
from warlog_streams.tokens import ACCOUNT_PATTERN

MAX_MAP_BYTES = 32 * 1024 * 1024
MAX_RULING_BYTES = 4 * 1024 * 1024
ONE_LINE = r"^[^\x00-\x1f\x7f]*$(?!\n)"

Name = Annotated[str, Meta(min_length=1, max_length=64)]
ModName = Annotated[str, Meta(min_length=1, max_length=64, pattern=ONE_LINE)]
Account = Annotated[str, Meta(pattern=rf"^{ACCOUNT_PATTERN}$(?!\n)", max_length=64)]
Reference = Annotated[str, Meta(min_length=1, max_length=1000)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ModChoice(Body, frozen=True):
    name: ModName
    """An installed mod's, or with `package` what the game is to call the mod."""
    settings: dict[str, Any] = {}
    package: Name | None = None


ModChoices = Annotated[list[ModChoice], Meta(max_length=32)]
Title = Annotated[str, Meta(max_length=80, pattern=ONE_LINE)]


class NewGame(Body, frozen=True):
    game_type: Name
    seats: SeatNumber = 2
    map: Name | None = None
    preset: Name | None = None
    settings: dict[str, Any] = {}
    mods: ModChoices = []
    on_mod_failure: FailurePolicy = "skip"
    mod_timeout_seconds: Annotated[int, Meta(ge=1, le=86_400)] = DEFAULT_MOD_TIMEOUT_MS // 1000
    seed: Name | None = None
    judges: dict[Account, Name] = {}
    """Each account's office. With none, the host holds the game type's first."""
    title: Title = ""
    private: bool = False
    practice: bool = False
    bots: Annotated[list[SeatNumber], Meta(max_length=MAX_SEATS)] = []


class Joining(Body, frozen=True):
    seat: SeatNumber | None = None
    entropy: Annotated[str, Meta(max_length=128)] = ""
    team: Name | None = None


class OrderList(Body, frozen=True):
    orders: Orders
    seat: SeatNumber | None = None
    reason: Reason | None = None
    """From a judge who stands in for `seat`."""


class Note(Body, frozen=True):
    text: NoteText
    seat: SeatNumber | None = None
    reason: Reason | None = None


class OrderTrial(Body, frozen=True):
    orders: Orders | None = None
    text: NoteText | None = None
    seat: SeatNumber | None = None
    reason: Reason | None = None
    turn: Annotated[int, Meta(ge=0, le=999_999_999)] | None = None
    """The turn that the commit would name. By default the open one."""


class Action(Body, frozen=True):
    action: dict[str, Any]
    seat: SeatNumber | None = None
    reason: Reason | None = None


class Resuming(Body, frozen=True):
    skip_failed: bool = False
    reason: Reason = ""


class Pausing(Body, frozen=True):
    reason: Reason


class NewRuling(Body, frozen=True):
    decision: Any
    reason: Reason
    question: Reference | None = None
    overturns: Reference | None = None


class NewVote(Body, frozen=True):
    question: Reference
    decision: Any
    reason: Reason


class SettingChanges(Body, frozen=True):
    changes: Annotated[dict[str, Any], Meta(min_length=1)]
    reason: Reason
    from_turn: Annotated[int, Meta(ge=0, le=999_999_999)] | None = None


class Appointment(Body, frozen=True):
    account: Account
    office: Name | None
    reason: Reason = ""


class SeatOffer(Body, frozen=True):
    seat: SeatNumber
    to: Account | None
    reason: Reason = ""


class ModFiles(Body, frozen=True):
    files: dict[str, str]


class NewFormSession(Body, frozen=True, tag="form"):
    game_type: Name
    package: Name
    mod: ModName = "mod"
    settings: dict[str, Any] = {}


class NewGameSession(Body, frozen=True, tag="game"):
    game: Name
    mod: ModName


NewSession = NewFormSession | NewGameSession


class ModEvent(Body, frozen=True):
    gesture: Gesture
    draft: Orders | None = None


class StrictRequest(Request[Any, Any, State]):
    """Litestar would turn "5" into 5, and leave the cause out of some refusals."""

    async def json(self) -> Any:
        kind = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        return read_sent(await self.body(), kind)
