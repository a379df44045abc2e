"""What happens in a match. An event's type is also the name of its hook."""

from typing import Literal

from warlog_engine import Record, Seat
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import Ending
from warlog_games.arena.teams import Team

Cause = Literal[
    "shot", "genocide", "run_over", "team_kill", "capture", "water", "death_surface", "mod"
]
Reason = Literal[
    "dead",
    "no_free_slot",
    "holding_fire",
    "inside_building",
    "vetoed",
    "cannot_jump",
    "no_flag",
    "flag_sticks",
    "cannot_lock",
    "no_target",
]


class Happening(Record, forbid_unknown_fields=False):
    tick: int


class Tick(Happening, tag="tick"):
    """Only for mods."""


class AllowSpawn(Happening, tag="allow_spawn"):
    """Only for mods."""

    seat: Seat
    team: Team


class GameStart(Happening, tag="game_start"):
    pass


class GameEnd(Happening, tag="game_end"):
    ending: Ending


class PlayerJoin(Happening, tag="player_join"):
    seat: Seat
    team: Team


class PlayerPart(Happening, tag="player_part"):
    seat: Seat


class Spawned(Happening, tag="spawned"):
    seat: Seat
    team: Team
    position: Vector
    heading: float
    """In degrees."""


class Rejected(Happening, tag="rejected"):
    seat: Seat
    control: Literal["fire", "jump", "drop", "lock"]
    reason: Reason
    temporary_id: int | None = None


class ShotEvent(Happening):
    shot: int
    seat: Seat | None
    """None for a world weapon's, and for one that is not the viewer's own."""
    flag: str | None
    position: Vector


class ShotFired(ShotEvent, tag="shot_fired"):
    velocity: Vector
    temporary_id: int | None = None


class ShotRicochet(ShotEvent, tag="shot_ricochet"):
    obstacle: int
    """-1 is the ground, and -2 an outer wall."""
    velocity: Vector


class ShotEnded(ShotEvent, tag="shot_ended"):
    reason: Literal["expired", "obstacle", "hit", "mod"]


class Teleported(Happening, tag="teleported"):
    seat: Seat | None
    shot: int | None
    """None when it is the tank that went through."""
    source: str
    target: str
    """Faces, as `name:f` or `name:b`."""


class PlayerDied(Happening, tag="player_died"):
    seat: Seat
    team: Team
    cause: Cause
    killer: Seat | None = None
    killer_team: Team | None = None
    shot: int | None = None
    flag_used: str | None = None
    flag_held: str | None = None
    message: str | None = None
    """A death surface's own words."""


class FlagEvent(Happening):
    seat: Seat
    flag: str
    flag_id: int | None
    position: Vector | None
    """Other players are told neither: ids would give loose flags' types away."""


class FlagGrabbed(FlagEvent, tag="flag_grabbed"):
    pass


class FlagDropped(FlagEvent, tag="flag_dropped"):
    pass


class FlagTransfer(FlagEvent, tag="flag_transfer"):
    thief: Seat


class Captured(Happening, tag="captured"):
    seat: Seat
    team: Team
    flag_team: Team
    position: Vector | None


class ScoreChanged(Happening, tag="score_changed"):
    count: Literal["wins", "losses", "team_kills", "team"]
    old: int
    new: int
    seat: Seat | None = None
    team: Team | None = None


class RabbitChosen(Happening, tag="rabbit_chosen"):
    seat: Seat


Report = (
    GameStart
    | GameEnd
    | PlayerJoin
    | PlayerPart
    | Spawned
    | Rejected
    | ShotFired
    | ShotRicochet
    | ShotEnded
    | Teleported
    | PlayerDied
    | FlagGrabbed
    | FlagDropped
    | FlagTransfer
    | Captured
    | ScoreChanged
    | RabbitChosen
)


class Event(Record, array_like=True):
    report: Report
    witnesses: int | None
    """Bit n is set if seat n saw it. None if it is public."""
