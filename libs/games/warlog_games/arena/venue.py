"""A world and settings, with all that can be worked out from them once."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from warlog_engine import Fault
from warlog_events.record import decode, encode
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.settings import Settings
from warlog_games.arena.space.routes import Routes
from warlog_games.arena.space.terrain import Terrain
from warlog_games.arena.state import State
from warlog_games.arena.tuning import Tuning
from warlog_games.arena.worlds.model import World

FlagJudge = Callable[[FlagType, Sequence[FlagType]], Sequence[Fault]]
"""What is wrong with a new flag, given those that mods have added before it."""

_CACHED_TUNINGS = 32


class Venue:
    def __init__(self, world: World, settings: Settings, judge_flag: FlagJudge) -> None:
        self.world = world
        self.settings = settings
        self.judge_flag = judge_flag
        self._tuning = Tuning(world, settings)
        self._modded = lru_cache(_CACHED_TUNINGS)(self._tune)

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.world, self._tuning.variables["_worldSize"])

    @cached_property
    def routes(self) -> Routes:
        variables = self._tuning.variables
        bump, height = variables["_maxBumpHeight"], variables["_tankHeight"]
        return Routes(self.terrain, min(bump, height), height)

    def tuning(self, state: State) -> Tuning:
        if state.variables or state.flag_types:
            return self._modded(encode((state.variables, state.flag_types)))
        return self._tuning

    def _tune(self, changes: bytes) -> Tuning:
        variables, flag_types = decode(changes, tuple[dict[str, float | str], list[FlagType]])
        return Tuning(self.world, self.settings, variables, flag_types)
