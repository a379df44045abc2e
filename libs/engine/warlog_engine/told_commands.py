"""A seat's commands as they travel over a game's WebSocket, and the replies to them."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from warlog_engine.sent_json import NoteText, Orders, Reason, SeatNumber
from warlog_engine.told import Answer, Problem

Key = Annotated[str, Meta(min_length=1, max_length=255)]


class _SeatCommand(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="type"):
    key: Key
    """The idempotency key, which the reply repeats. HTTP takes the same command under it."""
    turn: Annotated[int, Meta(ge=0, le=999_999_999)]
    seat: SeatNumber | None = None
    reason: Reason | None = None
    """From a judge who stands in for `seat`."""


class CommitOrders(_SeatCommand, frozen=True, tag="commit"):
    orders: Orders


class CommitNote(_SeatCommand, frozen=True, tag="commit_note"):
    text: NoteText


class WithdrawOrders(_SeatCommand, frozen=True, tag="withdraw"):
    pass


class TakeAction(_SeatCommand, frozen=True, tag="act"):
    action: dict[str, Any]


class CommandAnswered(Struct, frozen=True, tag_field="type", tag="answer"):
    key: str
    answer: Answer


class CommandRefused(Struct, frozen=True, tag_field="type", tag="refusal"):
    key: str | None
    """None if the message had none that could be read."""
    problem: Problem
    retry_after_s: int | None = None


SocketCommand = CommitOrders | CommitNote | WithdrawOrders | TakeAction
CommandReply = CommandAnswered | CommandRefused
