"""Special units: pieces that mods put on the board, to stand and fight beside the armies."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from warlog_engine import Record
from warlog_games.conquest.limits import LARGEST_COUNT, Count, Int32, Key, OwnerNumber, ShortText

COMMANDER_STRENGTH = 7
COMMANDER_COMBAT_ORDER = 10_000

UnitKind = Literal["custom", "commander", "boss1", "boss2", "boss3", "boss4"]
Wounds = tuple[tuple[str, int], ...]
"""The damage that each of these units took and survived."""

_Power = Annotated[int, Meta(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
_Factor = Annotated[float, Meta(ge=0, le=1_000)]


class Unit(Record):
    id: Key
    owner: OwnerNumber
    name: ShortText = ""
    kind: UnitKind = "custom"
    """The death of a commander eliminates its owner. The other kinds are for display."""
    attack: _Power = 0
    defense: _Power = 0
    attack_factor: _Factor = 1.0
    defense_factor: _Factor = 1.0
    """Both multiply the strength of the unit's whole side."""
    combat_order: Int32 = 0
    """The lowest takes damage first. The armies come before 0."""
    health: Count | None = None
    """What is left of it. With health, the next two fields do not count."""
    damage_to_kill: Count = 0
    damage_absorbed: Count = 0
    airlifts_to_self: bool = False
    airlifts_to_teammate: bool = False
    transfers_to_teammate: bool = False
    can_be_gifted: bool = False
    visible_to_all: bool = False
    """Everyone sees the territory on which it stands."""
    takes_article: bool = False
    image: ShortText = ""
    label: ShortText = ""
    data: Annotated[str, Meta(max_length=100_000)] = ""
    """For its mod. Whoever sees the unit can read it."""
    mod: ShortText = ""
    stage: Count = 0


def as_placed(unit: Unit) -> Unit:
    """An extra commander that states no figures fights and flies as a seat's own does."""
    if unit.kind != "commander":
        return unit
    if unit.attack or unit.defense or unit.damage_to_kill or unit.health is not None:
        return unit
    return replace(
        unit,
        attack=COMMANDER_STRENGTH,
        defense=COMMANDER_STRENGTH,
        damage_to_kill=COMMANDER_STRENGTH,
        damage_absorbed=COMMANDER_STRENGTH,
        combat_order=unit.combat_order or COMMANDER_COMBAT_ORDER,
        airlifts_to_self=True,
    )
