"""The conditions that a host can set."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from warlog_engine import Fault, ModSettings
from warlog_games.conquest.limits import MOST_SEATS
from warlog_games.conquest.maps.model import Map, TerritoryId

Measure = Literal[
    "territories_captured",
    "territories_lost",
    "territories_owned",
    "bonuses_captured",
    "bonuses_lost",
    "bonuses_owned",
    "armies_killed",
    "armies_lost",
    "armies_owned",
    "ais_eliminated",
    "humans_eliminated",
    "players_eliminated",
]
_MEASURES: tuple[Measure, ...] = get_args(Measure)
_Goal = Annotated[int, Field(ge=0, le=100_000)]
_Rivals = Annotated[int, Field(ge=0, le=MOST_SEATS - 1)]


class Hold(ModSettings):
    territory: str = Field(min_length=1, max_length=200, description="Its name, in any case.")
    turns: int = Field(
        default=1, ge=0, le=10, description="The ends of rounds in a row. At 0 a capture is enough."
    )

    def matches(self, game_map: Map) -> list[TerritoryId]:
        name = self.territory.casefold()
        return [land.id for land in game_map.territories if land.name.casefold() == name]


class WinningSettings(ModSettings):
    """A goal of 0 is off."""

    required: int = Field(default=1, ge=1, le=112, description="How many conditions win the game.")
    territories_captured: _Goal = Field(default=0, description="Territories taken by attack.")
    territories_lost: _Goal = Field(
        default=0, description="Territories lost to attacks, gifted or blockaded."
    )
    territories_owned: _Goal = Field(default=0, description="Territories held at one time.")
    bonuses_captured: _Goal = Field(default=0, description="Bonuses completed by attack.")
    bonuses_lost: _Goal = Field(default=0, description="Bonuses broken by losing a territory.")
    bonuses_owned: _Goal = Field(default=0, description="Bonuses held at one time.")
    armies_killed: _Goal = Field(
        default=0, description="Armies killed in battle or by bomb, and own ones blockaded."
    )
    armies_lost: _Goal = Field(
        default=0, description="Armies lost in battle or to bombs, gifted or blockaded."
    )
    armies_owned: _Goal = Field(default=0, description="Armies on the board at one time.")
    ais_eliminated: _Rivals = Field(
        default=0, title="AIs Eliminated", description="AIs put out of the game by attack."
    )
    humans_eliminated: _Rivals = Field(default=0, description="Humans put out by attack.")
    players_eliminated: _Rivals = Field(default=0, description="AIs and humans together.")
    hold: tuple[Hold, ...] = Field(
        default=(), max_length=100, description="Territories to hold. Each is one condition."
    )
    ais_can_win: bool = Field(
        default=False,
        title="AIs Can Win",
        description="Whether a seat that an AI plays can win so.",
    )

    @property
    def goals(self) -> dict[Measure, int]:
        return {measure: goal for measure in _MEASURES if (goal := getattr(self, measure))}

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if (offered := len(self.goals) + len(self.hold)) < self.required:
            raise ValueError(f"Set at least as many conditions as required: {offered} are set.")
        return self

    def faults_on(self, game_map: Map) -> Iterable[Fault]:
        for number, hold in enumerate(self.hold):
            field, name = f"hold.{number}", repr(hold.territory)
            match hold.matches(game_map):
                case []:
                    message = f"The map has no territory named {name}."
                    yield Fault("unknown_territory", message, field=field)
                case [_, _, *_]:
                    message = f"Several territories are named {name}."
                    yield Fault("ambiguous_territory", message, field=field)
