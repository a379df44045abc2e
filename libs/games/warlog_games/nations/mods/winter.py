"""Winter: a season in which nobody wants to attack."""

from collections import Counter

from pydantic import Field

from warlog_engine import Mod, ModSettings
from warlog_games.nations.modding import BattleCall, DayEndCall, DayStartCall


class WinterSettings(ModSettings):
    mild_days: int = Field(default=10, ge=0, le=1_000, title="Days between winters")
    winter_days: int = Field(default=5, ge=1, le=1_000, title="Days of winter")
    attack_penalty: int = Field(default=2, ge=0, le=100, title="BP that attackers lose")
    units_per_fuel: int = Field(default=3, ge=1, le=1_000, title="Units that 1 F keeps warm a day")


class Winter(Mod[WinterSettings]):
    """Winter comes round again and again. It weakens every attack, and armies burn fuel."""

    name = "winter"
    game_type = "nations"
    settings_model = WinterSettings

    def on_day_start(self, call: DayStartCall) -> None:
        if self._is_winter(call.day) != self._is_winter(call.day - 1):
            call.announce("Winter has come." if self._is_winter(call.day) else "The thaw has come.")

    def on_battle(self, call: BattleCall) -> None:
        if self._is_winter(call.day):
            call.modify("attacker", "winter", -self.settings.attack_penalty)

    def on_day_end(self, call: DayEndCall) -> None:
        if self._is_winter(call.day):
            for nation, units in Counter(unit.nation for unit in call.world().units).items():
                call.book(nation, "fuel", -(units // self.settings.units_per_fuel), "heating")

    def _is_winter(self, day: int) -> bool:
        year = self.settings.mild_days + self.settings.winter_days
        return day > 0 and (day - 1) % year >= self.settings.mild_days
