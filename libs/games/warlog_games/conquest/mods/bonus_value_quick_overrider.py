"""Bonus Value Quick Overrider: one formula for the value of every bonus."""

from collections.abc import Iterable

from pydantic import Field

from warlog_engine import Example, Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import CreatedCall
from warlog_games.conquest.mods.bonus_values import (
    LARGEST_VALUE,
    clamped,
    overlap_faults,
    values_set,
)
from warlog_games.conquest.settings import Settings


class QuickOverriderSettings(ModSettings):
    amount: int = Field(
        default=-1,
        ge=-LARGEST_VALUE,
        le=LARGEST_VALUE,
        title="Amount to add",
        description="Added to the number of territories in each bonus, to give its value.",
    )
    multiply: bool = Field(
        default=False, title="Multiply", description="Multiply by the amount instead of adding."
    )
    from_value: bool = Field(
        default=False,
        title="Start from the old value",
        description="Start from the bonus's value instead of its size.",
    )
    random_amount: int = Field(
        default=0,
        ge=0,
        le=LARGEST_VALUE,
        title="Random shift",
        description="Each new value then moves up or down by up to this much.",
    )
    change_non_positive: bool = Field(
        default=False,
        title="Change worthless bonuses",
        description="Also change the bonuses that are worth 0 or less.",
    )
    super_bonus_size: int = Field(
        default=15,
        ge=1,
        le=100_000,
        title="Size of a super bonus",
        description="The fewest territories of a super bonus.",
    )
    change_super_bonuses: bool = Field(
        default=False, title="Change super bonuses", description="Also change super bonuses."
    )
    small_super_bonuses: bool = Field(
        default=False,
        title="Small super bonuses",
        description="A super bonus that is changed is worth 1.",
    )


class BonusValueQuickOverrider(Mod[QuickOverriderSettings]):
    """Sets the value of each bonus from its size, or from its old value."""

    name = "bonus-value-quick-overrider"
    game_type = "conquest"
    settings_model = QuickOverriderSettings
    example = Example({"amount": 1})

    @classmethod
    def check_game(
        cls, settings: QuickOverriderSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if settings.change_non_positive:
            yield from overlap_faults("change_non_positive", game_map, game_settings)

    def on_created(self, call: CreatedCall) -> None:
        already_set, changed = values_set(call), {}
        for bonus in call.map.bonuses:
            old = already_set.get(bonus.id, bonus.value)
            new = self._new_value(old, len(bonus.territories), bonus.id in already_set)
            if new != old:
                changed[bonus.id] = new
        call.set_bonus_values(changed)

    def _new_value(self, value: int, size: int, was_set: bool) -> int:
        """A value that somebody set may be built on, but is never replaced."""
        settings = self.settings
        is_super = size >= settings.super_bonus_size
        if value <= 0 and not settings.change_non_positive:
            return value
        if is_super and not settings.change_super_bonuses:
            return value
        if is_super and settings.small_super_bonuses:
            return value if was_set else 1
        if was_set and not settings.from_value:
            return value

        base, spread = value if settings.from_value else size, settings.random_amount
        result = base * settings.amount if settings.multiply else base + settings.amount
        return clamped(result + self.dice.below("bonus", 2 * spread + 1) - spread)
