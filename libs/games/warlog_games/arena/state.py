"""All that changes during a match.

It is stored after every step, so its records are arrays: a new field goes last, with a default.
A float field must never hold an int, which would be stored differently after a reload.
"""

from typing import Any, Literal

from msgspec import Struct

from warlog_engine import Record, Seat
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.teams import Team

LONG_AGO = -1_000_000_000
NEVER = 1_000_000_000


class Hold(Struct, array_like=True):
    """A tank's grip on a flag. Whatever the flag did to the tank ends with it."""

    flag: int
    code: str
    since: int
    kills: int = 0
    antidote: Vector | None = None
    zoned: bool = False
    agile_until: int = 0
    echo: tuple[float, float] | None = None
    daze: Team | None = None


class DelayedShot(Struct, array_like=True):
    due: int
    slot: int
    code: str
    effect: str
    temporary_id: int | None


class Tank(Struct, array_like=True):
    seat: Seat
    team: Team
    alive: bool = False
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    heading: float = 0.0
    """In turns."""
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    speed: float = 0.0
    """Its own, without what a surface adds."""
    spin: float = 0.0
    """In radians a second."""
    speed_control: int = 0
    turn_control: int = 0
    throttle: float = 0.0
    """The speed control as its flag last let it count, from -0.5 to 1."""
    footing: Literal["flat", "slope", "air"] = "flat"
    surface: int | None = None
    """An index into the world's surfaces, while it stands on one that has physics."""
    landed: int = 0
    flaps: int = 0
    hold: Hold | None = None
    effect: str = ""
    """The flag whose traits it has, which a borrowing flag keeps secret."""
    lock: Seat | None = None
    slots: list[int] = []
    """The tick from which each is free."""
    delayed: list[DelayedShot] = []
    fired: int = LONG_AGO
    holds_fire_until: int = 0
    healed: int = LONG_AGO
    spawns_at: int = 0
    spawns_on_base: bool = True
    spawnable: bool = True
    lives: int = 0
    was_rabbit: bool = False
    wins: int = 0
    losses: int = 0
    team_kills: int = 0
    left: bool = False
    votes_to_end: bool = False

    @property
    def position(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def score(self) -> int:
        return self.wins - self.losses

    @property
    def zoned(self) -> bool:
        return self.hold is not None and self.hold.zoned

    @property
    def flag_code(self) -> str | None:
        return self.hold.code if self.hold else None


class Shot(Struct, array_like=True):
    """Holds all that is needed to fly on without its shooter."""

    id: int
    seat: Seat | None
    team: Team
    code: str | None
    effect: str
    position: Vector
    velocity: Vector
    life_s: float
    zoned: bool = False
    age: int = 0
    legs: int = 1
    """One more with each bounce and teleport."""
    beam: list[tuple[Vector, Vector]] = []
    struck: list[Seat] = []
    metadata: dict[str, Any] = {}


class Flag(Struct, array_like=True):
    source: Literal["team", "fixed", "random", "refill", "gift"]
    """Decides whether it comes back when it vanishes, and as what."""
    code: str
    zone: int | None = None
    position: Vector | None = None
    """Where it lies or will land. None while it is held or out of the world."""
    holder: Seat | None = None
    lands_at: int = 0
    dropped: int = 0
    drops: int = 0
    shots: int = 0


EndReason = Literal["player_score", "team_score", "time", "last_side", "vote", "abandoned", "mod"]


class Ending(Record, forbid_unknown_fields=False):
    reason: EndReason
    best: tuple[Seat, ...]
    drawn: bool
    """The best seats are not all on one side."""


class State(Struct):
    tanks: list[Tank]
    salt: int
    """Keeps one viewer's handles for tanks apart from another's."""
    tick: int = 0
    """The next to be played."""
    shots: list[Shot] = []
    next_shot: int = 1
    flags: list[Flag] = []
    """A flag's id is its index."""
    team_scores: dict[Team, int] = {}
    weapons: list[tuple[int, int]] = []
    """For each of the world's: when it fires next, and how often it has."""
    rabbit_killer: Seat | None = None
    variables: dict[str, float | str] = {}
    flag_types: list[FlagType] = []
    silent_turns: int = 0
    ending: Ending | None = None
