"""What mods can do, as it is stored in transcripts. `Notice` has a method for each."""

from typing import Annotated, Any

from msgspec import Meta

from warlog_engine import Record, Seat
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.teams import Team

_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Point = tuple[_Number, _Number, _Number]
_Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Veto(Record, tag="veto"):
    pass


class Place(Record, tag="place"):
    position: _Point
    heading: _Number


class ChangeFlag(Record, tag="change_flag"):
    flag: str | None


class Credit(Record, tag="credit"):
    killer: Seat | None


class FireServerShot(Record, tag="fire_server_shot"):
    shot: int
    position: _Point
    direction: _Point
    flag: str | None
    seat: Seat | None
    team: Team | None


class EndShot(Record, tag="end_shot"):
    shot: int


class SetShotMetadata(Record, tag="set_shot_metadata"):
    shot: int
    key: Annotated[str, Meta(max_length=100)]
    value: Any


class KillPlayer(Record, tag="kill_player"):
    seat: Seat
    killer: Seat | None


class GiveFlag(Record, tag="give_flag"):
    seat: Seat
    flag: str


class RemovePlayerFlag(Record, tag="remove_player_flag"):
    seat: Seat


class MoveFlag(Record, tag="move_flag"):
    flag_id: int
    position: _Point


class ResetFlag(Record, tag="reset_flag"):
    flag_id: int


class RegisterFlag(Record, tag="register_flag"):
    flag_type: FlagType
    count: Annotated[int, Meta(ge=0, le=100)]


class SetSpawnable(Record, tag="set_spawnable"):
    seat: Seat
    spawnable: bool


class AddPlayerScore(Record, tag="add_player_score"):
    seat: Seat
    wins: _Points
    losses: _Points


class AddTeamScore(Record, tag="add_team_score"):
    team: Team
    points: _Points


class TriggerCapture(Record, tag="trigger_capture"):
    seat: Seat
    flag_team: Team


class SetVariable(Record, tag="set_variable"):
    name: str
    value: float | str


class GameOver(Record, tag="game_over"):
    winners: tuple[Seat, ...]


Answer = Veto | Place | ChangeFlag | Credit
Command = (
    FireServerShot
    | EndShot
    | SetShotMetadata
    | KillPlayer
    | GiveFlag
    | RemovePlayerFlag
    | MoveFlag
    | ResetFlag
    | RegisterFlag
    | SetSpawnable
    | AddPlayerScore
    | AddTeamScore
    | TriggerCapture
    | SetVariable
    | GameOver
)
Effect = Answer | Command
