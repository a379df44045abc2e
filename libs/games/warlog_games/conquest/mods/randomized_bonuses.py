"""Randomized Bonuses: no two games on a map pay the same."""

from collections.abc import Iterable

from pydantic import Field

from warlog_engine import Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import CreatedCall
from warlog_games.conquest.mods.bonus_values import (
    LARGEST_VALUE,
    clamped,
    overlap_faults,
    values_set,
)
from warlog_games.conquest.settings import Settings


class RandomizedBonusesSettings(ModSettings):
    amount: int = Field(
        default=2,
        ge=0,
        le=LARGEST_VALUE,
        title="Largest shift",
        description="How far a value may move either way.",
    )
    allow_negative: bool = Field(
        default=False,
        title="Allow negative bonuses",
        description="Also move bonuses worth 0 or less, and let values go below 0.",
    )


class RandomizedBonuses(Mod[RandomizedBonusesSettings]):
    """Moves the value of each bonus up or down at random when the game is created."""

    name = "randomized-bonuses"
    game_type = "conquest"
    settings_model = RandomizedBonusesSettings

    @classmethod
    def check_game(
        cls, settings: RandomizedBonusesSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if settings.allow_negative:
            yield from overlap_faults("allow_negative", game_map, game_settings)

    def on_created(self, call: CreatedCall) -> None:
        amount, allow_negative = self.settings.amount, self.settings.allow_negative
        already_set, changed = values_set(call), {}
        for bonus in call.map.bonuses:
            value = already_set.get(bonus.id, bonus.value)
            may_move = value > 0 or allow_negative
            if may_move and (shift := self.dice.below("bonus", 2 * amount + 1) - amount):
                moved = clamped(value + shift)
                changed[bonus.id] = moved if allow_negative else max(0, moved)
        call.set_bonus_values(changed)
