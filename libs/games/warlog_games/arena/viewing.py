"""Filtering the state for each viewer."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt

from msgspec.structs import replace

from warlog_engine import Viewer
from warlog_games.arena.frames import (
    Cockpit,
    Contacts,
    Frame,
    LooseFlag,
    Player,
    ShotContact,
    TankContact,
)
from warlog_games.arena.position import Position
from warlog_games.arena.senses import Senses
from warlog_games.arena.shots import wave_radius
from warlog_games.arena.space.angles import TAU, degrees
from warlog_games.arena.space.vectors import Vector, along, dot, length, minus, scaled, unit
from warlog_games.arena.state import NEVER, Shot, Tank
from warlog_games.arena.teams import Team


class Scene:
    """One moment. Its frames share the work that does not depend on the viewer."""

    def __init__(self, position: Position) -> None:
        self.position = position
        state = position.state
        self.tanks = [(tank, _tank_contact(tank)) for tank in position.living]
        self.shots = [(shot, _shot_contact(position, shot)) for shot in state.shots]
        self._public = Frame(
            tick=state.tick,
            players=tuple(map(_player, state.tanks)),
            team_scores=dict(state.team_scores),
            flags=self._flags(shows_types=False),
            variables=dict(state.variables),
            flag_types=tuple(state.flag_types),
            ending=state.ending,
        )

    def frame(self, viewer: Viewer) -> Frame:
        frame = self._public
        if tank := self.position.alive(viewer.seat):
            observer = _Observer(self, tank)
            me = self._cockpit(tank, observer.lock())
            frame = replace(frame, me=me, radar=observer.radar(), sight=observer.sight())
        if sees_all(self.position.settings.spectators_see_all, viewer):
            tanks = [
                replace(self._cockpit(each, each.lock), effect=each.effect or None)
                for each in self.position.living
            ]
            shots = [leg for shot, whole in self.shots for leg in _stretches(whole, shot.beam)]
            frame = replace(frame, tanks=tuple(tanks), shots=tuple(shots), flags=self._flags(True))
        return frame

    def _flags(self, shows_types: bool) -> tuple[LooseFlag, ...]:
        state = self.position.state
        loose = [
            LooseFlag(
                _rounded(flag.position),
                max(flag.lands_at - state.tick, 0),
                flag.code if shows_types or flag.source == "team" else None,
            )
            for flag in state.flags
            if flag.position
        ]
        # In their own order, a flag's place in the list would give its type away.
        return tuple(sorted(loose, key=lambda flag: (flag.position, flag.lands_in)))

    def _cockpit(self, tank: Tank, lock: int | None) -> Cockpit:
        position = self.position
        traits, count = position.traits[tank.effect], position.slot_count(tank)
        slots = (*tank.slots, *(0,) * count)[:count]
        wide = round(position.variables["_wideAngleAng"] / TAU * 360.0, 3)
        return Cockpit(
            seat=tank.seat,
            position=_rounded(tank.position),
            heading=round(degrees(tank.heading), 3),
            velocity=_rounded((tank.vx, tank.vy, tank.vz)),
            speed=tank.speed_control,
            turn=tank.turn_control,
            slots=tuple(None if at == NEVER else max(at - position.state.tick, 0) for at in slots),
            airborne=tank.footing == "air",
            zoned=tank.zoned,
            lock=lock,
            antidote=_rounded(tank.hold.antidote) if tank.hold and tank.hold.antidote else None,
            identified=self._nearest_flag(tank) if traits.identifies else None,
            field_of_view=wide if traits.wide_angle else None,
        )

    def _nearest_flag(self, tank: Tank) -> str | None:
        state = self.position.state
        landed = [
            (length(minus(flag.position, tank.position)), flag.code)
            for flag in state.flags
            if flag.position and flag.lands_at <= state.tick
        ]
        distance, code = min(landed, default=(0.0, None))
        return code if distance <= self.position.variables["_identifyRange"] else None


def sees_all(spectators_do: bool, viewer: Viewer) -> bool:
    return viewer.sees_all or (spectators_do and viewer.seat is None)


class _Observer:
    def __init__(self, scene: Scene, tank: Tank) -> None:
        self._scene, self._position, self._tank = scene, scene.position, tank
        self._senses = Senses(scene.position, tank)
        self._others = [pair for pair in scene.tanks if pair[0] is not tank]

    def lock(self) -> int | None:
        target = self._position.alive(self._tank.lock)
        return self._handle(target) if target else None

    def radar(self) -> Contacts | None:
        senses, hold = self._senses, self._tank.hold
        if senses.radar_range <= 0.0:
            return None
        tanks = []
        for other, contact in self._others:
            if not senses.tank_on_radar(other):
                continue
            tanks.append(self._as_seen(other, contact, other.team))
            if senses.traits.echoes and hold and hold.echo:
                echo = along(other.position, (*hold.echo, 0.0), 1.0)
                if senses.in_radar_range(echo):
                    handle = self._handle(other, is_echo=True)
                    tanks.append(replace(tanks[-1], handle=handle, position=_rounded(echo)))
        shots = [
            self._coloured(shot, part)
            for shot, contact in self._scene.shots
            if senses.radar_shows(shot)
            for part in self._within_radar(shot, contact)
        ]
        return Contacts(_by_handle(tanks), tuple(shots))

    def sight(self) -> Contacts | None:
        senses = self._senses
        if senses.traits.blind:
            return None
        tanks = []
        for other, contact in self._others:
            if senses.tank_in_sight(other):
                fools = self._position.traits[other.effect].masquerades and not senses.traits.seer
                tanks.append(
                    self._as_seen(other, contact, self._tank.team if fools else other.team)
                )
                tanks[-1] = replace(tanks[-1], flag=None) if fools else tanks[-1]
        shots, glows = [], []
        for shot, whole in self._scene.shots:
            if senses.sight_shows(shot):
                shots += [self._coloured(shot, part) for part in self._in_sight(shot, whole)]
            elif senses.sees_glow(shot.position):
                glows.append(whole.position)
        return Contacts(_by_handle(tanks), tuple(shots), tuple(glows))

    def _within_radar(self, shot: Shot, contact: ShotContact) -> list[ShotContact]:
        if not shot.beam:
            return [contact] if self._senses.in_radar_range(shot.position) else []
        parts = (_in_circle(*leg, self._senses.eye, self._senses.radar_range) for leg in shot.beam)
        inside = [part for part in parts if part]
        return _stretches(contact, inside) if inside else []

    def _in_sight(self, shot: Shot, contact: ShotContact) -> Iterator[ShotContact]:
        """Of a beam, one point of each stretch: its other points may be hidden."""
        if not shot.beam and self._senses.sees(shot.position):
            yield contact
        for start, end in shot.beam:
            line = minus(end, start)
            nearest = dot(minus(self._senses.eye, start), line) / (dot(line, line) or 1.0)
            points = (along(start, line, at) for at in (0.0, min(max(nearest, 0.0), 1.0), 0.5, 1.0))
            if point := next(filter(self._senses.sees, points), None):
                yield replace(
                    contact, position=_rounded(point), velocity=_along_beam(contact, line)
                )

    def _as_seen(self, other: Tank, contact: TankContact, team: Team) -> TankContact:
        return replace(contact, handle=self._handle(other), team=self._colour(team))

    def _coloured(self, shot: Shot, contact: ShotContact) -> ShotContact:
        if shot.seat == self._tank.seat:
            return replace(contact, own=True)
        return replace(contact, team=self._colour(shot.team)) if self._tank.hold else contact

    def _colour(self, team: Team) -> Team:
        traits, hold = self._senses.traits, self._tank.hold
        if traits.colorblind:
            return "rogue"
        return (
            hold.daze if traits.dazed and hold and hold.daze and team == self._tank.team else team
        )

    def _handle(self, other: Tank, is_echo: bool = False) -> int:
        hold = self._tank.hold
        # New handles for all while there are echoes, or the old ones would mark the real tanks.
        era = hold.since if hold and hold.echo else -1
        salt = self._position.state.salt
        return _hashed(salt, self._tank.seat, other.seat, other.lives, era, int(is_echo))


@lru_cache(maxsize=16384)
def _hashed(*parts: int) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest())


def _by_handle(tanks: list[TankContact]) -> tuple[TankContact, ...]:
    return tuple(sorted(tanks, key=lambda tank: tank.handle))


def _rounded(vector: Vector) -> Vector:
    return round(vector[0], 3) + 0.0, round(vector[1], 3) + 0.0, round(vector[2], 3) + 0.0


def _player(tank: Tank) -> Player:
    counts = tank.wins, tank.losses, tank.team_kills
    status = tank.alive, tank.left, tank.votes_to_end
    return Player(tank.seat, tank.team, *counts, tank.flag_code, *status)


def _tank_contact(tank: Tank) -> TankContact:
    pose = _rounded(tank.position), round(degrees(tank.heading), 3)
    velocity = _rounded((tank.vx, tank.vy, tank.vz))
    return TankContact(0, tank.team, *pose, velocity, tank.flag_code, tank.zoned)


def _shot_contact(position: Position, shot: Shot) -> ShotContact:
    is_wave = position.traits[shot.effect].shot_path == "wave"
    radius = round(wave_radius(position, shot), 3) if is_wave else None
    where = _rounded(shot.position), _rounded(shot.velocity)
    return ShotContact(shot.id, shot.team, *where, shot.code, radius=radius)


def _along_beam(contact: ShotContact, line: Vector) -> Vector:
    return _rounded(scaled(unit(line), length(contact.velocity)))


def _stretches(contact: ShotContact, beam: list[tuple[Vector, Vector]]) -> list[ShotContact]:
    return [
        replace(
            contact,
            position=_rounded(start),
            velocity=_along_beam(contact, minus(end, start)),
            to=_rounded(end),
        )
        for start, end in beam
    ] or [contact]


def _in_circle(
    start: Vector, end: Vector, centre: Vector, radius: float
) -> tuple[Vector, Vector] | None:
    line = minus(end, start)
    (x, y, _), (dx, dy, _) = minus(start, centre), line
    a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius
    if not a:
        return (start, end) if c <= 0.0 else None
    if (square := b * b - a * c) < 0.0:
        return None
    enters, leaves = max((-b - sqrt(square)) / a, 0.0), min((-b + sqrt(square)) / a, 1.0)
    return (along(start, line, enters), along(start, line, leaves)) if enters <= leaves else None
