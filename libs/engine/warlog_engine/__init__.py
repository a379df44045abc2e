"""What all game types share. The names here are all that a game type or a mod needs."""

from warlog_engine.clerk import Clerk, Deed, Luck, Minute, Working
from warlog_engine.dice import Dice, Roll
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
from warlog_engine.hooks import EffectError, Example, HookCall, Hooks, Mod, ModSettings
from warlog_engine.judging import ImportReading, Question, Ruling
from warlog_engine.offline import OfflineGame
from warlog_engine.paperwork import Advice, Document, DocumentFormat, DocumentSource, NoteReading
from warlog_engine.told import RulingView
from warlog_engine.typed_input import refusal_of, validated
from warlog_events.inputs import Office
from warlog_events.outcomes import Due, Live, Prompt
from warlog_events.record import Record, Seat
from warlog_events.refusal import Fault, RefusalError

__all__ = [
    "REFEREE",
    "SPECTATOR",
    "Advice",
    "Clerk",
    "Commitment",
    "Deed",
    "Dice",
    "Document",
    "DocumentFormat",
    "DocumentSource",
    "Due",
    "EffectError",
    "Example",
    "Fault",
    "GameType",
    "HookCall",
    "Hooks",
    "ImportReading",
    "Live",
    "Luck",
    "MapReading",
    "Minute",
    "Mod",
    "ModSettings",
    "NoteReading",
    "Office",
    "OfflineGame",
    "Prompt",
    "Question",
    "Record",
    "RefusalError",
    "Roll",
    "Rules",
    "Ruling",
    "RulingView",
    "Seat",
    "Shapes",
    "Standing",
    "Step",
    "Table",
    "Viewer",
    "Working",
    "refusal_of",
    "validated",
]
