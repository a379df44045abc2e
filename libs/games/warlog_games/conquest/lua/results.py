"""The result of the order in hand, into Lua, and a script's changes to it back."""

from typing import Any

from warlog_games.conquest.combat import NO_FORCE, Force, Outcome
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.effects import ChangeResult
from warlog_games.conquest.hooks.turn_calls import OrderCall
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.lua.forces import read_force
from warlog_games.conquest.lua.given import Fields, as_written, counts, was_written
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.lua.order_objects import airlift_result_object, result_object
from warlog_games.conquest.moves import is_transfer
from warlog_games.conquest.orders import Airlift, Move
from warlog_lua.values import Object

_LOSSES = ("AttackingArmiesKilled", "DefendingArmiesKilled", "DamageToSpecialUnits")


def result_of(call: OrderCall, game: Game, names: Names) -> Object | None:
    order, seat = call.order, call.seat
    if isinstance(order, Airlift):
        return airlift_result_object(call.result.sent if call.result else NO_FORCE, seat, names)
    if not isinstance(order, Move):
        return None
    return result_object(outcome_of(call, order, game), seat, game.owner(order.target), names)


def outcome_of(call: OrderCall, move: Move, game: Game) -> Outcome:
    """To scripts, a move that fails is one that sends nobody."""
    return call.result or Outcome(
        NO_FORCE, call.failure == "no_armies" and not is_transfer(game, call.seat, move)
    )


def read_result(result: Fields, call: OrderCall, game: Game, names: Names) -> ChangeResult | None:
    """As in Warzone, another force does not fight the battle anew: the losses stand as they are."""
    order = call.order
    assert isinstance(order, Move | Airlift)
    sent_field = "ArmiesAirlifted" if isinstance(order, Airlift) else "ActualArmies"
    is_force_changed = was_written(result, sent_field)
    if not call.result and not (call.failure == "no_armies" and is_force_changed):
        return None
    change: dict[str, Any] = {}
    if is_force_changed:
        sent = _force_in(result, sent_field, names)
        change["armies"] = min(sent.armies, game.armies(order.source))
        change |= {"commander": sent.commander, "units": tuple(unit.id for unit in sent.units)}
    has_losses = call.result or any(was_written(result, field) for field in _LOSSES)
    if has_losses and not is_transfer(game, call.seat, order):
        change |= _read_losses(result, names)
    return ChangeResult(**change) if change else None


def _force_in(result: Fields, name: str, names: Names) -> Force:
    with as_written(result, name) as armies:
        return read_force(armies, name, names)


def _read_losses(result: Fields, names: Names) -> dict[str, Any]:
    attackers, defenders = (_force_in(result, name, names) for name in _LOSSES[:2])
    with as_written(result, "DamageToSpecialUnits") as table:
        damage = counts(table, "a unit's damage", 0, LARGEST_COUNT)
    return {
        "attackers_killed": attackers.armies,
        "defenders_killed": defenders.armies,
        "attacking_commander_killed": attackers.commander,
        "defending_commander_killed": defenders.commander,
        "units_killed": tuple(unit.id for unit in attackers.units + defenders.units),
        "wounds": {unit: wound for unit, wound in damage if isinstance(unit, str) and wound},
    }
