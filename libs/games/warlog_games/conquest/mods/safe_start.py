"""Safe Start: a truce for the first rounds."""

from pydantic import Field

from warlog_engine import Mod, ModSettings
from warlog_games.conquest.modding import NEUTRAL, OrderCall
from warlog_games.conquest.orders import Move


class SafeStartSettings(ModSettings):
    turns: int = Field(
        default=10,
        ge=1,
        le=1_000,
        title="Safe rounds",
        description="How many rounds the truce lasts.",
    )


class SafeStart(Mod[SafeStartSettings]):
    """Players cannot attack each other in the first rounds. Neutrals and cards are fair game."""

    name = "safe-start"
    game_type = "conquest"
    settings_model = SafeStartSettings

    def on_order(self, call: OrderCall) -> None:
        if call.game.round <= self.settings.turns and _attacks_a_player(call):
            call.skip(f"Players cannot attack each other until round {self.settings.turns + 1}.")


def _attacks_a_player(call: OrderCall) -> bool:
    order, result = call.order, call.result
    is_attack = result is not None and result.is_attack
    return is_attack and isinstance(order, Move) and call.game.owner(order.target) != NEUTRAL
