"""Every few rounds winter comes: attacks falter, and brigades camped abroad freeze."""

from pydantic import Field

from warlog_engine import Example, Mod, ModSettings
from warlog_games.campaign.hooks import BattleCall, RoundEndCall, RoundStartCall


class WinterSettings(ModSettings):
    every_rounds: int = Field(4, ge=1, le=100)
    attack_penalty: int = Field(3, ge=0, le=1000)


class HardWinter(Mod[WinterSettings]):
    name = "hard-winter"
    game_type = "campaign"
    settings_model = WinterSettings
    example = Example(settings={"every_rounds": 3})

    def on_round_start(self, call: RoundStartCall) -> None:
        if self._is_winter(call.round):
            call.announce("Winter has come. Brigades that end the round abroad will freeze.")

    def on_battle(self, call: BattleCall) -> None:
        if self._is_winter(call.round) and call.fixture.kind != "naval":
            for line in call.fixture.lines:
                if line.side != call.fixture.defender:
                    call.add_power(line.side, -self.settings.attack_penalty, "winter")

    def on_round_end(self, call: RoundEndCall) -> None:
        if self._is_winter(call.round):
            view = call.view()
            for unit in view.units:
                if unit.is_brigade and not unit.aboard and view.areas[unit.area].side != unit.side:
                    call.deplete(unit.id, 1, "winter")

    def _is_winter(self, round_number: int) -> bool:
        return round_number % self.settings.every_rounds == 0
