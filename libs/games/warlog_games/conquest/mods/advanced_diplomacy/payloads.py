"""What players send: messages, which act at once, and orders, which run with the round.

Whoever accepts an offer repeats its terms, so that they cannot be changed at the last moment.
"""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from warlog_games.conquest.limits import LARGEST_COUNT, LARGEST_STACK
from warlog_games.conquest.mods.player_input import Payload, SeatNumber, TerritoryNumber

_Price = Annotated[
    int,
    Field(
        ge=-LARGEST_COUNT,
        le=LARGEST_COUNT,
        description="Paid by the one who accepts. If it is negative, by the one who offers.",
    ),
]
_Turns = Annotated[
    int, Field(ge=1, le=10, description="The rounds in which neither side can declare war.")
]
_Other = Annotated[SeatNumber, Field(description="The other party.")]
_Land = Annotated[TerritoryNumber, Field(description="The territory's id.")]


class OfferPeace(Payload):
    """Offer an enemy peace. It replaces your earlier offer to that seat."""

    type: Literal["offer_peace"]
    seat: _Other
    turns: _Turns = 1
    price: _Price = 0


class AcceptPeace(Payload):
    """Make peace on the terms that were offered."""

    type: Literal["accept_peace"]
    seat: _Other
    turns: _Turns = 1
    price: _Price = 0


class OfferAlliance(Payload):
    """Offer an alliance to a player with whom you are at peace."""

    type: Literal["offer_alliance"]
    seat: _Other


class AcceptAlliance(Payload):
    """Enter the alliance that was offered."""

    type: Literal["accept_alliance"]
    seat: _Other


class DropOffer(Payload):
    """Decline that seat's offer of peace or alliance, or withdraw your own."""

    type: Literal["decline_offer", "withdraw_offer"]
    seat: _Other


class OfferTerritory(Payload):
    """Put a territory up for sale, with its armies. It replaces your earlier offer of it."""

    type: Literal["offer_territory"]
    territory: _Land
    seat: SeatNumber | None = Field(default=None, description="Who may buy. Null is anyone.")
    price: _Price = 0


class WithdrawTerritory(Payload):
    """Take your territory off the market."""

    type: Literal["withdraw_territory"]
    territory: _Land


class DeclineTerritory(Payload):
    """Decline a territory that was offered to you alone."""

    type: Literal["decline_territory"]
    territory: _Land
    seat: _Other


class GiftMoney(Payload):
    """Give money to another player."""

    type: Literal["gift_money"]
    seat: _Other
    money: int = Field(ge=1, le=LARGEST_COUNT, description="Up to what you have.")


class DeclareWar(Payload):
    """Go from peace to war when the round ends."""

    type: Literal["declare_war"]
    seat: _Other


class CancelAlliance(Payload):
    """Go from an alliance to peace when the round ends."""

    type: Literal["cancel_alliance"]
    seat: _Other


class BuyArmies(Payload):
    """Buy armies for a territory of yours."""

    type: Literal["buy_armies"]
    territory: _Land
    armies: int = Field(ge=1, le=LARGEST_STACK, description="Cut to those that you can afford.")


class BuyTerritory(Payload):
    """Buy a territory that is on offer. The first buyer whose order runs gets it."""

    type: Literal["buy_territory"]
    territory: _Land
    seat: _Other
    price: _Price = 0


AnyMessage = (
    OfferPeace
    | AcceptPeace
    | OfferAlliance
    | AcceptAlliance
    | DropOffer
    | OfferTerritory
    | WithdrawTerritory
    | DeclineTerritory
    | GiftMoney
)
AnyOrder = DeclareWar | CancelAlliance | BuyArmies | BuyTerritory


class AdvancedDiplomacyMessage(RootModel[AnyMessage]):
    root: AnyMessage = Field(discriminator="type")


class AdvancedDiplomacyOrder(RootModel[AnyOrder]):
    root: AnyOrder = Field(discriminator="type")
