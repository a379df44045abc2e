"""A world as it is stored: groups are expanded, and curved shapes have become faces."""

from typing import Any, Literal

from warlog_engine import Record
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.teams import Colour


class Physics(Record):
    """What a surface does to a tank."""

    linear: Vector | None = None
    angular: Vector | None = None
    """Turns a second, and the x and y of the point that they go around."""
    slide_s: float | None = None
    death: str | None = None


class Surface(Record):
    drive_through: bool = False
    shoot_through: bool = False
    ricochet: bool = False
    physics: Physics | None = None


class Solid(Record, array_like=True):
    obstacle: int
    """Counts the world's objects from 0. The faces of one mesh share it."""
    shape: Literal["box", "pyramid", "face"]
    points: tuple[Vector, ...]
    """A face's corners. Otherwise the half length, the half width, the height and the position."""
    surface: int
    """An index into `World.surfaces`."""


class Area(Record):
    """An upright box."""

    position: Vector
    """The centre of its underside."""
    turns: float
    size: Vector
    """Half its length, half its width, and its height."""


class Base(Record):
    team: Colour
    area: Area
    on_capture: str | None = None


class Teleporter(Record):
    name: str
    obstacle: int
    opening: Area
    border: float
    surface: int
    links: tuple[tuple[int, ...], tuple[int, ...]]
    """The faces that its front and its back lead to. Teleporter n has the faces 2n and 2n + 1."""


class Zone(Record):
    area: Area
    teams: tuple[Colour, ...] = ()
    flags: tuple[str, ...] = ()
    """Codes, `good` or `bad`: these flags enter here."""
    own_flags: tuple[tuple[str, int], ...] = ()
    safety: tuple[Colour, ...] = ()


class Weapon(Record):
    position: Vector
    aim: Vector
    flag: str | None
    team: Colour
    first_delay_s: float
    delays_s: tuple[float, ...]
    """Empty for a weapon that does not fire by the clock."""
    on_capture_of: tuple[Colour, ...] = ()


class MapObject(Record):
    """A block that only a mod understands."""

    kind: str
    lines: tuple[tuple[str, ...], ...]
    """The words of each line, the first of them in lower case."""


class World(Record):
    surfaces: tuple[Surface, ...] = ()
    solids: tuple[Solid, ...] = ()
    bases: tuple[Base, ...] = ()
    teleporters: tuple[Teleporter, ...] = ()
    zones: tuple[Zone, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    map_objects: tuple[MapObject, ...] = ()
    water_level: float | None = None
    walls: bool = True
    free_ctf_spawns: bool = False
    settings: dict[str, Any] = {}
    """What its options ask for. A host's own settings are laid over them."""
