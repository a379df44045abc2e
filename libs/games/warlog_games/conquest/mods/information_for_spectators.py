"""Information for Spectators: every player's strength, whatever the fog."""

from pydantic import Field

from warlog_engine import ModSettings
from warlog_games.conquest.modding import (
    NEUTRAL,
    GameReader,
    OrderCall,
    StartGameCall,
)
from warlog_games.conquest.mods.closing import ClosingMod
from warlog_games.conquest.mods.holdings import Holdings


class InformationSettings(ModSettings):
    spectators_only: bool = Field(
        default=True, description="Whether the figures are kept from the players."
    )


class InformationForSpectators(ClosingMod[InformationSettings]):
    """Shows spectators each player's territories, bonuses, armies and income."""

    name = "information-for-spectators"
    game_type = "conquest"
    settings_model = InformationSettings

    _holdings: Holdings | None = None

    def on_start_game(self, call: StartGameCall) -> None:
        self._publish(call.game)

    def close_round(self, call: OrderCall) -> None:
        self._publish(call.game)

    def _publish(self, game: GameReader) -> None:
        self._holdings = held = self._holdings or Holdings(game)
        held.refresh()
        store = self.spectator_data if self.settings.spectators_only else self.public_data
        store["round"] = game.round
        store["neutral"] = {
            "territories": held.territories[NEUTRAL],
            "armies": held.armies[NEUTRAL],
        }
        store["players"] = [
            {
                "seat": seat,
                "territories": held.territories[seat],
                "bonuses": held.bonuses[seat],
                "armies": held.armies[seat],
                "income": game.income(seat),
            }
            for seat in game.playing
        ]
