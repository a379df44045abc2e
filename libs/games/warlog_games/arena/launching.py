"""Putting shots on the match's one list, and taking them off."""

from bisect import bisect_left, insort
from operator import attrgetter
from typing import Literal

from warlog_engine import Seat
from warlog_games.arena.events import ShotEnded, ShotFired
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.match import Match
from warlog_games.arena.senses import witnesses_of
from warlog_games.arena.space.vectors import ORIGIN, Vector, along, scaled
from warlog_games.arena.state import Shot
from warlog_games.arena.teams import Team

MOST_SHOTS = 2000
"""In the air at once. Beyond it, everyone holds their fire."""
_ID = attrgetter("id")


def find_shot(match: Match, number: int) -> Shot | None:
    shots = match.state.shots
    index = bisect_left(shots, number, key=_ID)
    return shots[index] if index < len(shots) and shots[index].id == number else None


def muzzle_velocity(match: Match, traits: Traits, aim: Vector, carried: Vector = ORIGIN) -> Vector:
    if traits.shot_path == "wave":
        return ORIGIN
    if traits.shot_path in ("guided", "boomerang"):
        carried = ORIGIN
    return scaled(along(carried, aim, match.variables["_shotSpeed"]), traits.shot_speed)


def launch(match: Match, fired: ShotFired, team: Team, effect: str, zoned: bool = False) -> None:
    life_s = match.variables["_reloadTime"] * match.traits[effect].shot_life
    where = fired.position, fired.velocity
    shot = Shot(fired.shot, fired.seat, team, fired.flag, effect, *where, life_s, zoned)
    insort(match.state.shots, shot, key=_ID)
    shooter = 0 if fired.seat is None else 1 << fired.seat
    match.announce(fired, witnesses_of(match, shot, shot.position) | shooter)


def fire_from_point(
    match: Match,
    point: Vector,
    aim: Vector,
    flag: str | None,
    team: Team,
    seat: Seat | None = None,
    reserved_id: int | None = None,
) -> None:
    """A world weapon's shot, or a mod's. A mod's has its id already, and nobody may veto it."""
    if len(match.state.shots) >= MOST_SHOTS:
        return
    flag = flag if flag in match.tuning.types else None
    fired: ShotFired | None
    velocity = muzzle_velocity(match, match.traits[flag or ""], aim)
    fired = ShotFired(
        match.state.tick, reserved_id or match.take_shot_id(), seat, flag, point, velocity
    )
    if reserved_id is None and (fired := match.ask("shot_firing", fired)) is None:
        return
    velocity = muzzle_velocity(match, match.traits[fired.flag or ""], aim)
    fired = ShotFired(fired.tick, fired.shot, seat, fired.flag, point, velocity)
    launch(match, fired, team, fired.flag or "")


def end_shot(
    match: Match, shot: Shot, at: Vector, reason: Literal["expired", "obstacle", "hit", "mod"]
) -> None:
    ended = ShotEnded(match.state.tick, shot.id, shot.seat, shot.code, at, reason)
    match.announce(ended, witnesses_of(match, shot, at))
    del match.state.shots[bisect_left(match.state.shots, shot.id, key=_ID)]
