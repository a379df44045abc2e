"""Spawnbarriers: a wall of neutrals around every start."""

from pydantic import Field

from warlog_engine import Example, Mod, ModSettings
from warlog_games.conquest.modding import NEUTRAL, StartGameCall, TerritoryChange


class SpawnbarriersSettings(ModSettings):
    armies: int = Field(
        default=5,
        ge=0,
        le=100_000,
        title="Armies in the barrier",
        description="The neutrals on each territory of a barrier.",
    )
    radius: int = Field(
        default=1, ge=1, le=3, title="Radius", description="How many steps a barrier reaches."
    )


class Spawnbarriers(Mod[SpawnbarriersSettings]):
    """Sets the size of the neutrals near the players' starts, wastelands included."""

    name = "spawnbarriers"
    game_type = "conquest"
    settings_model = SpawnbarriersSettings
    # On the usual income, bots may skirmish for ever and never break through to a bonus.
    example = Example(game_settings={"base_income": 10})

    def on_start_game(self, call: StartGameCall) -> None:
        game = call.game
        beyond = set(game.territories_of(NEUTRAL))
        ring = [land for land in game.territories if land not in beyond]
        for _ in range(self.settings.radius):
            ring = sorted({near for land in ring for near in game.neighbours(land)} & beyond)
            beyond.difference_update(ring)
            call.edit(*(TerritoryChange(land, armies=self.settings.armies) for land in ring))
