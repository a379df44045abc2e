"""A world's obstacles, indexed by where they stand."""

from collections.abc import Iterator, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from warlog_games.arena.space.convex import TOUCH, Convex, Hull, Touch, box, polygon, pyramid
from warlog_games.arena.space.vectors import (
    DOWN,
    ORIGIN,
    UP,
    Matrix,
    Vector,
    along,
    chained,
    scaling,
    shifting,
    spinning,
    turned,
)
from warlog_games.arena.worlds.model import Area, Solid, Surface, World

# What an obstacle is to those who meet it. A query names the kinds that it cares about.
BUILDING = 1
BARRIER = 2
"""Stops even a tank that drives through buildings."""
STOPS_SHOTS = 4
PORTAL = 8
STOPS_TANKS = BUILDING | BARRIER

GROUND = -1
OUTER_WALL = -2
"""The obstacle ids of what is not in the world's file."""

FLAT = 1.0 - 1e-6
"""A normal with more z than this is a flat top's."""

_CELLS = 32
"""Along each side of the world. Those at the rim reach on without end."""
_CELLS_IN_A_DISTRICT = 4
_SMALLEST_CELL = 20.0
_CACHED_SPAN = 3
_BUNDLE = 16
_FAR = 1e7


class Obstacle:
    __slots__ = ("body", "bounds", "id", "is_face", "kinds", "order", "surface", "teleporter")

    def __init__(self, number: int, body: Convex, kinds: int, surface: Surface) -> None:
        self.id, self.body, self.kinds, self.surface = number, body, kinds, surface
        self.bounds = body.bounds
        self.is_face = False
        self.order = 0
        self.teleporter = 0


_Bundle = tuple[tuple[float, ...], list[Obstacle]]
"""Neighbours in the file, with their joint bounds: in a dense mesh they are neighbours in space."""


class Strike(NamedTuple):
    distance: float
    normal: Vector
    obstacle: Obstacle


class Footing(NamedTuple):
    z: float
    is_flat: bool
    obstacle: Obstacle | None


class Terrain:
    """Its answers never depend on what its caches hold: candidates come in the file's order."""

    def __init__(self, world: World, size: float) -> None:
        self.world = world
        self.half_size = size / 2.0
        found = [*(_solid(world, solid) for solid in world.solids), *_teleporters(world)]
        self._bounds = _bounds_of(found)
        self.top = max(self._bounds[5], 0.0)
        self._has_faces = any(each.is_face for each in found)
        self.obstacles = sorted(found, key=attrgetter("id")) + (
            self._walls() if world.walls else []
        )
        for order, obstacle in enumerate(self.obstacles):
            obstacle.order = order
        self._cell_size = max(size / _CELLS, _SMALLEST_CELL)
        self._squares: dict[tuple[int, int, int], list[Obstacle]] = {}
        self._spans: dict[tuple[int, int, int, int], list[_Bundle]] = {}

    def near(self, hull: Hull, reach: float, rise: float) -> list[Obstacle]:
        """All that the hull could touch by turning, or by moving so far across and up or down."""
        x, y, z, _, _, half_length, half_width, half_height = hull
        reach += half_length + half_width
        rise += half_height + TOUCH
        return self._within(x - reach, x + reach, y - reach, y + reach, z - rise, z + rise)

    def overlaps(self, hull: Hull, kinds: int = STOPS_TANKS) -> bool:
        return any(
            obstacle.kinds & kinds and obstacle.body.touch(hull, ORIGIN)
            for obstacle in in_the_way(self.near(hull, 0.0, 0.0), hull, ORIGIN)
        )

    def encloses(self, point: Vector) -> bool:
        """Whether a point is within a mesh: the first face above it then shows its back."""
        above = self.cast(point, UP, _FAR, BUILDING) if self._has_faces else None
        return bool(above and above.obstacle.is_face and above.obstacle.body.normals[0][2] > 0.0)

    def has_room(self, hull: Hull, kinds: int = STOPS_TANKS) -> bool:
        return not self.overlaps(hull, kinds) and not (kinds & BUILDING and self.encloses(hull[:3]))

    def footing(self, x: float, y: float, z: float) -> Footing:
        """What something that falls from here lands on."""
        start = max(z, 0.0) + 0.01
        strike = self.cast((x, y, start), DOWN, start, STOPS_TANKS)
        if strike is None:
            return Footing(0.0, True, None)
        return Footing(max(start - strike.distance, 0.0), strike.normal[2] > FLAT, strike.obstacle)

    def cast(self, start: Vector, way: Vector, reach: float, kinds: int) -> Strike | None:
        """The first obstacle along a unit vector. Of two as near, the earlier in the file."""
        (x, y, z), (dx, dy, dz) = start, way
        done, end = (0.0, reach) if reach <= self._cell_size else self._clip(start, way, reach)
        # A long ray goes piece by piece, so that it stops looking at its first obstacle.
        across = (_CACHED_SPAN - 1.01) * self._cell_size
        stride = max(across / max(abs(dx), abs(dy), 1e-9), (end - done) / (2 * _CELLS))
        first: Strike | None = None
        tried: set[int] = set()
        while done <= end and (first is None or first.distance >= done):
            to = done + stride if done + stride < end else end
            west, east = (done, to) if dx > 0.0 else (to, done)
            south, north = (done, to) if dy > 0.0 else (to, done)
            low, high = (done, to) if dz > 0.0 else (to, done)
            west, east = x + dx * west - TOUCH, x + dx * east + TOUCH
            south, north = y + dy * south - TOUCH, y + dy * north + TOUCH
            low, high = z + dz * low - TOUCH, z + dz * high + TOUCH
            for obstacle in self._within(west, east, south, north, low, high):
                if not obstacle.kinds & kinds or obstacle.order in tried:
                    continue
                tried.add(obstacle.order)
                entry = obstacle.body.entry(start, way, reach)
                if entry and (first is None or _is_before(entry[0], obstacle, first)):
                    first = Strike(entry[0], entry[1][:3], obstacle)
            done += stride
        return first

    def _clip(self, start: Vector, way: Vector, reach: float) -> tuple[float, float]:
        """The stretch of a ray that lies among the obstacles."""
        enters, leaves = 0.0, reach
        for axis in range(3):
            if rate := way[axis]:
                low = (self._bounds[2 * axis] - 1.0 - start[axis]) / rate
                high = (self._bounds[2 * axis + 1] + 1.0 - start[axis]) / rate
                enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
        return enters, leaves

    def _within(
        self, west: float, east: float, south: float, north: float, low: float, high: float
    ) -> list[Obstacle]:
        """Those whose bounds reach into a box."""
        half, size = self.half_size, self._cell_size
        span = (
            int((west + half) / size),
            int((east + half) / size),
            int((south + half) / size),
            int((north + half) / size),
        )
        bundles, found = self._spans.get(span), []
        for (x0, x1, y0, y1, z0, z1), bundle in self._gather(span) if bundles is None else bundles:
            if z0 < high and z1 > low and x0 < east and x1 > west and y0 < north and y1 > south:
                found += _meeting(bundle, west, east, south, north, low, high)
        return found

    def _gather(self, span: tuple[int, int, int, int]) -> list[_Bundle]:
        i0, i1, j0, j1 = (min(max(index, 0), _CELLS - 1) for index in span)
        if (bundles := self._spans.get((i0, i1, j0, j1))) is not None:
            return bundles
        merged = {
            obstacle.order: obstacle
            for i in range(i0, i1 + 1)
            for j in range(j0, j1 + 1)
            for obstacle in self._cell(i, j)
        }
        found = [merged[order] for order in sorted(merged)]
        runs = (found[start : start + _BUNDLE] for start in range(0, len(found), _BUNDLE))
        bundles = [(_bounds_of(run), run) for run in runs]
        if max(i1 - i0, j1 - j0) < _CACHED_SPAN:
            self._spans[i0, i1, j0, j1] = bundles
        return bundles

    def _cell(self, i: int, j: int, side: int = 1) -> list[Obstacle]:
        """The obstacles of a square of cells, picked from those of a larger square."""
        if (i, j, side) not in self._squares:
            wider = side * _CELLS_IN_A_DISTRICT
            around = self.obstacles if side > 1 else self._cell(i - i % wider, j - j % wider, wider)
            self._squares[i, j, side] = self._among(around, i, j, side)
        return self._squares[i, j, side]

    def _among(self, obstacles: Sequence[Obstacle], i: int, j: int, cells: int) -> list[Obstacle]:
        (west, east), (south, north) = self._extent(i, cells), self._extent(j, cells)
        return [
            each
            for each in obstacles
            if each.bounds[0] <= east and each.bounds[1] >= west
            if each.bounds[2] <= north and each.bounds[3] >= south
            # A long diagonal wall has bounds far larger than itself.
            if each.is_face or not _stands_clear(each.body, west, east, south, north)
        ]

    def _extent(self, index: int, cells: int) -> tuple[float, float]:
        low = index * self._cell_size - self.half_size
        high = low + cells * self._cell_size
        return low - TOUCH if index else -inf, high + TOUCH if index + cells < _CELLS else inf

    def _walls(self) -> list[Obstacle]:
        out = self.half_size + _FAR
        return [
            Obstacle(OUTER_WALL, box(placing(Area((x, y, -_FAR), 0.0, size))), BARRIER, Surface())
            for side in (-out, out)
            for x, y, size in ((side, 0.0, (_FAR, out, out * 2)), (0.0, side, (out, _FAR, out * 2)))
        ]


def first_touch(
    obstacles: Sequence[Obstacle], hull: Hull, move: Vector, grounded: bool
) -> tuple[Touch, Obstacle] | None:
    first = None
    for found in touches(obstacles, hull, move, grounded):
        if first is None or found[0][0] < first[0][0]:
            first = found
    return first


def touches(
    obstacles: Sequence[Obstacle], hull: Hull, move: Vector, grounded: bool
) -> Iterator[tuple[Touch, Obstacle]]:
    """A hull that is already inside something is stopped only from going deeper."""
    for obstacle in in_the_way(obstacles, hull, move):
        if touch := obstacle.body.touch(hull, move, grounded):
            at, _, (nx, ny, nz) = touch
            if at >= 0.0 or nx * move[0] + ny * move[1] + nz * move[2] <= -1e-12:
                yield touch, obstacle


def in_the_way(obstacles: Sequence[Obstacle], hull: Hull, move: Vector) -> list[Obstacle]:
    """Those whose bounds meet the bounds of the hull's path: far cheaper than a sweep."""
    (x, y, z, cosine, sine, half_length, half_width, half_height), (dx, dy, dz) = hull, move
    x, y, z, cosine, sine = x + dx / 2.0, y + dy / 2.0, z + dz / 2.0, abs(cosine), abs(sine)
    wide = half_length * cosine + half_width * sine + abs(dx) / 2.0 + TOUCH
    deep = half_length * sine + half_width * cosine + abs(dy) / 2.0 + TOUCH
    tall = half_height + abs(dz) / 2.0 + TOUCH
    return _meeting(obstacles, x - wide, x + wide, y - deep, y + deep, z - tall, z + tall)


def placing(area: Area) -> Matrix:
    return chained(scaling(area.size), spinning(area.turns), shifting(area.position))


def _meeting(obstacles: Sequence[Obstacle], *bounds: float) -> list[Obstacle]:
    (west, east, south, north, low, high), found = bounds, []
    for obstacle in obstacles:
        x0, x1, y0, y1, z0, z1 = obstacle.bounds
        if z0 < high and z1 > low and x0 < east and x1 > west and y0 < north and y1 > south:
            found.append(obstacle)
    return found


def _bounds_of(obstacles: Sequence[Obstacle]) -> tuple[float, ...]:
    return tuple(
        (max if side % 2 else min)((each.bounds[side] for each in obstacles), default=0.0)
        for side in range(6)
    )


def _is_before(distance: float, obstacle: Obstacle, other: Strike) -> bool:
    return (distance, obstacle.order) < (other.distance, other.obstacle.order)


def _stands_clear(body: Convex, west: float, east: float, south: float, north: float) -> bool:
    return any(
        nx * (west if nx > 0.0 else east) + ny * (south if ny > 0.0 else north) > offset + TOUCH
        for nx, ny, nz, offset in body.planes
        if nx and ny and not nz
    )


def _kinds(surface: Surface, to_tanks: int) -> int:
    return (0 if surface.drive_through else to_tanks) | (
        0 if surface.shoot_through else STOPS_SHOTS
    )


def _solid(world: World, solid: Solid) -> Obstacle:
    if solid.shape == "face":
        body = polygon(solid.points)
    else:
        x, y, z, origin = solid.points
        body = (box if solid.shape == "box" else pyramid)((x, y, z, origin))
    surface = world.surfaces[solid.surface]
    obstacle = Obstacle(solid.obstacle, body, _kinds(surface, BUILDING), surface)
    obstacle.is_face = solid.shape == "face"
    return obstacle


def _teleporters(world: World) -> Iterator[Obstacle]:
    for index, teleporter in enumerate(world.teleporters):
        opening, border = teleporter.opening, teleporter.border
        surface = world.surfaces[teleporter.surface]
        portal = Obstacle(teleporter.obstacle, box(placing(opening)), PORTAL, surface)
        portal.teleporter = index
        yield portal
        _, breadth, height = opening.size
        half = border / 2.0
        frame = [
            ((0.0, -breadth - half, 0.0), (half, half, height)),
            ((0.0, breadth + half, 0.0), (half, half, height)),
            ((0.0, 0.0, height), (half, breadth + border, border)),
        ]
        for offset, size in frame if border else []:
            position = along(opening.position, turned(offset, opening.turns), 1.0)
            body = box(placing(Area(position, opening.turns, size)))
            yield Obstacle(teleporter.obstacle, body, _kinds(surface, BARRIER), surface)
