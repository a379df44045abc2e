"""The game type `conquest`."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Deed, GameType, MapReading, Shapes
from warlog_games.conquest.actions import Action, VoteToEnd
from warlog_games.conquest.events import Event, Report
from warlog_games.conquest.hooks.effects import AddOrder, Announce, Effect, Refuse, Reply, Skip
from warlog_games.conquest.lua.scripting import WarzoneScripting
from warlog_games.conquest.maps.built_in import built_in_maps
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.maps.reading import read_map
from warlog_games.conquest.orders import Order
from warlog_games.conquest.presets import PRESETS
from warlog_games.conquest.rules import ConquestRules
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import State
from warlog_games.conquest.typed_settings import TypedSettings
from warlog_games.conquest.views import Options, View
from warlog_games.conquest.warzone.settings import read_either_settings


class Conquest(GameType[Map, Settings]):
    name = "conquest"
    version = 1
    stalemate_action = VoteToEnd()
    set_up_hooks = ("created", "start_distribution", "start_game")
    shapes = Shapes(
        map=Map,
        settings=Settings,
        state=State,
        order=Order,
        action=Action,
        event=Event,
        effect=Effect,
        view=View,
        options=Options,
        report=Report,
    )

    def read_map(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> MapReading[Map]:
        return read_map(data, companion)

    def built_in_maps(self) -> Mapping[str, Map]:
        return built_in_maps()

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        return PRESETS

    def scripting(self) -> WarzoneScripting:
        return WarzoneScripting()

    def settings_schema(self) -> Mapping[str, Any]:
        return TypedSettings.model_json_schema()

    def read_settings(
        self, typed: Mapping[str, Any], game_map: Map, seats: int, preset: str | None = None
    ) -> Settings:
        return read_either_settings(typed, game_map, seats, preset)

    def deed_of(self, effect: Effect) -> Deed:
        if isinstance(effect, Skip | Refuse):
            return "skipped"
        return "added" if isinstance(effect, AddOrder | Announce | Reply) else "changed"

    def rules(self, game_map: Map, settings: Settings) -> ConquestRules:
        return ConquestRules(game_map, settings)


CONQUEST = Conquest()
