"""The game type `arena`."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Deed, Example, GameType, MapReading, Shapes
from warlog_games.arena.commands import Effect, FireServerShot, Veto
from warlog_games.arena.controls import Action, Control, Options, VoteToEnd
from warlog_games.arena.events import Event, Report
from warlog_games.arena.frames import Frame
from warlog_games.arena.live import LiveArenaRules
from warlog_games.arena.rules import ArenaRules
from warlog_games.arena.settings import Settings
from warlog_games.arena.state import State
from warlog_games.arena.typed_settings import PRESETS, TypedSettings, read_settings
from warlog_games.arena.wording import in_words
from warlog_games.arena.worlds.built_in import built_in_worlds
from warlog_games.arena.worlds.model import World
from warlog_games.arena.worlds.reading import is_world, read_world


class Arena(GameType[World, Settings]):
    name = "arena"
    version = 1
    shapes = Shapes(
        map=World,
        settings=Settings,
        state=State,
        order=Control,
        action=Action,
        event=Event,
        effect=Effect,
        view=Frame,
        options=Options,
        report=Report,
    )
    example = Example(game_settings={"time_limit_s": 90})
    stalemate_action = VoteToEnd()

    def recognises(self, data: bytes) -> bool:
        return is_world(data)

    def read_map(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> MapReading[World]:
        return read_world(data, companion)

    def describe(self, event: Report) -> str | None:
        return in_words(event)

    def built_in_maps(self) -> Mapping[str, World]:
        return built_in_worlds()

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        return PRESETS

    def settings_schema(self) -> Mapping[str, Any]:
        return TypedSettings.model_json_schema()

    def read_settings(
        self, typed: Mapping[str, Any], game_map: World, seats: int, preset: str | None = None
    ) -> Settings:
        return read_settings(typed, game_map, seats, preset)

    def deed_of(self, effect: Effect) -> Deed:
        if isinstance(effect, Veto):
            return "skipped"
        return "added" if isinstance(effect, FireServerShot) else "changed"

    def rules(self, game_map: World, settings: Settings) -> ArenaRules:
        return (LiveArenaRules if settings.live else ArenaRules)(game_map, settings)


ARENA = Arena()
