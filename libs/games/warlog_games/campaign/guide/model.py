"""A guide as it is stored. Everything is known by its name."""

from typing import Annotated, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.campaign.names import Name, Remark

Terrain = Literal["mountains", "foothills", "badlands", "glacier", "forest", "plains", "desert"]
Rating = Literal["attack", "defend", "besiege", "fortify", "ambush", "scout", "stealth"]
Leaning = Literal["hostile", "unbiased", "friendly"]

Amount = Annotated[int, Meta(ge=0, le=1000)]
Few = Annotated[int, Meta(ge=0, le=20)]
Change = Annotated[int, Meta(ge=-1000, le=1000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=500)]


class Effect(Record):
    """What a spell, a skill's rank, an elite or a special unit does in an area."""

    allies: dict[Rating, Change] = {}
    enemies: dict[Rating, Change] = {}
    depletions: Few = 0
    heals: Few = 0
    siege: Annotated[int, Meta(ge=-20, le=20)] = 0
    """Above 0 it starves an enemy's garrison faster; below 0 it stretches an ally's stocks."""
    reveal: bool = False
    parasite: Few = 0
    """Its stealth. The unit latches on to one brigade, which alone suffers the rest, each round."""


class UnitType(Record):
    attack: Amount = 0
    defend: Amount = 0
    besiege: Amount = 0
    fortify: Amount = 0
    ambush: Amount = 0
    scout: Amount = 0
    points: Annotated[int, Meta(ge=1, le=20)] | None = None
    effect: Effect = Effect()
    """Always at work where the unit stands."""
    schools: Names = ()
    skills: Names = ()
    notes: Remark = ""


class Spell(Record):
    name: Name
    cost: Amount
    effect: Effect


class FleetType(Record):
    speed: Annotated[int, Meta(ge=1, le=20)] = 3
    capacity: Few = 3
    power: Amount = 3


class ClanFleet(FleetType):
    port: Name = ""


class Clan(Record):
    side: Name
    kind: Literal["military", "support"] = "military"
    capital: Name | None = None
    units: Annotated[dict[Name, UnitType], Meta(max_length=50)] = {}
    elite: Effect = Effect()
    schools: Annotated[
        dict[Name, Annotated[tuple[Spell, ...], Meta(max_length=50)]], Meta(max_length=20)
    ] = {}
    skills: Annotated[dict[Name, Effect], Meta(max_length=50)] = {}
    fleets: Annotated[tuple[ClanFleet, ...], Meta(max_length=20)] = ()
    notes: Remark = ""


class Goal(Record):
    hold: Names = ()
    areas: Amount = 0


class Side(Record):
    goal: Goal | None = None


class Area(Record):
    terrain: Terrain
    fortification: Few
    borders: Names = ()
    number: Annotated[int, Meta(ge=0, le=9999)] | None = None
    holder: Name | None = None
    port: bool = False
    garrison: Few = 1
    """The militia brigades that a neutral area raises when it is provoked."""
    leanings: Annotated[dict[Name, Leaning], Meta(max_length=50)] = {}


class Sea(Record):
    borders: Names = ()


class Guide(Record):
    title: Name
    sides: Annotated[dict[Name, Side], Meta(min_length=2, max_length=2)]
    clans: Annotated[dict[Name, Clan], Meta(min_length=2, max_length=40)]
    areas: Annotated[dict[Name, Area], Meta(min_length=2, max_length=500)]
    militia: UnitType
    """The spearmen of dukes and of provoked neutral areas."""
    seas: Annotated[dict[Name, Sea], Meta(max_length=100)] = {}
    special_units: Annotated[dict[Name, UnitType], Meta(max_length=100)] = {}
