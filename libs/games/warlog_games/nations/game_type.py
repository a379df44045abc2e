"""The game type `nations`."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Deed, Example, GameType, MapReading, Office, Shapes
from warlog_games.nations import typed_settings
from warlog_games.nations.decisions import Decision
from warlog_games.nations.events import Event
from warlog_games.nations.example_world import built_in_worlds
from warlog_games.nations.hooks import Announce, Effect, Forbid
from warlog_games.nations.options import Options
from warlog_games.nations.orders import Order
from warlog_games.nations.reports.documents import DOCUMENTS
from warlog_games.nations.reports.words import in_words
from warlog_games.nations.rules import NationsRules
from warlog_games.nations.settings import Settings
from warlog_games.nations.sheets.columns import SheetOptions
from warlog_games.nations.sheets.reading import is_sheet, read_world
from warlog_games.nations.state import State, World
from warlog_games.nations.view import View


class Nations(GameType[World, Settings]):
    name = "nations"
    version = 1
    shapes = Shapes(
        map=World,
        settings=Settings,
        state=State,
        order=Order,
        action=None,
        event=Event,
        effect=Effect,
        view=View,
        options=Options,
        report=Event,
        decision=Decision,
    )
    offices = (Office("judge"),)
    documents = DOCUMENTS
    example = Example(
        game_settings={"day_seconds": None, "approve_declarations": True, "last_day": 40}, seats=6
    )

    def read_map(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> MapReading[World]:
        return read_world(data, companion, options or {})

    def map_options_schema(self) -> Mapping[str, Any]:
        return SheetOptions.model_json_schema()

    def recognises(self, data: bytes) -> bool:
        return is_sheet(data)

    def built_in_maps(self) -> Mapping[str, World]:
        return built_in_worlds()

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        return typed_settings.PRESETS

    def settings_schema(self) -> Mapping[str, Any]:
        return typed_settings.TypedSettings.model_json_schema()

    def read_settings(
        self, typed: Mapping[str, Any], game_map: World, seats: int, preset: str | None = None
    ) -> Settings:
        return typed_settings.read_settings(typed, preset)

    def change_settings(
        self, settings: Settings, changes: Mapping[str, Any], game_map: World, seats: int
    ) -> Settings:
        return typed_settings.changed(settings, changes)

    def describe(self, event: Any) -> str | None:
        return in_words(event)

    def deed_of(self, effect: Effect) -> Deed:
        if isinstance(effect, Forbid):
            return "skipped"
        return "added" if isinstance(effect, Announce) else "changed"

    def rules(self, game_map: World, settings: Settings) -> NationsRules:
        return NationsRules(game_map, settings)


NATIONS = Nations()
