"""Runtime Wastelands: the wastes spread as the game goes on."""

from pydantic import Field

from warlog_engine import Example, ModSettings
from warlog_games.conquest.modding import NEUTRAL, OrderCall, TerritoryChange, TurnEndCall
from warlog_games.conquest.mods.aftermath import ReactingMod


class RuntimeWastelandsSettings(ModSettings):
    per_round: int = Field(
        default=1,
        ge=0,
        le=1_000,
        title="Wastelands per round",
        description="How many wastelands appear after each round.",
    )


class RuntimeWastelands(ReactingMod[RuntimeWastelandsSettings]):
    """After each round, neutral territories drawn at random become wastelands."""

    name = "runtime-wastelands"
    game_type = "conquest"
    settings_model = RuntimeWastelandsSettings
    example = Example(game_settings={"wastelands": 5})

    def on_turn_end(self, call: TurnEndCall) -> None:
        self.after(call, self._lay_waste)

    def _lay_waste(self, call: OrderCall) -> None:
        game = call.game
        size = game.settings.wasteland_armies if game.settings.wastelands else 0
        candidates = [land for land in game.territories_of(NEUTRAL) if game.armies(land) != size]
        drawn = self.dice.shuffled("wastelands", candidates)[: self.settings.per_round]
        if drawn:
            wastes = (TerritoryChange(land, armies=size) for land in sorted(drawn))
            call.add_event("Neutral land turns to waste.", *wastes, visible_to=())
