"""Better Not Fail An Attack: a failed attack has a price."""

from functools import partial
from typing import Literal

from pydantic import Field

from warlog_engine import ModSettings
from warlog_games.conquest.modding import OrderCall, TerritoryChange
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.board import attack_in, knock_out


class BetterNotFailSettings(ModSettings):
    penalty: Literal["elimination", "defender_gains"] = Field(
        default="elimination",
        title="Price of a failed attack",
        description="The attacker is out, or the defender gains as many armies as both sides lost.",
    )


class BetterNotFailAnAttack(ReactingMod[BetterNotFailSettings]):
    """A player whose attack fails loses the game, or else strengthens the defender."""

    name = "better-not-fail-an-attack"
    game_type = "conquest"
    settings_model = BetterNotFailSettings

    def consider(self, call: OrderCall) -> None:
        if attack := attack_in(call):
            self.after(call, partial(self._judge, call, attack.target))

    def _judge(self, battle: OrderCall, target: int, call: OrderCall) -> None:
        result = battle.result
        if result is None or result.captured:
            return
        if self.settings.penalty == "elimination":
            knock_out(call, battle.seat, f"Seat {battle.seat} failed an attack, and is out.")
        elif fallen := result.attackers_killed.armies + result.defenders_killed.armies:
            gain = TerritoryChange(target, add_armies=fallen)
            call.add_event("The fallen of a failed attack join the defenders.", gain, visible_to=())
