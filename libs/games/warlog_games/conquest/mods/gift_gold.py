"""Gift Gold: players send each other gold between turns."""

from typing import Literal

from pydantic import Field

from warlog_engine import Example, ModSettings
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.modding import MessageCall
from warlog_games.conquest.mods.needs import CommerceMod
from warlog_games.conquest.mods.player_input import (
    Payload,
    SeatNumber,
    read_message,
    require,
    require_other_player,
    turning_down,
)


class SendGold(Payload):
    """Give gold to another player, who can spend it at once."""

    type: Literal["gift_gold"]
    seat: SeatNumber = Field(description="Who gets it.")
    gold: int = Field(ge=1, le=LARGEST_COUNT, description="Up to the gold in hand.")


class GiftGold(CommerceMod[ModSettings]):
    """Players can give gold to any other player, friend or foe."""

    name = "gift-gold"
    game_type = "conquest"
    message_model = SendGold
    example = Example(game_settings={"commerce": {}})

    def on_message(self, call: MessageCall) -> None:
        with turning_down(call):
            gift, in_hand = read_message(SendGold, call), call.game.gold(call.seat)
            require_other_player(call.game, call.seat, gift.seat)
            require(gift.gold <= in_hand, f"You have only {in_hand} gold.")
            call.add_gold(call.seat, -gift.gold)
            call.add_gold(gift.seat, gift.gold)
            message = f"Seat {call.seat} gives seat {gift.seat} {gift.gold} gold."
            call.announce(message, visible_to=[gift.seat])
            call.reply({"gold": call.game.gold(call.seat)})
