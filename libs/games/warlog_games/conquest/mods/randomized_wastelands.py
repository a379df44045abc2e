"""Randomized Wastelands: wastelands of all sizes."""

from collections.abc import Iterable

from pydantic import Field

from warlog_engine import Example, Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import (
    NEUTRAL,
    StartDistributionCall,
    StartGameCall,
    TerritoryChange,
)
from warlog_games.conquest.settings import Settings

_LARGEST_WASTELAND = 100_000


class RandomizedWastelandsSettings(ModSettings):
    amount: int = Field(
        default=5,
        ge=0,
        le=_LARGEST_WASTELAND,
        title="Largest shift",
        description="How far a size may move either way.",
    )


class RandomizedWastelands(Mod[RandomizedWastelandsSettings]):
    """Makes each wasteland larger or smaller at random, before anybody picks."""

    name = "randomized-wastelands"
    game_type = "conquest"
    settings_model = RandomizedWastelandsSettings
    example = Example(game_settings={"wastelands": 5})

    @classmethod
    def check_game(
        cls, settings: RandomizedWastelandsSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if game_settings.scenario or not game_settings.wastelands:
            yield Fault("no_wastelands", "The game has no wastelands.")

    def on_start_distribution(self, call: StartDistributionCall) -> None:
        self._resize(call)

    def on_start_game(self, call: StartGameCall) -> None:
        if not call.game.settings.manual_picks:
            self._resize(call)

    def _resize(self, call: StartDistributionCall | StartGameCall) -> None:
        game, amount = call.game, self.settings.amount
        for land in game.wastelands:
            if game.owner(land) == NEUTRAL:
                size = game.armies(land) + self.dice.below("size", 2 * amount + 1) - amount
                call.edit(TerritoryChange(land, armies=max(0, min(size, _LARGEST_WASTELAND))))
