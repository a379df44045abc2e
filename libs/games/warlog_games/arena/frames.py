"""What a viewer is shown of one moment. Lengths are rounded to 0.001, and angles are in degrees."""

from warlog_engine import Record, Seat
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import Ending
from warlog_games.arena.teams import Team


class Shown(Record, forbid_unknown_fields=False):
    pass


class TankContact(Shown):
    handle: int
    """Lasts for one life of the tank, and means nothing to another viewer."""
    team: Team
    position: Vector
    heading: float
    velocity: Vector
    flag: str | None = None
    zoned: bool = False


class ShotContact(Shown):
    shot: int
    team: Team
    position: Vector
    velocity: Vector
    flag: str | None = None
    own: bool = False
    radius: float | None = None
    """A shock wave's."""
    to: Vector | None = None
    """On radar, a beam is one contact for each straight stretch."""


class Contacts(Shown):
    tanks: tuple[TankContact, ...] = ()
    shots: tuple[ShotContact, ...] = ()
    glows: tuple[Vector, ...] = ()


class Cockpit(Shown):
    """All that a tank's own driver knows of it."""

    seat: Seat
    position: Vector
    heading: float
    velocity: Vector
    speed: int
    turn: int
    """The two controls that hold."""
    slots: tuple[int | None, ...]
    """Ticks until each is free. None while it waits for a delayed shot."""
    airborne: bool = False
    zoned: bool = False
    lock: int | None = None
    """The handle of the target or, for one who sees all, its seat."""
    antidote: Vector | None = None
    identified: str | None = None
    field_of_view: float | None = None
    effect: str | None = None
    """Only for one who sees all."""


class LooseFlag(Shown):
    position: Vector
    lands_in: int = 0
    flag: str | None = None
    """Players are told it only of a team flag."""


class Player(Shown):
    seat: Seat
    team: Team
    wins: int = 0
    losses: int = 0
    team_kills: int = 0
    flag: str | None = None
    alive: bool = True
    left: bool = False
    votes_to_end: bool = False


class Frame(Shown):
    tick: int
    """The next to be played."""
    players: tuple[Player, ...]
    team_scores: dict[Team, int] = {}
    flags: tuple[LooseFlag, ...] = ()
    me: Cockpit | None = None
    """None for a spectator, and while dead."""
    radar: Contacts | None = None
    sight: Contacts | None = None
    tanks: tuple[Cockpit, ...] = ()
    shots: tuple[ShotContact, ...] = ()
    """Both only for one who sees all."""
    variables: dict[str, float | str] = {}
    flag_types: tuple[FlagType, ...] = ()
    """Both hold what mods have changed."""
    ending: Ending | None = None
