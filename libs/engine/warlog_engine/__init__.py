"""What all game types share. The names here are all that a game type or a mod needs."""

from warlog_engine.dice import Dice
from warlog_engine.game_type import (
    REFEREE,
    SPECTATOR,
    Commitment,
    GameType,
    MapReading,
    Rules,
    Shapes,
    Standing,
    Step,
    Table,
    Viewer,
)
from warlog_engine.hooks import EffectError, HookCall, Hooks, Mod, ModSettings
from warlog_engine.offline import OfflineGame
from warlog_engine.typed_input import refusal_of, validated
from warlog_events.outcomes import Due, Prompt
from warlog_events.record import Record, Seat
from warlog_events.refusal import Fault, RefusalError

__all__ = [
    "REFEREE",
    "SPECTATOR",
    "Commitment",
    "Dice",
    "Due",
    "EffectError",
    "Fault",
    "GameType",
    "HookCall",
    "Hooks",
    "MapReading",
    "Mod",
    "ModSettings",
    "OfflineGame",
    "Prompt",
    "Record",
    "RefusalError",
    "Rules",
    "Seat",
    "Shapes",
    "Standing",
    "Step",
    "Table",
    "Viewer",
    "refusal_of",
    "validated",
]
