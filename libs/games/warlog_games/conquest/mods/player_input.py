"""Reading the messages and custom orders that players send to a mod, and turning them down."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from warlog_engine import RefusalError, Seat, validated
from warlog_games.conquest.limits import LARGEST_ID, MOST_SEATS
from warlog_games.conquest.modding import CustomOrder, GameReader, MessageCall, OrderCall

_ModelT = TypeVar("_ModelT", bound=BaseModel)
_CODE = "refused_by_mod"
_LONGEST_REASON = 500
"""A reason may quote what the player typed."""

SeatNumber = Annotated[int, Field(ge=1, le=MOST_SEATS)]
TerritoryNumber = Annotated[int, Field(ge=-LARGEST_ID, le=LARGEST_ID)]


class Payload(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


@contextmanager
def turning_down(call: MessageCall | OrderCall) -> Iterator[None]:
    """A check that fails in the block refuses the message, or skips the order, with its reason."""
    try:
        yield
    except RefusalError as refusal:
        turn_down = call.refuse if isinstance(call, MessageCall) else call.skip
        turn_down(refusal.detail[:_LONGEST_REASON])


def require(is_met: object, reason: str) -> None:
    if not is_met:
        raise RefusalError(_CODE, reason)


def require_other_player(game: GameReader, seat: Seat, other: Seat) -> None:
    require(other != seat, "Name a seat other than your own.")
    require(other in game.playing, f"Seat {other} is not in the game.")


def require_own_territory(game: GameReader, seat: Seat, territory: int) -> None:
    is_own = territory in game.territories and game.owner(territory) == seat
    require(is_own, f"Territory {territory} is not yours.")


def read_message(model: type[_ModelT], call: MessageCall) -> _ModelT:
    require(call.seat in call.game.playing, "You are out of the game.")
    return validated(model, call.payload, _CODE)


def order_for(mod: str, call: OrderCall) -> CustomOrder | None:
    """The call's order, if it is meant for that mod and nobody has skipped it so far."""
    order = call.order
    if isinstance(order, CustomOrder) and order.mod == mod and not call.is_skipped:
        return order
    return None


def read_order(model: type[_ModelT], order: CustomOrder, may_cost: bool = False) -> _ModelT:
    # An offset would put the order ahead of every rival's.
    require(not order.phase_offset, "This order takes no phase_offset.")
    require(may_cost or not order.cost, "This order takes no cost.")
    if isinstance(order.payload, str):
        raise RefusalError(_CODE, "The payload must be a JSON object.")
    return validated(model, order.payload, _CODE)
