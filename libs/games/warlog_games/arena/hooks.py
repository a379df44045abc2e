"""What a mod's handler is given: the event, a copy of the match, and the commands."""

from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import ValidationError
from msgspec.structs import replace

from warlog_engine import EffectError, HookCall, Seat
from warlog_events.record import recast
from warlog_games.arena import commands
from warlog_games.arena.command_checks import check_command, check_seats, require
from warlog_games.arena.events import Happening
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import State
from warlog_games.arena.teams import Team
from warlog_games.arena.variables import variable_named
from warlog_games.arena.worlds.model import MapObject

if TYPE_CHECKING:
    from warlog_games.arena.match import Match

HappeningT = TypeVar("HappeningT", bound=Happening)

_ANSWERS: dict[str, tuple[type, ...]] = {
    "allow_spawn": (commands.Veto,),
    "spawn_position": (commands.Place,),
    "shot_firing": (commands.Veto, commands.ChangeFlag),
    "player_dying": (commands.Credit,),
    "allow_flag_grab": (commands.Veto,),
    "flag_transfer": (commands.Veto,),
    "allow_capture": (commands.Veto,),
}


class Notice(HookCall[commands.Effect], Generic[HappeningT]):
    """Commands take effect in order, once the current event is over."""

    def __init__(self, match: "Match", hook: str, event: HappeningT) -> None:
        super().__init__()
        self.hook = hook  # type: ignore[misc]
        self.event = event
        self.world, self.settings = match.world, match.settings
        self._match = match

    @cached_property
    def state(self) -> State:
        """A copy: changing it changes nothing."""
        return recast(self._match.state, State)

    def get_variable(self, name: str) -> float:
        return self._match.variables[variable_named(name) or name]

    def set_variable(self, name: str, value: float | str) -> None:
        self.emit(commands.SetVariable(variable_named(name) or name, value))

    def fire_server_shot(
        self,
        position: Vector,
        direction: Vector,
        flag: str | None = None,
        *,
        seat: Seat | None = None,
        team: Team | None = None,
    ) -> int:
        """Returns the shot's id. With a seat it is that player's, but takes no slot."""
        shot = self._match.state.next_shot
        self.emit(commands.FireServerShot(shot, position, direction, flag, seat, team))
        return shot

    def end_shot(self, shot: int) -> None:
        self.emit(commands.EndShot(shot))

    def get_shot_metadata(self, shot: int, key: str) -> Any:
        flying = (each.metadata.get(key) for each in self._match.state.shots if each.id == shot)
        value = next(flying, None)
        for command in self._match.commands:
            if isinstance(command, commands.SetShotMetadata) and command.shot == shot:
                value = command.value if command.key == key else value
        return deepcopy(value)

    def set_shot_metadata(self, shot: int, key: str, value: Any) -> None:
        self.emit(commands.SetShotMetadata(shot, key, value))

    def kill_player(self, seat: Seat, killer: Seat | None = None) -> None:
        self.emit(commands.KillPlayer(seat, killer))

    def give_flag(self, seat: Seat, flag: str) -> None:
        """In place of the one it holds. Unless it is a team's, it vanishes when dropped."""
        self.emit(commands.GiveFlag(seat, flag))

    def remove_player_flag(self, seat: Seat) -> bool:
        """The flag then re-enters as usual. False for a dead or unknown player, or no flag."""
        tank = self._match.alive(seat)
        if tank is None or tank.hold is None:
            return False
        self.emit(commands.RemovePlayerFlag(seat))
        return True

    def move_flag(self, flag_id: int, position: Vector) -> None:
        self.emit(commands.MoveFlag(flag_id, position))

    def reset_flag(self, flag_id: int) -> None:
        self.emit(commands.ResetFlag(flag_id))

    def register_flag(self, flag_type: FlagType, count: int = 0) -> None:
        """It must pass the flag rules. `count` of it are then always present."""
        self.emit(commands.RegisterFlag(flag_type, count))

    def register_map_object(self, kind: str) -> list[MapObject]:
        """The world's blocks of a kind that the arena itself does not know."""
        return [each for each in self.world.map_objects if each.kind == kind.lower()]

    def set_spawnable(self, seat: Seat, spawnable: bool) -> None:
        self.emit(commands.SetSpawnable(seat, spawnable))

    def add_player_score(self, seat: Seat, wins: int = 0, losses: int = 0) -> None:
        self.emit(commands.AddPlayerScore(seat, wins, losses))

    def add_team_score(self, team: Team, points: int) -> None:
        self.emit(commands.AddTeamScore(team, points))

    def trigger_capture(self, seat: Seat, flag_team: Team) -> None:
        self.emit(commands.TriggerCapture(seat, flag_team))

    def game_over(self, *winners: Seat) -> None:
        """With no winners named, the scores decide."""
        self.emit(commands.GameOver(winners))

    def emit(self, effect: commands.Effect) -> None:
        # The mod's own run must use just the values that a replay will read.
        try:
            stored = recast(effect, type(effect))
        except (ValidationError, TypeError) as error:
            raise EffectError(f"{effect.__struct_config__.tag}: {error}") from None
        super().emit(stored)

    def apply(self, effect: commands.Effect) -> None:
        if isinstance(effect, commands.Answer):
            allowed = isinstance(effect, _ANSWERS.get(self.hook, ()))
            require(allowed, f"{self.hook} takes no {effect.__struct_config__.tag}")
            self._answer(effect)
            return
        check_command(self._match, effect)
        if isinstance(effect, commands.FireServerShot):
            self._match.take_shot_id()
        self._match.commands.append(effect)
        self._match.commands_this_tick += 1

    def _answer(self, answer: commands.Answer) -> None:
        raise EffectError(f"{self.hook} only tells what has happened")


class Question(Notice[HappeningT]):
    """The event has yet to happen. It shows the answers of the mods that came before."""

    vetoed = False

    def veto(self) -> None:
        self.emit(commands.Veto())

    def place(self, position: Vector, heading: float) -> None:
        """In `spawn_position`. The heading is in degrees."""
        self.emit(commands.Place(position, heading))

    def change_flag(self, flag: str | None) -> None:
        """In `shot_firing`: fire that flag's kind of shot."""
        self.emit(commands.ChangeFlag(flag))

    def credit(self, killer: Seat | None) -> None:
        """In `player_dying`."""
        self.emit(commands.Credit(killer))

    def _answer(self, answer: commands.Answer) -> None:
        match answer:
            case commands.Veto():
                self.vetoed = True
            case commands.Place(position, heading):
                require(position[2] >= 0.0, "a tank cannot spawn below the ground")
                self.event = replace(self.event, position=position, heading=heading)
            case commands.ChangeFlag(flag):
                require(flag in (None, *self._match.tuning.types), f"there is no flag {flag!r}")
                self.event = replace(self.event, flag=flag)
            case commands.Credit(killer):
                check_seats(self._match, [killer])
                team = None if killer is None else self._match.tanks[killer].team
                self.event = replace(self.event, killer=killer, killer_team=team)
