"""Questions about the board, and changes to it, that several mods share."""

from warlog_engine import Seat
from warlog_games.conquest.modding import (
    NEUTRAL,
    Force,
    GameReader,
    OrderCall,
    TerritoryChange,
)
from warlog_games.conquest.orders import Move


def has_special_unit(game: GameReader, territory: int) -> bool:
    return game.has_commander(territory) or bool(game.units(territory))


def is_special(force: Force) -> bool:
    return force.commander or bool(force.units)


def attack_in(call: OrderCall) -> Move | None:
    """The call's order, if it comes to a battle and no mod has skipped it so far."""
    order, result = call.order, call.result
    is_battle = result is not None and result.is_attack and not call.is_skipped
    return order if is_battle and isinstance(order, Move) else None


def knock_out(call: OrderCall, seat: Seat, message: str) -> None:
    """The seat's territories turn neutral and keep their armies."""
    lands = call.game.territories_of(seat)
    if lands:
        call.add_event(message, *(TerritoryChange(land, owner=NEUTRAL) for land in lands))
