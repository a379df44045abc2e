"""Bringing a tank to life, as far from danger as a few dozen draws allow."""

from collections.abc import Iterator
from itertools import islice
from math import inf, sqrt

from warlog_games.arena.events import AllowSpawn, Spawned
from warlog_games.arena.flags.declaration import PLAIN
from warlog_games.arena.match import Match, only
from warlog_games.arena.places import bases_of, spots, top_of
from warlog_games.arena.space.angles import degrees, direction, wrapped
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import LONG_AGO, Tank
from warlog_games.arena.variables import TICKS_PER_SECOND
from warlog_games.arena.worlds.model import Area

_CANDIDATES = 50
_TRIES = 1000
_CTF_SPREAD = 0.6
_COSINE_OF_AIM = direction(10.0 / 360.0)[0]
_AIM_RADII = 20.0
_WAVE_MARGIN = 1.5
_ROLLER_RADII = 3.0


def spawn(match: Match, tank: Tank) -> None:
    """After a veto it is tried again in the next tick; after a fruitless search, in a second."""
    tick = match.state.tick
    if match.ask("allow_spawn", AllowSpawn(tick, tank.seat, tank.team)) is None:
        return
    threats = [_Threat(match, other, tank) for other in match.living]
    found = islice(_free_poses(match, tank), _CANDIDATES if threats else 1)
    best = max(found, key=lambda pose: _safety(pose[0], threats), default=None)
    if best is None:
        tank.spawns_at = tick + TICKS_PER_SECOND
        return
    spawned = Spawned(tick, tank.seat, tank.team, best[0], degrees(best[1]))
    spawned = match.ask("spawn_position", spawned) or spawned
    (tank.x, tank.y, tank.z), tank.heading = spawned.position, wrapped(spawned.heading / 360.0)
    tank.vx = tank.vy = tank.vz = tank.speed = tank.spin = tank.throttle = 0.0
    tank.alive, tank.footing, tank.surface, tank.landed, tank.flaps = True, "flat", None, tick, 0
    tank.slots, tank.fired, tank.holds_fire_until = [], LONG_AGO, 0
    tank.spawns_on_base = tank.was_rabbit = False
    tank.lives += 1
    match.announce(spawned, only(tank))


def _free_poses(match: Match, tank: Tank) -> Iterator[tuple[Vector, float]]:
    purpose, is_ctf = f"spawn {tank.seat}", match.settings.mode == "ctf"
    areas = [zone.area for zone in match.world.zones if tank.team in zone.teams]
    if match.settings.mode == "rabbit":
        areas = [zone.area for zone in match.world.zones if "rogue" in zone.teams]
    if is_ctf and tank.spawns_on_base and not match.world.free_ctf_spawns:
        bases = bases_of(match, tank.team)
        areas = [Area(top_of(b), b.area.turns, (*b.area.size[:2], 0.0)) for b in bases] or areas
    spread = match.terrain.half_size * (_CTF_SPREAD if is_ctf else 1.0)
    for spot in spots(match, purpose, areas, spread, match.settings.spawn_on_buildings, _TRIES):
        heading = match.draw(purpose)
        if match.terrain.has_room(match.hull(spot, heading, PLAIN)):
            yield spot, heading


class _Threat:
    def __init__(self, match: Match, tank: Tank, newcomer: Tank) -> None:
        traits, radius = match.traits[tank.effect], match.variables["_tankRadius"]
        self.x, self.y = tank.x, tank.y
        self.cosine, self.sine = direction(tank.heading)
        self.is_foe = not match.are_teammates(tank.team, newcomer.team)
        is_laser = traits.shot_path == "beam" and traits.on_hit == "kill"
        self.aim_range = inf if is_laser else _AIM_RADII * radius
        self.blast_range = _ROLLER_RADII * radius if traits.steamroller or traits.burrows else 0.0
        if traits.shot_path == "wave":
            self.blast_range = (match.variables["_shockOutRadius"] + radius) * _WAVE_MARGIN


def _safety(spot: Vector, threats: list[_Threat]) -> tuple[bool, float]:
    is_safe, nearest_foe = True, inf
    for threat in threats:
        dx, dy = spot[0] - threat.x, spot[1] - threat.y
        distance = sqrt(dx * dx + dy * dy)
        if threat.is_foe and distance < nearest_foe:
            nearest_foe = distance
        if distance < threat.blast_range or (
            distance < threat.aim_range
            and dx * threat.cosine + dy * threat.sine > _COSINE_OF_AIM * distance
        ):
            is_safe = False
    return is_safe, nearest_foe
