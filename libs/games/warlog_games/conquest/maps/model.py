"""A map as it is stored and served."""

from warlog_engine import Record

TerritoryId = int
BonusId = int


class Territory(Record):
    id: TerritoryId
    name: str
    neighbours: tuple[TerritoryId, ...]
    """Where armies can go from here, ascending. A border may be one-way."""
    x: int = 0
    y: int = 0
    outline: str = ""
    """SVG path data, if the territory has a shape."""


class Bonus(Record):
    id: BonusId
    name: str
    value: int
    territories: tuple[TerritoryId, ...]


class Distribution(Record):
    """A list of possible starts made by the map's author. Exports may leave it empty."""

    id: int
    name: str
    territories: tuple[TerritoryId, ...] = ()


class Map(Record):
    """Territories, bonuses and distributions ascend by id. Drawings span (0, 0) to the size."""

    name: str
    territories: tuple[Territory, ...]
    bonuses: tuple[Bonus, ...] = ()
    distributions: tuple[Distribution, ...] = ()
    width: int = 0
    height: int = 0
