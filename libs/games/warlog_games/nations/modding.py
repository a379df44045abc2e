"""All that a Python mod of `nations` imports, beside `warlog_engine` and the orders."""

from warlog_games.nations.hooks import BattleCall, DayEndCall, DayStartCall, OrderCall

__all__ = ["BattleCall", "DayEndCall", "DayStartCall", "OrderCall"]
