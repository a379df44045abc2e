"""What a seat may do at once, without waiting for the turn to resolve."""

from typing import Annotated, Any

from msgspec import Meta

from warlog_engine import Record
from warlog_games.conquest.limits import LONGEST_VACATION_SECONDS, SeatNumber


class _Action(Record, tag_field="type"):
    pass


class Surrender(_Action, tag="surrender"):
    pass


class WithdrawSurrender(_Action, tag="withdraw_surrender"):
    pass


class AcceptSurrender(_Action, tag="accept_surrender"):
    seat: SeatNumber


class Boot(_Action, tag="boot"):
    seat: SeatNumber


class TakeVacation(_Action, tag="take_vacation"):
    seconds: Annotated[int, Meta(ge=1, le=LONGEST_VACATION_SECONDS)] = LONGEST_VACATION_SECONDS


class VoteToEnd(_Action, tag="vote_to_end"):
    pass


class WithdrawVote(_Action, tag="withdraw_vote"):
    pass


class ReturnFromAi(_Action, tag="return_from_ai"):
    pass


class ModMessage(_Action, tag="mod_message"):
    mod: Annotated[str, Meta(min_length=1, max_length=200)]
    payload: dict[str, Any] = {}
    """Any JSON object of up to 64 KiB."""


Action = (
    Surrender
    | WithdrawSurrender
    | AcceptSurrender
    | Boot
    | TakeVacation
    | VoteToEnd
    | WithdrawVote
    | ReturnFromAi
    | ModMessage
)
