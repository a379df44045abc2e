"""A small board, and mods written in a line."""

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    PERU,
    RED,
    given_live,
    held,
    neutral,
)
from warlog_engine import Mod
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.orders import Move

FRONT = {"peru": held(RED, 9), "brazil": held(BLUE, 3), "egypt": neutral(2), "india": held(RED, 1)}
INVASION = Move(PERU, BRAZIL, 8)


def mod(name="test", **hooks):
    """Each keyword is a hook, as a function of its call."""
    methods = {hook: staticmethod(handler) for hook, handler in hooks.items()}
    return type(name, (Mod,), {"name": name, "game_type": "conquest", **methods})


def on_moves(handler, name="test"):
    return mod(name, on_order=lambda call: isinstance(call.order, Move) and handler(call))


def at_turn_end(*changes, **event):
    return mod(on_turn_end=lambda call: call.add_event("News", *changes, **event))


def staged(*changes, mods=(), **scene):
    """A game whose starting position a mod has changed."""
    stage = mod("stage", on_start_game=lambda call: call.edit(*changes))
    return given_live([stage, *mods], **scene)


def on(territory, *units):
    return TerritoryChange(territory, add_units=units)
