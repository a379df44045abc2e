"""All that a mod for conquest imports, besides the orders of the plain game."""

from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.hints import Hints, Label
from warlog_games.conquest.hooks.effects import (
    CITY,
    CardChange,
    Change,
    EventOrder,
    GoldChange,
    IncomeChange,
    LiftFog,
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
from warlog_games.conquest.orders import CustomOrder, CustomPlay
from warlog_games.conquest.settings import CustomCardRules
from warlog_games.conquest.state import NEUTRAL, IncomeEntry
from warlog_games.conquest.units import Unit

__all__ = [
    "CITY",
    "NEUTRAL",
    "CardChange",
    "Change",
    "CreatedCall",
    "CustomCardRules",
    "CustomOrder",
    "CustomPlay",
    "EventOrder",
    "FogMod",
    "Force",
    "GameReader",
    "GoldChange",
    "Hints",
    "IncomeChange",
    "IncomeEntry",
    "Label",
    "LiftFog",
    "MessageCall",
    "OrderCall",
    "Outcome",
    "StartDistributionCall",
    "StartGameCall",
    "TerritoryChange",
    "TurnEndCall",
    "TurnStartCall",
    "Unit",
]
