"""Don't Lose a Territory: one lost territory loses the game."""

from functools import cached_property, partial

from pydantic import Field

from warlog_engine import ModSettings, Seat
from warlog_games.conquest.modding import NEUTRAL, OrderCall, TurnStartCall
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.board import attack_in, knock_out


class DontLoseSettings(ModSettings):
    only_starts: bool = Field(
        default=False,
        title="Only starts count",
        description="Only the territories with which a player started count.",
    )


class DontLoseATerritory(ReactingMod[DontLoseSettings]):
    """A player who loses a territory to an attack is out. Gifts and blockades do not count."""

    name = "dont-lose-a-territory"
    game_type = "conquest"
    settings_model = DontLoseSettings

    def on_turn_start(self, call: TurnStartCall) -> None:
        # Not sooner: a later mod may still move the starts when the game begins.
        game = call.game
        if self.settings.only_starts and game.round == 1:
            owned = ([game.owner(land), land] for land in game.territories)
            self.private_data["starts"] = [start for start in owned if start[0] != NEUTRAL]

    def consider(self, call: OrderCall) -> None:
        if attack := attack_in(call):
            defender = call.game.owner(attack.target)
            counts = not self.settings.only_starts or (defender, attack.target) in self._starts
            if defender != NEUTRAL and counts:
                self.after(call, partial(_judge, call, defender))

    @cached_property
    def _starts(self) -> set[tuple[Seat, int]]:
        return {(seat, land) for seat, land in self.private_data.get("starts", ())}


def _judge(battle: OrderCall, defender: Seat, call: OrderCall) -> None:
    if battle.result is not None and battle.result.captured:
        knock_out(call, defender, f"Seat {defender} lost a territory, and is out.")
