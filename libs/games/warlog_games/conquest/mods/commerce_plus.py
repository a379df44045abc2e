"""Commerce Plus: gold for kills and captures."""

from typing import Self

from pydantic import model_validator

from warlog_engine import Example
from warlog_games.conquest.modding import OrderCall, TurnStartCall
from warlog_games.conquest.mods.closing import ClosingMod
from warlog_games.conquest.mods.needs import CommerceMod
from warlog_games.conquest.mods.spoils import Bounties, Spoils, payment


class CommercePlusSettings(Bounties):
    @model_validator(mode="after")
    def _pays_something(self) -> Self:
        if not (self.per_army_killed or self.per_territory_captured or self.per_bonus_completed):
            raise ValueError("Set at least one rate to something other than 0.")
        return self


class CommercePlus(ClosingMod[CommercePlusSettings], CommerceMod[CommercePlusSettings]):
    """Pays gold after each round for armies killed, territories captured and bonuses completed."""

    name = "commerce-plus"
    game_type = "conquest"
    settings_model = CommercePlusSettings
    example = Example(game_settings={"commerce": {}})

    def on_turn_start(self, call: TurnStartCall) -> None:
        self._spoils = Spoils(self.settings, call.game)

    def consider(self, call: OrderCall) -> None:
        self._spoils.watch(call)

    def close_round(self, call: OrderCall) -> None:
        earned = self._spoils.collect()
        for seat in call.game.playing:
            if gold := earned[seat]:
                message = f"Your battles {'earn' if gold > 0 else 'cost'} you {abs(gold)} gold."
                call.add_event(message, payment(seat, gold), seat=seat, visible_to=())
