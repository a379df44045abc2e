"""Carrying out the commands that mods gave during an event."""

from functools import singledispatch

from warlog_games.arena import commands
from warlog_games.arena.captures import capture
from warlog_games.arena.deaths import add_to_count, add_to_team, kill
from warlog_games.arena.ending import ending_of
from warlog_games.arena.flag_play import give_flag, release, remove_flag
from warlog_games.arena.flag_supply import vanish
from warlog_games.arena.launching import end_shot, find_shot, fire_from_point
from warlog_games.arena.match import Match
from warlog_games.arena.settings import MOST_FLAGS
from warlog_games.arena.space.vectors import unit
from warlog_games.arena.state import Flag


def obey(match: Match) -> None:
    """A command whose tank or shot has gone meanwhile does nothing."""
    while match.commands:
        _carry_out(match.commands.popleft(), match)


def _free_flag(match: Match, number: int) -> Flag:
    flag = match.state.flags[number]
    if holder := match.alive(flag.holder):
        release(match, holder)
    return flag


@singledispatch
def _carry_out(command: object, match: Match) -> None:
    raise TypeError(f"no rule carries out {command!r}")


@_carry_out.register
def _(command: commands.FireServerShot, match: Match) -> None:
    team = command.team or ("rogue" if command.seat is None else match.tanks[command.seat].team)
    aim = unit(command.direction)
    fire_from_point(match, command.position, aim, command.flag, team, command.seat, command.shot)


@_carry_out.register
def _(command: commands.EndShot, match: Match) -> None:
    if shot := find_shot(match, command.shot):
        end_shot(match, shot, shot.position, "mod")


@_carry_out.register
def _(command: commands.SetShotMetadata, match: Match) -> None:
    if shot := find_shot(match, command.shot):
        shot.metadata[command.key] = command.value


@_carry_out.register
def _(command: commands.KillPlayer, match: Match) -> None:
    kill(match, match.tanks[command.seat], "mod", command.killer)


@_carry_out.register
def _(command: commands.GiveFlag, match: Match) -> None:
    if tank := match.alive(command.seat):
        give_flag(match, tank, command.flag)


@_carry_out.register
def _(command: commands.RemovePlayerFlag, match: Match) -> None:
    remove_flag(match, match.tanks[command.seat])


@_carry_out.register
def _(command: commands.MoveFlag, match: Match) -> None:
    flag, (x, y, z) = _free_flag(match, command.flag_id), command.position
    if flag.code:
        flag.position, flag.lands_at = (x, y, match.terrain.footing(x, y, z).z), match.state.tick


@_carry_out.register
def _(command: commands.ResetFlag, match: Match) -> None:
    _free_flag(match, command.flag_id)
    vanish(match, command.flag_id)


@_carry_out.register
def _(command: commands.RegisterFlag, match: Match) -> None:
    flags = match.state.flags
    match.state.flag_types.append(command.flag_type)
    match.retune()
    if match.tuning.named(command.flag_type.code):
        for _ in range(min(command.count, MOST_FLAGS - len(flags))):
            flags.append(Flag("fixed", command.flag_type.code))
            vanish(match, len(flags) - 1)


@_carry_out.register
def _(command: commands.SetSpawnable, match: Match) -> None:
    match.tanks[command.seat].spawnable = command.spawnable


@_carry_out.register
def _(command: commands.AddPlayerScore, match: Match) -> None:
    add_to_count(match, match.tanks[command.seat], "wins", command.wins)
    add_to_count(match, match.tanks[command.seat], "losses", command.losses)


@_carry_out.register
def _(command: commands.AddTeamScore, match: Match) -> None:
    add_to_team(match, command.team, command.points)


@_carry_out.register
def _(command: commands.TriggerCapture, match: Match) -> None:
    capture(match, match.tanks[command.seat], command.flag_team)


@_carry_out.register
def _(command: commands.SetVariable, match: Match) -> None:
    match.state.variables[command.name] = command.value
    match.retune()


@_carry_out.register
def _(command: commands.GameOver, match: Match) -> None:
    state = match.state
    state.ending = state.ending or ending_of(state, match.settings, "mod", command.winners)
