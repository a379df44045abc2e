"""Buy Neutral: gold instead of conquest."""

from contextlib import suppress
from typing import Literal

from pydantic import Field

from warlog_engine import Example, ModSettings, RefusalError, Seat
from warlog_games.conquest.modding import (
    NEUTRAL,
    CustomOrder,
    GameReader,
    GoldChange,
    OrderCall,
    TerritoryChange,
    TurnStartCall,
)
from warlog_games.conquest.mods.board import has_special_unit
from warlog_games.conquest.mods.needs import CommerceMod
from warlog_games.conquest.mods.player_input import (
    Payload,
    TerritoryNumber,
    order_for,
    read_order,
    require,
    turning_down,
)


class BuyNeutralSettings(ModSettings):
    price_per_army: int = Field(
        default=3, ge=0, le=100_000, description="The gold for each army on the territory."
    )


class Purchase(Payload):
    """Buy a neutral territory in the phase `purchases`. The order's `cost` is the most you pay."""

    type: Literal["buy_neutral"]
    territory: TerritoryNumber = Field(description="A neutral territory whose armies you see.")


class BuyNeutral(CommerceMod[BuyNeutralSettings]):
    """Players can buy any neutral territory that they see, together with its armies."""

    name = "buy-neutral"
    game_type = "conquest"
    settings_model = BuyNeutralSettings
    order_model = Purchase
    example = Example(game_settings={"commerce": {}})

    def on_turn_start(self, call: TurnStartCall) -> None:
        # Sight counts as it was when the orders were given, or purchases could chain into the fog.
        self._seen: set[tuple[Seat, int]] = set()
        for seat in call.game.playing:
            for order in call.orders_of(seat):
                if isinstance(order, CustomOrder) and order.mod == self.name:
                    with suppress(RefusalError):
                        self._note_sight(call.game, seat, order)

    def on_order(self, call: OrderCall) -> None:
        if order := order_for(self.name, call):
            with turning_down(call):
                if call.added_by:
                    self._note_sight(call.game, call.seat, order)
                self._buy(call, order)

    def _note_sight(self, game: GameReader, seat: Seat, order: CustomOrder) -> None:
        land = _wanted(game, order)
        if game.sees_armies(seat, land):
            self._seen.add((seat, land))

    def _buy(self, call: OrderCall, order: CustomOrder) -> None:
        game, seat, land = call.game, call.seat, _wanted(call.game, order)
        # First, since the other reasons would tell what the fog hides.
        require((seat, land) in self._seen, f"You cannot see the armies on territory {land}.")
        require(game.owner(land) == NEUTRAL, f"Territory {land} is not neutral.")
        require(not has_special_unit(game, land), f"A special unit stands on territory {land}.")
        changes: list[TerritoryChange | GoldChange] = [TerritoryChange(land, owner=seat)]
        if not call.is_free:
            price = self.settings.price_per_army * game.armies(land)
            require(price <= order.cost, f"The price is {price} gold, and you offer {order.cost}.")
            require(order.cost <= game.gold(seat), f"You no longer have {order.cost} gold.")
            changes += [GoldChange(seat, order.cost - price)] if order.cost > price else []
        message = f"Seat {seat} buys territory {land}."
        call.add_event(message, *changes, seat=seat, visible_to=(), only_if_kept=True)


def _wanted(game: GameReader, order: CustomOrder) -> int:
    land = read_order(Purchase, order, may_cost=True).territory
    require(order.in_phase == "purchases", 'Give this order with "in_phase": "purchases".')
    require(land in game.territories, f"The map has no territory {land}.")
    return land
