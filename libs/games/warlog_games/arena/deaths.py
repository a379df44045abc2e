"""Dying, and what it does to the scores."""

from typing import Literal

from warlog_engine import Seat
from warlog_games.arena.events import Cause, PlayerDied, ScoreChanged
from warlog_games.arena.flag_play import count_kill, drop_flag, release_locks_on
from warlog_games.arena.match import Match
from warlog_games.arena.state import Shot, Tank
from warlog_games.arena.teams import Team
from warlog_games.arena.variables import ticks


def kill(
    match: Match,
    victim: Tank,
    cause: Cause,
    killer: Seat | None = None,
    shot: Shot | None = None,
    flag_used: str | None = None,
    message: str | None = None,
) -> None:
    if not victim.alive:
        return
    match.clerk.concern(victim.seat, killer)
    team = match.tanks[killer].team if killer is not None else shot.team if shot else None
    means = (shot.id if shot else None, flag_used, victim.flag_code, message)
    death = PlayerDied(match.state.tick, victim.seat, victim.team, cause, killer, team, *means)
    death = match.ask("player_dying", death) or death
    take_out(match, victim)
    match.announce(death)
    if victim.team == "rabbit":
        match.state.rabbit_killer, victim.was_rabbit = death.killer, True
    if cause != "capture":
        _score(match, victim, None if death.killer is None else match.tanks[death.killer])


def take_out(match: Match, tank: Tank) -> None:
    drop_flag(match, tank)
    release_locks_on(match, tank)
    tank.alive, tank.delayed = False, []
    tank.spawns_at = match.state.tick + max(ticks(match.variables["_explodeTime"]), 1)


def add_to_count(
    match: Match, tank: Tank, count: Literal["wins", "losses", "team_kills"], points: int
) -> None:
    if points:
        old = getattr(tank, count)
        setattr(tank, count, old + points)
        match.announce(ScoreChanged(match.state.tick, count, old, old + points, seat=tank.seat))


def add_to_team(match: Match, team: Team, points: int) -> None:
    if points and (old := match.state.team_scores.get(team)) is not None:
        match.state.team_scores[team] = old + points
        match.announce(ScoreChanged(match.state.tick, "team", old, old + points, team=team))


def _score(match: Match, victim: Tank, killer: Tank | None) -> None:
    per_kill = 1 if match.settings.mode == "team" else 0
    add_to_count(match, victim, "losses", 1)
    if killer is None or killer is victim:
        add_to_team(match, victim.team, -per_kill)
    elif killer.was_rabbit or not match.are_teammates(killer.team, victim.team):
        add_to_count(match, killer, "wins", 1)
        add_to_team(match, killer.team, per_kill)
        add_to_team(match, victim.team, -per_kill)
        count_kill(match, killer)
    else:
        add_to_count(match, killer, "team_kills", 1)
        add_to_team(match, victim.team, -2 * per_kill)
        if match.settings.team_killer_dies and killer.alive:
            kill(match, killer, "team_kill", killer.seat)
        else:
            add_to_count(match, killer, "losses", 1)
