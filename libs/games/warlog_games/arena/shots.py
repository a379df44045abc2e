"""Moving every shot, and then letting what they met happen in order of time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from warlog_games.arena.events import Teleported
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.flight import Leg, fly
from warlog_games.arena.hits import can_hit, strike
from warlog_games.arena.launching import end_shot, find_shot
from warlog_games.arena.match import Match
from warlog_games.arena.position import Position
from warlog_games.arena.senses import witnesses_of
from warlog_games.arena.space.vectors import Vector, along, length, minus
from warlog_games.arena.state import Shot, Tank
from warlog_games.arena.targets import Target
from warlog_games.arena.variables import TICK_S, ticks


class _Incident(NamedTuple):
    at_s: float
    shot: Shot
    point: Vector
    what: Tank | Leg | Literal["expired", "obstacle"]
    rank: tuple[float, ...]
    """Orders one shot's incidents at the same time."""


def advance_shots(match: Match, targets: Sequence[Target], settle: Callable[[], None]) -> None:
    incidents = [each for shot in match.state.shots for each in _advance(match, shot, targets)]
    incidents.sort(key=lambda each: (each.at_s, each.shot.id, each.rank))
    for _, shot, point, what, _ in incidents:
        if find_shot(match, shot.id) is None:
            continue
        if isinstance(what, Tank):
            strike(match, shot, what, point)
        elif isinstance(what, Leg):
            _announce_turn(match, shot, what)
        else:
            end_shot(match, shot, point, what)
        settle()


def wave_radius(position: Position, shot: Shot) -> float:
    inner, outer = position.variables["_shockInRadius"], position.variables["_shockOutRadius"]
    grown = min(shot.age * TICK_S / shot.life_s, 1.0) if shot.life_s else 1.0
    return abs(inner + (outer - inner) * grown)


def _advance(match: Match, shot: Shot, targets: Sequence[Target]) -> Iterator[_Incident]:
    traits = match.traits[shot.effect]
    seconds = max(min(TICK_S, shot.life_s - shot.age * TICK_S), 0.0)
    shot.age += 1
    if traits.shot_path == "wave":
        radius = wave_radius(match, shot)
        for target in targets:
            tank = target.tank
            if tank.seat != shot.seat and length(minus(tank.position, shot.position)) <= radius:
                yield _Incident(seconds, shot, tank.position, tank, (0, tank.seat))
    elif traits.shot_path == "beam":
        yield from _shine(match, shot, traits, seconds, targets)
    else:
        legs, is_stopped = fly(match, shot, traits, seconds)
        for index, leg in enumerate(legs):
            yield from _sweep(match, shot, traits, index, leg, targets)
        if is_stopped:
            yield _Incident(legs[-1].end_s, shot, shot.position, "obstacle", (len(legs),))
    if shot.age >= ticks(shot.life_s):
        yield _Incident(seconds, shot, shot.position, "expired", (1e9,))


def _sweep(
    match: Match, shot: Shot, traits: Traits, index: int, leg: Leg, targets: Sequence[Target]
) -> Iterator[_Incident]:
    (x0, y0, _), (x1, y1, _) = leg.start, leg.end
    x, y, half_x, half_y = (x0 + x1) / 2.0, (y0 + y1) / 2.0, abs(x1 - x0) / 2.0, abs(y1 - y0) / 2.0
    for target in targets:
        tank = target.tank
        if abs(tank.x - x) > target.reach + half_x or abs(tank.y - y) > target.reach + half_y:
            continue
        is_guided = traits.shot_path == "guided"
        if is_guided and shot.age <= ticks(match.variables["_gmActivationTime"]):
            break
        if tank.seat == shot.seat and not is_guided and _spares_owner(traits, leg.is_first):
            continue
        if (at := target.hit_by_leg(leg, not is_guided)) is not None:
            point = along(leg.start, leg.velocity, at - leg.start_s)
            yield _Incident(at, shot, point, tank, (index, tank.seat))
    if leg.then:
        yield _Incident(leg.end_s, shot, leg.end, leg, (index + 0.5,))


def _shine(
    match: Match, shot: Shot, traits: Traits, seconds: float, targets: Sequence[Target]
) -> Iterator[_Incident]:
    if not shot.beam:
        muzzle, velocity = shot.position, shot.velocity
        legs = fly(match, shot, traits, shot.life_s).legs
        shot.position, shot.velocity = muzzle, velocity
        shot.beam = [(leg.start, leg.end) for leg in legs]
        for index, leg in enumerate(legs):
            if leg.then:
                yield _Incident(0.0, shot, leg.end, leg, (index + 0.5,))
    for target in targets:
        tank = target.tank
        for index, (start, end) in enumerate(shot.beam if can_hit(match, shot, tank) else ()):
            if tank.seat == shot.seat and _spares_owner(traits, index == 0):
                continue
            if hit := target.hit_by_beam(start, end, seconds):
                point = along(start, minus(end, start), hit[1])
                # A thief robs the first tank in its beam, whichever seat that is.
                nearness = hit[1] if traits.on_hit == "steal" else 0.0
                yield _Incident(hit[0], shot, point, tank, (index, nearness, tank.seat))


def _spares_owner(traits: Traits, is_first_leg: bool) -> bool:
    return is_first_leg or traits.shot_path == "boomerang" or traits.on_hit != "kill"


def _announce_turn(match: Match, shot: Shot, leg: Leg) -> None:
    assert leg.then is not None
    witnesses = witnesses_of(match, shot, leg.end)
    if isinstance(leg.then, Teleported):
        # It names the exit, which others may have no sight of.
        witnesses &= 0 if shot.seat is None else 1 << shot.seat
    match.announce(leg.then, witnesses)
