"""Every number of the rules. Hosts type these classes, and games store them."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from warlog_games.nations import limits

Size = Literal["small", "somewhat_small", "medium", "large", "huge"]
Supply = Literal["eco", "food", "fuel", "ammo"]
Fate = Literal["retreats", "killed", "routed"]
"""Of a beaten unit. A rout also kills the units that were pushed out of its province."""

SIZES: tuple[Size, ...] = ("small", "somewhat_small", "medium", "large", "huge")
SUPPLIES: tuple[Supply, ...] = ("eco", "food", "fuel", "ammo")

_Count = Annotated[int, Field(ge=0, le=100_000)]
_Days = Annotated[int, Field(ge=1, le=limits.DAY)]
_Bp = Annotated[int, Field(ge=0, le=100)]
_Die = Annotated[int, Field(ge=2, le=100)]
_Units = Annotated[int, Field(ge=0, le=limits.UNITS_OF_A_NATION)]
_Seconds = Annotated[int, Field(ge=1, le=366 * 86_400)]
_Stability = Annotated[Decimal, Field(ge=0, le=100, decimal_places=1)]
_Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_CHARACTERS)]


def tenths(stability: Decimal) -> int:
    return int(stability * 10)


class _Typed:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", strict=True)


@dataclass(frozen=True)
class Ration(_Typed):
    amount: Annotated[int, Field(ge=1, le=100_000)]
    every_days: _Days


@dataclass(frozen=True)
class UnitType(_Typed):
    moves: Annotated[int, Field(ge=0, le=limits.MOVES)] = 2
    bp: _Bp = 0
    eco_when_killed: _Count = 1
    eco: Ration | None = None
    """A unit with an ECO cost of its own is left out of the common upkeep."""
    food: Ration | None = None
    fuel: Ration | None = None
    ammo_per_attack: _Count = 0
    recruit_days: _Days | None = None
    """In place of the formula."""

    def rations(self) -> dict[Supply, Ration]:
        needs: dict[Supply, Ration | None] = {"eco": self.eco, "food": self.food, "fuel": self.fuel}
        return {supply: ration for supply, ration in needs.items() if ration}


INFANTRY = "infantry"
UNIT_TYPES = {
    INFANTRY: UnitType(2, 0, 1, food=Ration(1, 5)),
    "tank": UnitType(3, 1, 2, fuel=Ration(1, 3), eco=Ration(2, 10)),
    "mechanized": UnitType(4, 1, 1, fuel=Ration(1, 3), food=Ration(1, 3)),
    "shock_troops": UnitType(2, 2, 3, food=Ration(1, 3), ammo_per_attack=1),
    "paratroopers": UnitType(3, 2, 2, fuel=Ration(1, 3), ammo_per_attack=2),
    "heavy_tank": UnitType(1, 3, 3, fuel=Ration(2, 3), ammo_per_attack=1),
}


@dataclass(frozen=True)
class BySize(_Typed):
    small: _Units
    somewhat_small: _Units
    medium: _Units
    large: _Units
    huge: _Units

    def of(self, size: Size) -> int:
        units: int = getattr(self, size)
        return units


@dataclass(frozen=True)
class InvasionSettings(_Typed):
    days: _Days = 3
    far_days: _Days = 5
    most_bonuses: _Count = 3
    rating_lead: _Count = 2
    extra_ships: _Count = 20
    extra_planes: _Count = 50
    command_of_the_sea_bp: _Bp = 2
    air_superiority_bp: _Bp = 2
    better_armor_bp: _Bp = 1
    better_guns_bp: _Bp = 1
    trained_troops_bp: _Bp = 2


@dataclass(frozen=True)
class ArmySettings(_Typed):
    starting_units: BySize = BySize(3, 4, 5, 6, 7)
    units_abroad: BySize = BySize(5, 5, 5, 7, 7)
    recruit_days_over_bp: _Days = 1
    recruits_at_once: _Units = 1


@dataclass(frozen=True)
class SupplySettings(_Typed):
    upkeep_every_days: _Days = 10
    units_per_eco: Annotated[int, Field(ge=1, le=1_000)] = 2
    no_food_bp: _Bp = 2
    no_fuel_bp: _Bp = 1
    no_money_bp: _Bp = 2
    no_ammo_bp: _Bp = 4
    days_without_food: _Days = 2
    days_without_money: _Days = 10


@dataclass(frozen=True)
class Defeat(_Typed):
    """What the loser suffers from this margin up to the next row's."""

    margin: Annotated[int, Field(ge=1, le=1_000)]
    fate: Fate
    eco: _Count


@dataclass(frozen=True)
class BattleSettings(_Typed):
    die: _Die = 10
    defeats: Annotated[tuple[Defeat, ...], Field(min_length=1, max_length=50)] = (
        Defeat(1, "retreats", 0),
        Defeat(3, "retreats", 1),
        Defeat(5, "killed", 3),
        Defeat(7, "killed", 4),
        Defeat(9, "routed", 5),
    )
    pay_for_killed_units: bool = True
    soldier_rating: _Count = 5
    soldier_bp: _Bp = 2


@dataclass(frozen=True)
class VictorySettings(_Typed):
    capital_days: _Days = 3
    provinces_percent: Annotated[int, Field(ge=0, le=100)] = 70
    units_lost: _Count = 1


@dataclass(frozen=True)
class ExhaustionSettings(_Typed):
    eco_from_day: _Days = 18
    eco_a_day: _Count = 1
    stability_from_day: _Days = 24
    stability_a_day: _Stability = Decimal(1)
    shock_on_day: _Days = 29
    shock_stability: _Stability = Decimal(3)
    recovery_stability: _Stability = Decimal(2)


@dataclass(frozen=True)
class OccupationSettings(_Typed):
    costs_from_day: _Days = 11
    stability_a_day: _Stability = Decimal("0.5")
    oppression_stability_a_day: _Stability = Decimal("0.2")
    oppression_replaces_cost: bool = False
    press_freedom_a_day: Annotated[int, Field(ge=0, le=100)] = 1
    annexation_die: _Die = 10
    annexation_roll: _Count = 6
    annexation_wait_days: _Count = 10


@dataclass(frozen=True)
class Settings(_Typed):
    day_seconds: _Seconds | None = 86_400
    """None: a day lasts until every nation has committed."""
    day_ends_early: bool = False
    """As soon as every nation has committed."""
    ends_with_first_war: bool = False
    last_day: _Days | None = None
    approve_declarations: bool = False
    question_seconds: _Seconds = 86_400
    """How long the judges have before a question's default applies."""
    offer_days: _Days = 7
    war_stability: _Stability = Decimal(45)
    ammo: bool = True
    soldier_stats: bool = True
    unit_types: Annotated[dict[_Name, UnitType], Field(max_length=limits.UNIT_TYPES)] = field(
        default_factory=UNIT_TYPES.copy
    )
    invasion: InvasionSettings = InvasionSettings()
    army: ArmySettings = ArmySettings()
    supply: SupplySettings = SupplySettings()
    battle: BattleSettings = BattleSettings()
    victory: VictorySettings = VictorySettings()
    exhaustion: ExhaustionSettings = ExhaustionSettings()
    occupation: OccupationSettings = OccupationSettings()
