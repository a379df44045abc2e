"""Refusing a mod's command when it is given, so that carrying it out can never fail."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from warlog_engine import EffectError, Seat
from warlog_events.record import encode
from warlog_games.arena import commands
from warlog_games.arena.space.vectors import length
from warlog_games.arena.tuning import Tuning
from warlog_games.arena.variables import VariableError

if TYPE_CHECKING:
    from warlog_games.arena.match import Match

MOST_COMMANDS_A_TICK = 1000
MOST_NEW_FLAGS = 20
_MOST_METADATA_BYTES = 1024


def check_command(match: "Match", command: commands.Command) -> None:
    require(
        match.commands_this_tick < MOST_COMMANDS_A_TICK,
        f"mods may give {MOST_COMMANDS_A_TICK} commands in one tick",
    )
    check_seats(match, [getattr(command, "seat", None), getattr(command, "killer", None)])
    match command:
        case commands.FireServerShot():
            require(command.shot == match.state.next_shot, "that is not the next shot's id")
            require(length(command.direction) > 1e-9, "a shot needs a direction")
            check_flag(match, command.flag)
        case commands.GiveFlag():
            check_flag(match, command.flag)
        case commands.SetShotMetadata():
            size = len(encode(command.value))
            require(size <= _MOST_METADATA_BYTES, f"{size} bytes is too much for shot metadata")
        case commands.MoveFlag(flag_id) | commands.ResetFlag(flag_id):
            require(0 <= flag_id < len(match.state.flags), f"there is no flag {flag_id}")
        case commands.AddTeamScore(team=team) | commands.TriggerCapture(flag_team=team):
            require(team in match.state.team_scores, f"the {team} team has no score in this match")
        case commands.SetVariable() | commands.RegisterFlag():
            _check_tuning(match, command)
        case commands.GameOver():
            check_seats(match, command.winners)


def check_seats(match: "Match", seats: Iterable[Seat | None]) -> None:
    for seat in seats:
        require(seat is None or seat in match.tanks, f"there is no seat {seat}")


def check_flag(match: "Match", code: str | None) -> None:
    waiting = [c.flag_type.code for c in match.commands if isinstance(c, commands.RegisterFlag)]
    require(code in (None, *match.tuning.types, *waiting), f"there is no flag {code!r}")


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise EffectError(otherwise)


def _check_tuning(match: "Match", command: commands.SetVariable | commands.RegisterFlag) -> None:
    variables, flag_types = dict(match.state.variables), list(match.state.flag_types)
    for each in (*match.commands, command):
        if isinstance(each, commands.SetVariable):
            variables[each.name] = each.value
        elif isinstance(each, commands.RegisterFlag):
            flag_types.append(each.flag_type)
    if isinstance(command, commands.RegisterFlag):
        require(len(flag_types) <= MOST_NEW_FLAGS, f"mods may add {MOST_NEW_FLAGS} flags")
        faults = match.venue.judge_flag(command.flag_type, flag_types[:-1])
        require(not faults, "; ".join(f"{fault.rule}: {fault.message}" for fault in faults))
    try:
        size = Tuning(match.world, match.settings, variables, flag_types).variables["_worldSize"]
    except VariableError as error:
        raise EffectError(str(error)) from None
    require(size == match.variables["_worldSize"], "the world cannot change size during a match")
