"""What a host can set."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warlog_games.conquest.mods.spoils import Bounties, Rate

Relation = Literal["war", "peace", "alliance"]
_Relations = Annotated[tuple[Relation, ...], Field(max_length=3)]


class AdvancedDiplomacySettings(Bounties):
    allies_see: Literal["surroundings", "territories", "nothing"] = Field(
        default="surroundings",
        description="An ally's territories with what it sees of their neighbours,"
        " the territories alone, or nothing.",
    )
    public_alliances: bool = Field(
        default=True, description="Whether others learn who is allied with whom."
    )
    allies_join_wars: bool = Field(
        default=True, description="Whether the allies of a declaration's victim declare war back."
    )
    attacks_declare_war: bool = Field(
        default=False, description="Whether a human's attack in peacetime declares war."
    )
    cards_declare_war: bool = Field(
        default=True, description="Whether a human's card that needs a war declares one."
    )
    ais_declare_on_humans: bool = Field(
        default=True,
        title="AIs Declare on Humans",
        description="Whether an AI's attack or hostile card declares war on a human.",
    )
    ais_declare_on_ais: bool = Field(
        default=True,
        title="AIs Declare on AIs",
        description="Whether an AI's attack or hostile card declares war on an AI.",
    )
    cards_declare_between_ais: bool = Field(
        default=True,
        title="Cards Declare between AIs",
        description="If not, only an attack starts a war between two AIs.",
    )
    sanctions_card: _Relations = Field(default=("war",), description="Whom it can be played on.")
    bomb_card: _Relations = Field(default=("war",), description="Whose land it can be played on.")
    spy_card: _Relations = Field(default=("war",), description="Whom it can be played on.")
    gift_card: _Relations = Field(default=("alliance",), description="Who can receive a gift.")
    shop: bool = Field(
        default=True, description="Whether there is money, for armies, gifts and prices."
    )
    use_gold: bool = Field(
        default=False, description="Whether the money is the gold of a commerce game."
    )
    start_money: Rate = Field(default=100, description="What each player starts with.")
    per_turn: Rate = Field(default=5, description="Paid at the end of each round.")
    army_price: int = Field(default=2, ge=1, le=10_000, description="The money for one army.")

    @model_validator(mode="after")
    def _armies_cannot_be_farmed(self) -> Self:
        if self.shop and self.per_army_killed > self.army_price:
            raise ValueError("per_army_killed cannot be more than army_price.")
        return self
