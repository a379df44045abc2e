"""The game type `campaign`."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Deed, Example, GameType, MapReading, RefusalError, Shapes
from warlog_games.campaign import settings as settings_of
from warlog_games.campaign.decisions import Action, Decision
from warlog_games.campaign.documents import DOCUMENTS
from warlog_games.campaign.events import Event, Report
from warlog_games.campaign.guide.model import Guide
from warlog_games.campaign.guide.reading import is_a_guide, read_guide, sample_guide
from warlog_games.campaign.hooks import Announce, ModEffect
from warlog_games.campaign.names import unknown
from warlog_games.campaign.options import Options
from warlog_games.campaign.orders import Order
from warlog_games.campaign.questions import OFFICES
from warlog_games.campaign.rules import CampaignRules
from warlog_games.campaign.settings import PRESETS, Settings
from warlog_games.campaign.state import State
from warlog_games.campaign.typed_records import model_of
from warlog_games.campaign.views import View
from warlog_games.campaign.wording import in_words


class Campaign(GameType[Guide, Settings]):
    name = "campaign"
    version = 1
    shapes = Shapes(
        map=Guide,
        settings=Settings,
        state=State,
        order=Order,
        action=Action,
        event=Event,
        effect=ModEffect,
        view=View,
        options=Options,
        report=Report,
        decision=Decision,
    )
    offices = OFFICES
    documents = DOCUMENTS
    has_private_maps = True
    example = Example(game_settings={"fast": True, "last_round": 12}, seats=8)

    def read_map(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> MapReading[Guide]:
        reading = read_guide(data)
        if companion or options:
            raise RefusalError("invalid_map", "A guide is one file, and takes no options.")
        return reading

    def recognises(self, data: bytes) -> bool:
        return is_a_guide(data)

    def built_in_maps(self) -> Mapping[str, Guide]:
        return {"two-fires": sample_guide()}

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        return PRESETS

    def settings_schema(self) -> Mapping[str, Any]:
        return model_of(Settings).model_json_schema()

    def read_settings(
        self, typed: Mapping[str, Any], game_map: Guide, seats: int, preset: str | None = None
    ) -> Settings:
        if preset is not None and preset not in PRESETS:
            raise RefusalError("unknown_preset", unknown("preset", preset, PRESETS))
        return settings_of.changed(settings_of.read_settings(PRESETS.get(preset or "", {})), typed)

    def change_settings(
        self, settings: Settings, changes: Mapping[str, Any], game_map: Guide, seats: int
    ) -> Settings:
        return settings_of.amended(settings, changes)

    def describe(self, event: Any) -> str | None:
        return in_words(event)

    def deed_of(self, effect: ModEffect) -> Deed:
        return "added" if isinstance(effect, Announce) else "changed"

    def rules(self, game_map: Guide, settings: Settings) -> CampaignRules:
        return CampaignRules(game_map, settings)


CAMPAIGN = Campaign()
