"""Moving a tank through the world for one tick."""

from math import sqrt

from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.match import Match
from warlog_games.arena.space.angles import direction, wrapped
from warlog_games.arena.space.convex import TOUCH, Hull
from warlog_games.arena.space.terrain import FLAT, STOPS_TANKS, Obstacle, first_touch, in_the_way
from warlog_games.arena.space.vectors import ORIGIN, Vector
from warlog_games.arena.state import Tank
from warlog_games.arena.variables import TICK_S

_PASSES = 4
_UPWARD = 0.001
_GRAVITY_BELOW_GROUND = 4.0


class Move:
    """The hull is swept along its whole path, so nothing is too thin or too near to stop it."""

    def __init__(self, match: Match, tank: Tank, traits: Traits) -> None:
        self._match, self._tank, self._traits = match, tank, traits
        self._hull = match.hull(tank.position, tank.heading, traits)
        self._solids: list[Obstacle] = []
        self.nearby: list[Obstacle] = []
        self.death: str | None = None
        """The words of a death surface that it touched."""

    def make(self, turn: float) -> None:
        match, tank = self._match, self._tank
        was_in_air = tank.footing == "air"
        floor = match.variables["_burrowDepth"] if self._traits.burrows else 0.0
        dx, dy, dz = tank.vx * TICK_S, tank.vy * TICK_S, self._rise(floor)
        rise = abs(dz) + match.variables["_maxBumpHeight"]
        self.nearby = match.terrain.near(self._hull, abs(dx) + abs(dy), rise)
        may_step_up = not was_in_air and dz <= 0.0
        tank.footing, tank.surface = "air", None
        if self.nearby:
            kinds = self._stoppers()
            self._solids = [each for each in self.nearby if each.kinds & kinds]
        self._slide((dx, dy, dz), may_step_up)
        if tank.z <= floor + TOUCH and tank.footing == "air" and tank.vz <= 0.0:
            tank.footing, tank.vz = "flat", 0.0
            tank.z = floor if tank.z >= floor - TOUCH else tank.z
        if tank.footing != "air":
            tank.flaps = 0
            tank.landed = match.state.tick if was_in_air else tank.landed
        if turn:
            self._turn(turn)

    def _rise(self, floor: float) -> float:
        tank = self._tank
        if tank.z < floor:
            # It has lost the flag that let it burrow.
            tank.vz = 0.0
            return min((0.5 - tank.z / 2.0) * TICK_S, floor - tank.z)
        gravity = self._match.variables["_gravity"] * self._traits.gravity
        if tank.z < 0.0:
            gravity *= _GRAVITY_BELOW_GROUND
        rise = tank.vz * TICK_S + gravity * TICK_S * TICK_S / 2.0
        tank.vz += gravity * TICK_S
        return max(rise, floor - tank.z)

    def _stoppers(self) -> int:
        tank = self._tank
        backs_on_the_ground = self._traits.drives_through and tank.speed < 0.0 and tank.z <= 0.0
        if backs_on_the_ground and not self._match.is_in_building(tank):
            return STOPS_TANKS
        return self._match.stoppers(tank)

    def _slide(self, move: Vector, may_step_up: bool) -> None:
        tank = self._tank
        for _ in range(_PASSES):
            found = None
            if self._solids and move != ORIGIN:
                found = first_touch(self._solids, self._hull_at(tank.z), move, tank.z <= TOUCH)
            dx, dy, dz = move
            if found is None:
                tank.x, tank.y, tank.z = tank.x + dx, tank.y + dy, tank.z + dz
                return
            (at, done, normal), obstacle = found
            tank.x, tank.y, tank.z = tank.x + dx * done, tank.y + dy * done, tank.z + dz * done
            move = (dx - dx * done, dy - dy * done, dz - dz * done)
            if (physics := obstacle.surface.physics) and physics.death is not None:
                self.death = physics.death
            if may_step_up and at >= 0.0 and normal[2] <= FLAT and self._steps_onto(obstacle):
                move = (move[0], move[1], 0.0)
            else:
                move = self._deflected(move, normal, obstacle)

    def _deflected(self, move: Vector, normal: Vector, obstacle: Obstacle) -> Vector:
        tank, (dx, dy, dz), (nx, ny, nz) = self._tank, move, normal
        if dz and (nz > FLAT or (nz > _UPWARD and tank.z > TOUCH)):
            self._stand(obstacle, is_flat=nz > FLAT)
            return dx, dy, 0.0
        across = sqrt(nx * nx + ny * ny)
        if (dz > 0.0 and nz < -_UPWARD) or across == 0.0:
            tank.vz = min(tank.vz, 0.0)
            return dx, dy, 0.0
        nx, ny = nx / across, ny / across
        into = min(tank.vx * nx + tank.vy * ny, 0.0)
        tank.vx, tank.vy = tank.vx - into * nx, tank.vy - into * ny
        # Along a wall that leans a little, the fall or climb takes the tank sideways with it.
        into = dx * nx + dy * ny + dz * nz / across
        return dx - into * nx, dy - into * ny, dz

    def _stand(self, obstacle: Obstacle, is_flat: bool) -> None:
        tank = self._tank
        tank.vz, tank.footing = 0.0, "flat" if is_flat else "slope"
        if obstacle.surface.physics:
            tank.surface = self._match.world.surfaces.index(obstacle.surface)

    def _steps_onto(self, obstacle: Obstacle) -> bool:
        top, normals = obstacle.bounds[5], obstacle.body.normals
        if not 0.0 < top - self._tank.z < self._match.variables["_maxBumpHeight"]:
            return False
        is_riser = obstacle.is_face and abs(normals[0][2]) < _UPWARD
        if not is_riser and not any(
            z > FLAT for _, _, z in normals[: 2 if obstacle.is_face else 6]
        ):
            return False
        if first_touch(
            self._solids, self._hull_at(self._tank.z), (0.0, 0.0, top - self._tank.z), False
        ):
            return False
        self._tank.z = top
        self._stand(obstacle, is_flat=True)
        return True

    def _turn(self, turn: float) -> None:
        tank = self._tank
        heading = wrapped(tank.heading + turn)
        if self._solids:
            now = self._hull_at(tank.z)
            after: Hull = (now[0], now[1], now[2], *direction(heading), now[5], now[6], now[7])
            for obstacle in in_the_way(self._solids, after, ORIGIN):
                if overlap := obstacle.body.touch(after, ORIGIN, tank.z <= TOUCH):
                    before = obstacle.body.touch(now, ORIGIN, tank.z <= TOUCH)
                    if before is None or overlap[0] < before[0]:
                        tank.spin = 0.0
                        return
        tank.heading = heading

    def _hull_at(self, z: float) -> Hull:
        _, _, _, cosine, sine, half_length, half_width, half_height = self._hull
        x, y = self._tank.x, self._tank.y
        return x, y, z + half_height, cosine, sine, half_length, half_width, half_height
