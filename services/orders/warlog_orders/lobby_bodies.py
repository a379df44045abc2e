"""What callers send to the routes of the lobby."""

from typing import Annotated, Any

from litestar.params import Parameter
from msgspec import Meta

from warlog_engine.sent_json import MAX_ORDERS, NoteText, SeatNumber
from warlog_engine.told_lobby import DraftPolicy
from warlog_events.inputs import MAX_SEATS
from warlog_orders.bodies import ONE_LINE, Account, Body, Joining, Name
from warlog_streams.tokens import ACCOUNT_PATTERN

PAGE_SIZE = 25

_DAY_S = 24 * 3600
_Code = Annotated[str, Meta(max_length=128)]
_Prose = Annotated[str, Meta(max_length=2000)]
_Line = Annotated[str, Meta(min_length=1, max_length=80, pattern=rf"^(?=.*\S){ONE_LINE[1:]}")]

AccountArg = Annotated[str, Parameter(pattern=rf"^{ACCOUNT_PATTERN}$(?!\n)", max_length=64)]
LimitArg = Annotated[int, Parameter(ge=1, le=100)]
CursorArg = Annotated[
    str | None, Parameter(pattern=r"^[0-9]{1,18}$(?!\n)", description="The last page's `next`.")
]


class SeatChoice(Body, frozen=True):
    seat: SeatNumber | None = None
    team: Name | None = None


class NewInvitation(Body, frozen=True):
    account: Account
    seat: SeatNumber | None = None
    team: Name | None = None


class Kicking(Body, frozen=True):
    account: Account


class NewLink(Body, frozen=True):
    uses: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    life_seconds: Annotated[int, Meta(ge=1, le=365 * _DAY_S)] = 7 * _DAY_S


class LinkCode(Body, frozen=True):
    code: _Code


class LinkAcceptance(Joining, frozen=True, kw_only=True):
    code: _Code


class NewProfile(Body, frozen=True):
    name: _Line
    about: _Prose = ""
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$(?!\n)")] | None = None


class Publication(Body, frozen=True):
    title: _Line
    description: _Prose = ""


class NewDraft(Body, frozen=True):
    orders: Annotated[list[Any], Meta(max_length=MAX_ORDERS)] | None = None
    text: NoteText | None = None
    at_deadline: DraftPolicy = "play"
