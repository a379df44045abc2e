"""All that a mod for the arena imports, beside `warlog_engine`."""

from warlog_games.arena import events
from warlog_games.arena.flags.checks import flag_faults
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.hooks import Notice, Question

__all__ = ["FlagType", "Notice", "Question", "events", "flag_faults"]
