"""Pestilence: every garrison wastes away."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from warlog_engine import Example, ModSettings, Seat
from warlog_games.conquest.commerce import armies_for
from warlog_games.conquest.modding import (
    NEUTRAL,
    GameReader,
    MessageCall,
    OrderCall,
    TerritoryChange,
    TurnEndCall,
)
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.board import has_special_unit

_MOST_DRAFTED = 1_000
"""More might not fit in a reply."""


class PestilenceSettings(ModSettings):
    strength: int = Field(
        default=1,
        ge=1,
        le=1_000,
        title="Strength of the pestilence",
        description="The armies that each territory loses in a round.",
    )


class DraftDeploys(BaseModel):
    """Ask for deploys that make up for this round's deaths. Nothing is ordered by asking."""

    model_config = ConfigDict(extra="forbid", strict=True)
    type: Literal["draft_deploys"]


class Pestilence(ReactingMod[PestilenceSettings]):
    """Players' territories lose armies after every round, and turn neutral when none is left."""

    name = "pestilence"
    game_type = "conquest"
    settings_model = PestilenceSettings
    message_model = DraftDeploys
    # Bots leave no garrisons, so they must find each other before their land dies behind them.
    example = Example(game_settings={"base_income": 40, "fog": "none"})

    def on_turn_end(self, call: TurnEndCall) -> None:
        self.after(call, self._strike)

    def on_message(self, call: MessageCall) -> None:
        try:
            DraftDeploys.model_validate(call.payload)
        except ValidationError:
            call.refuse('The only message is {"type": "draft_deploys"}.')
            return
        game, strength = call.game, self.settings.strength
        own = game.territories_of(call.seat)
        exposed = [land for land in own if not has_special_unit(game, land)]
        exposed.sort(key=lambda land: game.armies(land) > strength)
        drafted = sorted(_affordable(game, call.seat, exposed[:_MOST_DRAFTED], strength))
        deploys = [{"type": "deploy", "territory": land, "armies": strength} for land in drafted]
        call.reply({"orders": deploys, "left_out": len(exposed) - len(drafted)})

    def _strike(self, call: OrderCall) -> None:
        game, strength = call.game, self.settings.strength
        deaths = []
        for land in game.territories:
            if game.owner(land) != NEUTRAL:
                dies_out = game.armies(land) <= strength and not has_special_unit(game, land)
                owner = NEUTRAL if dies_out else None
                deaths.append(TerritoryChange(land, owner=owner, add_armies=-strength))
        call.add_event("The pestilence strikes.", *deaths)


def _affordable(game: GameReader, seat: Seat, lands: list[int], armies: int) -> Iterator[int]:
    """The territories on which the seat can deploy that many, the first ones first."""
    commerce, local = game.settings.commerce, game.local_armies(seat)
    home = {
        land: bonus.id for bonus in game.bonuses if bonus.id in local for land in bonus.territories
    }
    total = armies_for(game.gold(seat), commerce) if commerce else game.income(seat)
    free = total - sum(local.values())
    for land in lands:
        from_bonus = min(armies, local[home[land]]) if land in home else 0
        if armies <= from_bonus + free:
            free -= armies - from_bonus
            if from_bonus:
                local[home[land]] -= from_bonus
            yield land
