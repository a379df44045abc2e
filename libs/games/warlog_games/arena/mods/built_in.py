"""The entry point of the arena's mods."""

from warlog_games.arena.mods.customs import Customs
from warlog_games.arena.mods.trick_shots import TrickShots

MODS = (Customs, TrickShots)
