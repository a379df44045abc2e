"""What a shot, or a steamroller, does to a tank."""

from math import sqrt

from warlog_games.arena.deaths import kill
from warlog_games.arena.flag_play import drop_flag, give_flag, remove_flag, steal_flag
from warlog_games.arena.launching import end_shot
from warlog_games.arena.match import Match
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import Shot, Tank
from warlog_games.arena.teams import COLOURS, Team
from warlog_games.arena.variables import ticks


def can_hit(match: Match, shot: Shot, tank: Tank) -> bool:
    traits = match.traits[shot.effect]
    if (
        not tank.alive
        or tank.seat in shot.struck
        or shot.effect in match.traits[tank.effect].immune_to
    ):
        return False
    reaches_the_zone = traits.shoots_through or traits.shot_path == "wave"
    if shot.zoned != tank.zoned and not (tank.zoned and reaches_the_zone):
        return False
    if traits.on_hit != "kill" or shot.seat == tank.seat:
        return True
    return not _is_spared(
        match, None if shot.seat is None else match.tanks[shot.seat], shot.team, tank
    )


def strike(match: Match, shot: Shot, tank: Tank, point: Vector) -> None:
    if not can_hit(match, shot, tank):
        return
    traits = match.traits[shot.effect]
    shot.struck.append(tank.seat)
    if traits.on_hit == "steal":
        thief = match.alive(shot.seat)
        if thief and match.traits[thief.effect].on_hit == "steal":
            steal_flag(match, thief, tank)
    elif traits.on_hit == "heal":
        _heal(match, tank)
    elif match.traits[tank.effect].shield:
        drop_flag(match, tank, match.variables["_shieldFlight"])
    else:
        _slay(match, shot, tank)
    if traits.shot_path in ("straight", "guided"):
        end_shot(match, shot, point, "hit")


def run_over(match: Match) -> None:
    living = match.living
    steamrollers = [tank for tank in living if match.traits[tank.effect].steamroller]
    for victim in living:
        is_sunk = victim.z < 0.0 and match.traits[victim.effect].burrows
        for roller in living if is_sunk else steamrollers:
            rolls = match.traits[roller.effect].steamroller or roller.z >= 0.0
            if rolls and _crushes(match, roller, victim):
                kill(match, victim, "run_over", roller.seat, flag_used=roller.flag_code)


def _crushes(match: Match, roller: Tank, victim: Tank) -> bool:
    if roller is victim or not (roller.alive and victim.alive) or roller.zoned or victim.zoned:
        return False
    dx, dy, dz = roller.x - victim.x, roller.y - victim.y, 2.0 * (roller.z - victim.z)
    reach = match.radius(victim) + match.variables["_srRadiusMult"] * match.radius(roller)
    is_near = sqrt(dx * dx + dy * dy + dz * dz) < reach
    return is_near and not _is_spared(match, roller, roller.team, victim)


def _is_spared(match: Match, attacker: Tank | None, team: Team, victim: Tank) -> bool:
    if match.settings.friendly_fire or (attacker and attacker.was_rabbit):
        return False
    return match.are_teammates(attacker.team if attacker else team, victim.team)


def _slay(match: Match, shot: Shot, tank: Tank) -> None:
    doomed = []
    if match.traits[shot.effect].genocide and tank.team in COLOURS:
        doomed = [each for each in match.living if match.are_teammates(each.team, tank.team)]
    if shot.seat == tank.seat and not match.settings.friendly_fire:
        doomed = []
    kill(match, tank, "shot", shot.seat, shot, shot.code)
    for teammate in doomed:
        kill(match, teammate, "genocide", shot.seat, shot, shot.code)


def _heal(match: Match, tank: Tank) -> None:
    if match.state.tick < tank.healed + ticks(match.variables["_healWaitTime"]):
        return
    if match.tuning.is_bad(tank.effect):
        remove_flag(match, tank)
    elif tank.hold is None:
        good = [flag.code for flag in match.tuning.drawable if flag.kind == "good"]
        is_random = good and match.settings.healing_gift == "random"
        give_flag(match, tank, match.choose(f"gift {tank.seat}", good) if is_random else "SH")
    else:
        return
    tank.healed = match.state.tick
