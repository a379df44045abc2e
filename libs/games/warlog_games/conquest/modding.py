"""All that a mod for conquest imports, besides the types of order."""

from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.hooks.effects import (
    CardChange,
    EventOrder,
    GoldChange,
    IncomeChange,
    TerritoryChange,
)
from warlog_games.conquest.hooks.game_reader import GameReader
from warlog_games.conquest.hooks.message_call import MessageCall
from warlog_games.conquest.hooks.set_up_calls import (
    CreatedCall,
    StartDistributionCall,
    StartGameCall,
)
from warlog_games.conquest.hooks.turn_calls import OrderCall, TurnEndCall, TurnStartCall
from warlog_games.conquest.state import NEUTRAL

__all__ = [
    "NEUTRAL",
    "CardChange",
    "CreatedCall",
    "EventOrder",
    "Force",
    "GameReader",
    "GoldChange",
    "IncomeChange",
    "MessageCall",
    "OrderCall",
    "Outcome",
    "StartDistributionCall",
    "StartGameCall",
    "TerritoryChange",
    "TurnEndCall",
    "TurnStartCall",
]
