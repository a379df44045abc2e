"""Gift Armies: armies change sides, and scatter over the receiver's land."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal

from pydantic import Field

from warlog_engine import ModSettings, Seat
from warlog_games.conquest.limits import LARGEST_STACK
from warlog_games.conquest.modding import GameReader, OrderCall, TerritoryChange
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.player_input import (
    Payload,
    SeatNumber,
    TerritoryNumber,
    order_for,
    read_order,
    require,
    require_other_player,
    require_own_territory,
    turning_down,
)


class SendArmies(Payload):
    """Give armies to another player. Each lands on a random territory of theirs."""

    type: Literal["gift_armies"]
    territory: TerritoryNumber = Field(description="Your territory that they leave.")
    armies: int = Field(ge=1, le=LARGEST_STACK, description="Cut to those that can leave.")
    seat: SeatNumber = Field(description="Who gets them.")


class GiftArmies(ReactingMod[ModSettings]):
    """Players can give armies to any other player. They are spread over the receiver's land."""

    name = "gift-armies"
    game_type = "conquest"
    order_model = SendArmies

    def consider(self, call: OrderCall) -> None:
        if order := order_for(self.name, call):
            with turning_down(call):
                gift = read_order(SendArmies, order)
                require_other_player(call.game, call.seat, gift.seat)
                require_own_territory(call.game, call.seat, gift.territory)
                require(_leaving(call.game, call.seat, gift), "No army can leave that territory.")
                self.after(call, partial(self._hand_over, call.seat, gift))

    def _hand_over(self, giver: Seat, gift: SendArmies, call: OrderCall) -> None:
        armies, lands = _leaving(call.game, giver, gift), call.game.territories_of(gift.seat)
        if not (armies and lands):
            return
        message = f"Seat {giver} gives seat {gift.seat} {armies} of its armies."
        call.add_event(message, seat=giver, visible_to=[gift.seat])
        # Apart from the message, which would reach all who see any one of these territories.
        departure = TerritoryChange(gift.territory, add_armies=-armies)
        call.add_event("", departure, *self._scatter(f"gift of {giver}", armies, lands), seat=giver)

    def _scatter(
        self, purpose: str, armies: int, lands: Sequence[int]
    ) -> Iterator[TerritoryChange]:
        """Halving gives the odds of a draw for each army, without a million draws."""
        if armies and len(lands) == 1:
            yield TerritoryChange(lands[0], add_armies=armies)
        elif armies:
            half = len(lands) // 2
            in_first_half = self.dice.hits(purpose, armies, Fraction(half, len(lands)))
            yield from self._scatter(purpose, in_first_half, lands[:half])
            yield from self._scatter(purpose, armies - in_first_half, lands[half:])


def _leaving(game: GameReader, giver: Seat, gift: SendArmies) -> int:
    if game.owner(gift.territory) != giver:
        return 0
    spare = game.armies(gift.territory) - game.settings.one_army_stands_guard
    return max(0, min(gift.armies, spare))
