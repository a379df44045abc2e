"""Capture the flag."""

from warlog_games.arena.deaths import add_to_team, kill
from warlog_games.arena.events import Captured
from warlog_games.arena.flag_play import remove_flag
from warlog_games.arena.flag_supply import vanish
from warlog_games.arena.launching import fire_from_point
from warlog_games.arena.match import Match
from warlog_games.arena.places import base_under, bases_of, top_of
from warlog_games.arena.space.vectors import UP
from warlog_games.arena.state import Tank
from warlog_games.arena.teams import FLAG_OF_TEAM, TEAM_OF_FLAG, Team


def look_for_capture(match: Match, tank: Tank) -> None:
    flag_team = TEAM_OF_FLAG.get(tank.effect)
    if flag_team is None or tank.footing == "air":
        return
    base = base_under(match, tank.position)
    if base is None or (flag_team == tank.team) == (base.team == tank.team):
        return
    if match.ask("allow_capture", _captured(match, tank, flag_team)):
        capture(match, tank, flag_team)


def capture(match: Match, carrier: Tank, flag_team: Team) -> None:
    match.announce(_captured(match, carrier, flag_team))
    for number, flag in enumerate(match.state.flags):
        if flag.code == FLAG_OF_TEAM[flag_team]:
            if holder := match.alive(flag.holder):
                remove_flag(match, holder)
            else:
                vanish(match, number)
    add_to_team(match, flag_team, -1)
    if carrier.team != flag_team:
        add_to_team(match, carrier.team, 1)
    for tank in match.state.tanks:
        if tank.team == flag_team:
            kill(match, tank, "capture")
            tank.spawns_on_base = True
    _fire_weapons(match, flag_team)


def _fire_weapons(match: Match, flag_team: Team) -> None:
    for base in bases_of(match, flag_team):
        if base.on_capture is not None:
            fire_from_point(match, top_of(base), UP, base.on_capture, "rogue")
    for weapon in match.world.weapons:
        if flag_team in weapon.on_capture_of:
            fire_from_point(match, weapon.position, weapon.aim, weapon.flag, weapon.team)


def _captured(match: Match, carrier: Tank, flag_team: Team) -> Captured:
    return Captured(match.state.tick, carrier.seat, carrier.team, flag_team, carrier.position)
