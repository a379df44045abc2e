"""A player that knows only its frame and the world. It plans by dead reckoning."""

from math import inf, sqrt

from warlog_engine import Dice
from warlog_games.arena.controls import FULL, Control
from warlog_games.arena.frames import Contacts, Frame, TankContact
from warlog_games.arena.position import Position
from warlog_games.arena.space.angles import TAU, bearing, clamped, direction, wrapped
from warlog_games.arena.space.terrain import STOPS_SHOTS, STOPS_TANKS, touches
from warlog_games.arena.space.vectors import Vector, along, dot, length, minus, unit
from warlog_games.arena.state import State
from warlog_games.arena.teams import FLAG_OF_TEAM, TEAM_OF_FLAG
from warlog_games.arena.variables import TICK_S, ticks
from warlog_games.arena.venue import Venue

_TICKS_A_DECISION = 4
_LOOK_AHEAD = 22.0
_CLEARANCE = 1.5
_DETOURS = tuple(side * step / 16 for step in range(1, 8) for side in (1, -1))
_STAND_OFF = 45.0
_FLAG_DETOUR = 50.0
_DODGE_S = (0.35, 0.9)
_WANDER_TICKS = 400


class Bot:
    def __init__(self, venue: Venue, frame: Frame, dice: Dice) -> None:
        assert frame.me is not None
        self._frame, self._me, self._dice = frame, frame.me, dice
        known = State([], 0, variables=frame.variables, flag_types=list(frame.flag_types))
        self._world = world = Position(venue, known)
        self._variables = world.variables
        player = next(each for each in frame.players if each.seat == self._me.seat)
        self._team, self._flag = player.team, player.flag or ""
        self._traits = world.traits[self._flag]
        self._at, self._heading = self._me.position, self._me.heading / 360.0
        self._slots = [inf if wait is None else wait for wait in self._me.slots]

        sight, radar = frame.sight or Contacts(), frame.radar or Contacts()
        tanks = {tank.handle: tank for tank in (*sight.tanks, *radar.tanks)}.values()
        self._friends = [tank for tank in tanks if world.are_teammates(tank.team, self._team)]
        self._foes = [tank for tank in tanks if not world.are_teammates(tank.team, self._team)]
        self._shots = [shot for shot in (*radar.shots, *sight.shots) if not shot.own]
        self._errand = self._choose_errand()

    def plan(self, count: int) -> list[Control]:
        controls = [
            self._decide(tick, min(_TICKS_A_DECISION, count - tick))
            for tick in range(0, count, _TICKS_A_DECISION)
        ]
        extras = Control(jump=self._should_dodge() or None, drop=self._should_drop() or None)
        return [controls[0].then(extras), *controls[1:]]

    def _decide(self, tick: int, count: int) -> Control:
        foe = min(
            self._foes, key=lambda each: self._distance(self._where(each, tick)), default=None
        )
        mark = self._lead(foe, tick) if foe else None
        has_line = mark is not None and self._has_line_to(mark)
        fires = has_line and mark is not None and self._fires_at(mark, tick)
        is_duel = (
            has_line
            and mark is not None
            and self._flag not in TEAM_OF_FLAG
            and (self._errand is None or self._distance(mark) < 2.0 * _STAND_OFF)
        )
        if is_duel and mark:
            wanted = self._bearing(mark) + (0.5 if self._traits.shoots_backward else 0.0)
            pace = self._pace_in_a_duel(mark, tick)
        else:
            goal = self._errand or mark or self._waypoint()
            wanted, pace = self._way_toward(self._next_stop(goal)), 1.0
        speed, turn = self._drive(wanted, pace, count)
        sign = -FULL if self._traits.reversed_controls else FULL
        locks = fires and self._traits.shot_path == "guided"
        fire = self._frame.tick + tick if fires else None
        return Control(tick, round(speed * sign), round(turn * sign), fire=fire, lock=locks or None)

    def _pace_in_a_duel(self, mark: Vector, tick: int) -> float:
        # Standing still would leave a teammate in the line of fire for good.
        return 1.0 if self._distance(mark) > _STAND_OFF or self._is_masked(tick) else 0.0

    def _next_stop(self, goal: Vector) -> Vector:
        is_on_the_ground = self._at[2] <= self._variables["_maxBumpHeight"]
        if not is_on_the_ground:
            return goal
        return self._world.venue.routes.next_stop(self._at, goal)

    def _drive(self, wanted: float, pace: float, count: int) -> tuple[float, float]:
        """Choose a speed and a turn, and reckon where they lead."""
        seconds = count * TICK_S
        most = self._variables["_tankAngVel"] * self._traits.turn * seconds / TAU
        error = wrapped(wanted - self._heading)
        turn = clamped(error / most, 1.0) if most else 0.0
        speed = pace if abs(error) < 0.06 else pace * 0.4 if abs(error) < 0.15 else 0.0
        if not self._is_free(self._heading + turn * most, 0.0, 0.0):
            # Too close to a wall to turn.
            speed = 0.5 if self._is_free(self._heading, 3.0, 0.0) else -0.5
        elif speed and not self._is_free(self._heading, _LOOK_AHEAD / 4.0, 0.0):
            speed = 0.0 if abs(error) > 0.01 else -0.5
        cosine, sine = direction(self._heading + turn * most / 2.0)
        distance = speed * self._variables["_tankSpeed"] * self._traits.speed * seconds
        self._at = along(self._at, (cosine, sine, 0.0), distance)
        self._heading += turn * most
        return speed, turn

    def _way_toward(self, goal: Vector) -> float:
        straight, reach = self._bearing(goal), min(_LOOK_AHEAD, self._distance(goal))
        if self._is_free(straight, reach, _CLEARANCE):
            return straight

        # Favouring the way it already faces keeps it going round an obstacle on one side.
        def cost(way: float) -> float:
            return abs(wrapped(way - straight)) + 1.1 * abs(wrapped(way - self._heading))

        ways = sorted((straight + detour for detour in _DETOURS), key=cost)
        free = (way for way in ways if self._is_free(way, _LOOK_AHEAD, _CLEARANCE))
        return next(free, self._heading + 0.25)

    def _is_free(self, heading: float, reach: float, margin: float) -> bool:
        terrain, (x, y, z) = self._world.terrain, self._at
        lifted = (x, y, max(z, 0.0) + self._variables["_maxBumpHeight"])
        *centre, cosine, sine, long, wide, high = self._world.hull(lifted, heading, self._traits)
        hull = (centre[0], centre[1], centre[2], cosine, sine, long, wide + margin, high)
        if not reach:
            return not terrain.overlaps(hull)
        middle = (x + cosine * reach / 2.0, y + sine * reach / 2.0, *hull[2:])
        solids = [
            each for each in terrain.near(middle, reach / 2.0, 0.0) if each.kinds & STOPS_TANKS
        ]
        if any(touches(solids, hull, (cosine * reach, sine * reach, 0.0), True)):
            return False
        return z <= 0.0 or self._is_safe(x + cosine * reach, y + sine * reach, lifted[2])

    def _is_safe(self, x: float, y: float, z: float) -> bool:
        footing = self._world.terrain.footing(x, y, z)
        physics = footing.obstacle and footing.obstacle.surface.physics
        return not self._world.is_flooded(footing.z) and not (physics and physics.death is not None)

    def _choose_errand(self) -> Vector | None:
        flags = [flag for flag in self._frame.flags if abs(flag.position[2] - self._at[2]) < 1.0]
        if self._flag in TEAM_OF_FLAG:
            places = [b.area.position for b in self._world.world.bases if b.team == self._team]
        elif wanted := [f for f in flags if f.flag not in (None, FLAG_OF_TEAM.get(self._team))]:
            places = [flag.position for flag in wanted]
        elif self._me.antidote:
            places = [self._me.antidote]
        else:
            near = [
                f.position
                for f in flags
                if not f.flag and self._distance(f.position) < _FLAG_DETOUR
            ]
            places = [] if self._flag else near
        return min(places, key=self._distance, default=None)

    def _waypoint(self) -> Vector:
        """The same for many frames on end, since the bot remembers nothing between them."""
        angle = (self._frame.tick // _WANDER_TICKS + self._me.seat) * 0.382
        (cosine, sine), reach = direction(angle), self._world.terrain.half_size * 0.6
        return cosine * reach, sine * reach, 0.0

    def _should_drop(self) -> bool:
        if not self._flag or self._world.tuning.is_bad(self._flag):
            return False
        if self._flag in TEAM_OF_FLAG:
            return TEAM_OF_FLAG[self._flag] == self._team
        is_harmless = self._traits.on_hit != "kill" or self._flag == "US"
        return is_harmless or (
            self._errand is not None and self._distance(self._errand) < _STAND_OFF
        )

    def _should_dodge(self) -> bool:
        if self._me.airborne or not (
            self._world.settings.jumping or self._traits.jumps == "always"
        ):
            return False
        for shot in self._shots:
            offset, square = (
                minus(self._me.position, shot.position),
                dot(shot.velocity, shot.velocity),
            )
            seconds = dot(offset, shot.velocity) / square if square else 0.0
            miss = length(along(offset, shot.velocity, -seconds))
            if _DODGE_S[0] < seconds < _DODGE_S[1] and miss < 1.2 * self._variables["_tankRadius"]:
                # Always jumping would make it easy to shoot as it lands.
                return self._dice.below("dodge", 4) > 0
        return False

    def _fires_at(self, mark: Vector, tick: int) -> bool:
        slot = next((n for n, free_at in enumerate(self._slots) if free_at <= tick), None)
        if slot is None or not self._would_hit(mark) or self._is_masked(tick):
            return False
        reload = ticks(self._variables["_reloadTime"] * self._traits.reload)
        self._slots[slot] = tick + reload + ticks(self._traits.shot_delay_s)
        return True

    def _is_masked(self, tick: int) -> bool:
        return any(self._would_hit(self._where(friend, tick)) for friend in self._friends)

    def _would_hit(self, point: Vector) -> bool:
        variables, traits, distance = self._variables, self._traits, self._distance(point)
        if traits.shot_path == "wave":
            return distance < variables["_shockOutRadius"]
        reach = variables["_shotRange"] * traits.shot_speed * traits.shot_life
        barrel = self._heading + (0.5 if traits.shoots_backward else 0.0)
        miss = abs(wrapped(self._bearing(point) - barrel)) * TAU * distance
        return distance < reach and miss < variables["_tankRadius"] * 1.5

    def _has_line_to(self, mark: Vector) -> bool:
        eye = along(self._at, (0.0, 0.0, 1.0), self._variables["_muzzleHeight"])
        if abs(mark[2] - self._at[2]) > self._variables["_tankHeight"]:
            return False
        if self._traits.shoots_through or self._traits.shot_path == "wave":
            return True
        line = (mark[0] - eye[0], mark[1] - eye[1], 0.0)
        return self._world.terrain.cast(eye, unit(line), length(line), STOPS_SHOTS) is None

    def _lead(self, foe: TankContact, tick: int) -> Vector:
        speed = self._variables["_shotSpeed"] * self._traits.shot_speed
        return self._where(foe, tick + self._distance(self._where(foe, tick)) / speed / TICK_S)

    def _where(self, tank: TankContact, tick: float) -> Vector:
        # Few tanks hold a course for long.
        seconds = min(tick * TICK_S, 2.0)
        return along(tank.position, (tank.velocity[0], tank.velocity[1], 0.0), seconds)

    def _bearing(self, point: Vector) -> float:
        return bearing(point[0] - self._at[0], point[1] - self._at[1])

    def _distance(self, point: Vector) -> float:
        dx, dy = point[0] - self._at[0], point[1] - self._at[1]
        return sqrt(dx * dx + dy * dy)
