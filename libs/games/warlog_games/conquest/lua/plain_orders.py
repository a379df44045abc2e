"""Deploys and moves of nothing but armies as numbers, from which Lua builds the objects itself.

They are most of any turn, and this way no source text is written and compiled for them.
"""

from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.turn_calls import OrderCall
from warlog_games.conquest.lua.enums import MOVE_MODES
from warlog_games.conquest.lua.results import outcome_of
from warlog_games.conquest.orders import Deploy, Move


def as_numbers(
    call: OrderCall, game: Game, handle: int, player: int
) -> tuple[str, tuple[int, ...]] | None:
    """A function of `server.lua` and its arguments, or None if the order is not that plain."""
    order = call.order
    if isinstance(order, Deploy):
        return "deploy", (handle, player, order.territory, order.armies, call.is_free)
    if not isinstance(order, Move) or order.commander or order.units:
        return None
    outcome = outcome_of(call, order, game)
    sent, defenders = outcome.sent, outcome.defenders
    if sent.commander or sent.units or defenders.commander or defenders.units:
        return None
    return "move", (
        handle,
        player,
        order.source,
        order.target,
        MOVE_MODES[order.mode],
        order.percent is not None,
        order.percent or order.armies,
        order.attack_teammates,
        sent.armies,
        outcome.attackers_killed.armies,
        outcome.defenders_killed.armies,
        outcome.is_attack,
        outcome.captured if outcome.is_attack else sent.armies > 0,
    )
