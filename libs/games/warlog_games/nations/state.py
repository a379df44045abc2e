"""A world on one day. Nations, provinces and unit types go by name; units and wars by number."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, msgpack

from warlog_engine import Record, Seat
from warlog_games.nations import limits
from warlog_games.nations.settings import Size, Supply, UnitType

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_CHARACTERS)]
Text = Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)]
Amount = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Day = Annotated[int, Meta(ge=-10 * limits.DAY, le=10 * limits.DAY)]
"""Wide enough for the last day plus the longest training and crossing."""
Id = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]

Stock = Literal["eco", "food", "fuel", "ammo", "stability_tenths"]
Status = Literal["core", "occupied", "colony", "puppet", "autonomous"]
Aim = Literal["puppet", "annex", "seize_bases", "other"]
Transport = Literal["sea", "air"]

STOCKS: tuple[Stock, ...] = ("eco", "food", "fuel", "ammo", "stability_tenths")
FULL_STABILITY = 1000


class _Mutable(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Nation(_Mutable):
    name: Name
    seat: Seat
    size: Size
    capital: Name | None
    """None for a nation without land."""
    stability_tenths: Annotated[int, Meta(ge=0, le=FULL_STABILITY)]
    eco: Amount
    food: Amount
    fuel: Amount
    ammo: Amount
    income: dict[Supply, Amount]
    """What a sheet leaves out is worked out when the nation enters a game."""
    ships: Amount
    planes: Amount
    navy: Amount
    air_force: Amount
    armor: Amount
    guns: Amount
    training: Amount
    experience: Amount
    press_freedom: Annotated[int, Meta(ge=0, le=100)]
    allies: list[Name] = []
    far_from: list[Name] = []
    overlord: Name | None = None
    musters: Annotated[int, Meta(ge=0, le=limits.UNITS_OF_A_NATION)] = 0
    """Starting units that the nation has yet to choose and place."""
    muster_by_day: Day = 0

    def stock(self, stock: Stock) -> int:
        amount: int = getattr(self, stock)
        return amount


class Conquest(Record):
    """How a province came to be occupied, and what it goes back to."""

    day: Day
    taken_from: Name
    status: Status = "core"
    war: Id | None = None


class Province(_Mutable):
    name: Name
    owner: Name | None
    """None for land that is out of play."""
    controller: Name | None
    status: Status
    neighbours: Annotated[list[Name], Meta(max_length=limits.NEIGHBOURS)]
    coastal: bool
    base: bool
    conquest: Conquest | None = None

    @property
    def homeland(self) -> str | None:
        """The nation that holds the province when nobody occupies it."""
        return self.conquest.taken_from if self.conquest else self.controller


class Voyage(_Mutable):
    by: Transport
    beach: Name
    left_day: Day
    arrives_day: Day
    repelled: bool = False
    """Beaten back, so it lands again only when ordered to."""
    source: Name | None = None
    """Where it embarked, unless it came from a sheet."""


class Unit(_Mutable):
    id: Id
    nation: Name
    type: Name
    province: Name | None
    """None on a voyage."""
    fielded_day: Day
    army: Name | None = None
    voyage: Voyage | None = None
    short_since: dict[Supply, Day] = {}


class Recruit(Record):
    id: Id
    """The unit's, so that it can be given orders for the day on which it is ready."""
    nation: Name
    type: Name
    province: Name
    ready_day: Day


class War(_Mutable):
    id: Id
    attackers: list[Name]
    """The first leads."""
    defenders: list[Name]
    """The first is the target."""
    aim: Aim
    first_day: Day
    aim_text: Text = ""
    units_lost: dict[Name, Amount] = {}
    exhausted: list[Name] = []

    @property
    def nations(self) -> list[str]:
        return self.attackers + self.defenders

    def side_of(self, nation: str) -> list[str]:
        return self.attackers if nation in self.attackers else self.defenders

    def enemies_of(self, nation: str) -> list[str]:
        if nation in self.attackers:
            return self.defenders
        return self.attackers if nation in self.defenders else []


class Territory(_Mutable):
    """All that one nation holds by force from another."""

    occupier: Name
    nation: Name
    days_held: Amount = 0
    oppressed: bool = False
    days_oppressed: Amount = 0
    annex_from_day: Day = 0
    vote_is_open: bool = False


class Offer(Record):
    kind: Literal["alliance", "peace", "peace_with_conquests"]
    by: Name
    to: Name
    day: Day


class State(_Mutable):
    day: Day
    """The day that is open for orders."""
    nations: list[Nation]
    provinces: list[Province]
    units: list[Unit] = []
    """Oldest first."""
    recruits: list[Recruit] = []
    wars: list[War] = []
    territories: list[Territory] = []
    offers: list[Offer] = []
    unit_types: dict[Name, UnitType] = {}
    """The sheet's, which replace those of the same name in the settings."""
    last_unit: Amount = 0
    last_war: Amount = 0
    seats: list[Seat] = []
    """Those that are taken."""
    winners: list[Name] = []
    losers: list[Name] = []
    """Both with an entry for each war that was decided."""
    wars_ended: Amount = 0
    finished: bool = False

    def copy(self) -> "State":
        return msgpack.decode(msgpack.encode(self), type=State)


class Shape(Record):
    x: int = 0
    y: int = 0
    outline: str = ""
    """SVG path data."""


class World(Record):
    """What a game stores as its map. Drawings span (0, 0) to the size."""

    name: Name
    start: State
    shapes: dict[Name, Shape] = {}
    width: int = 0
    height: int = 0
