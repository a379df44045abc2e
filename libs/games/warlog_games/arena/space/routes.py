"""Ways round the obstacles on the ground, over a grid of squares that is held as bits."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from warlog_games.arena.space.terrain import STOPS_TANKS, Obstacle, Terrain, in_the_way
from warlog_games.arena.space.vectors import ORIGIN, Vector, along, length, minus

_SMALLEST_SQUARE = 8.0
_MOST_SQUARES = 100
"""Along each side of the world."""
_NEARBY = 3
"""How many squares from open ground a route may begin or end."""
_STEPS_AHEAD = 12
_CACHED_GOALS = 32


class Routes:
    def __init__(self, terrain: Terrain, low: float, high: float) -> None:
        """A square is open if nothing stands on it between the two heights."""
        self._terrain, self._low, self._high = terrain, low, high
        size = 2.0 * terrain.half_size
        self._count = min(int(size / _SMALLEST_SQUARE), _MOST_SQUARES)
        self._side = size / self._count
        # One closed square after each row keeps it from running into the next.
        self._row = self._count + 1
        solids = [each for each in terrain.obstacles if each.kinds & STOPS_TANKS]
        self._open = self._survey(solids, 0, 0, 1 << self._count.bit_length())
        self._rings = lru_cache(_CACHED_GOALS)(self._rings_around)

    def next_stop(self, start: Vector, goal: Vector) -> Vector:
        """Where to head for first: the goal itself if the way is clear, or if there is none."""
        if self._is_clear(start, goal):
            return goal
        stops = list(self._path(start, goal))
        clear = (stop for stop in reversed(stops[1:]) if self._is_clear(start, stop))
        return next(clear, stops[:2][-1] if stops else goal)

    def _path(self, start: Vector, goal: Vector) -> Iterator[Vector]:
        rings, here = self._rings(self._square(goal)), self._nearest_open(self._square(start))
        away = next((steps for steps, ring in enumerate(rings) if ring & here), -1)
        for ring in rings[: away + 1][::-1][:_STEPS_AHEAD]:
            square = min(_members(ring & here), key=lambda n: length(minus(self._centre(n), goal)))
            yield self._centre(square)
            here = self._grown(1 << square)

    def _rings_around(self, square: int) -> list[int]:
        """The squares at each number of steps from one."""
        rings, unreached, ring = [], self._open, self._nearest_open(square)
        while ring:
            rings.append(ring)
            unreached ^= ring
            ring = self._grown(ring) & unreached
        return rings

    def _nearest_open(self, square: int) -> int:
        squares = 1 << square
        for _ in range(_NEARBY):
            squares = squares if squares & self._open else self._grown(squares)
        return squares & self._open

    def _grown(self, squares: int) -> int:
        return squares | squares << 1 | squares >> 1 | squares << self._row | squares >> self._row

    def _is_clear(self, start: Vector, end: Vector) -> bool:
        line, ends = minus(end, start), (self._square(start), self._square(end))
        steps = min(ceil(2.0 * length(line) / self._side), 3 * self._count)
        crossed = (self._square(along(start, line, step / steps)) for step in range(1, steps))
        return all(square in ends or self._open >> square & 1 for square in crossed)

    def _survey(self, around: list[Obstacle], i: int, j: int, squares: int) -> int:
        """The open squares of a block, which is quartered for as long as anything stands on it."""
        if max(i, j) >= self._count:
            return 0
        half, rise = squares * self._side / 2.0, (self._high - self._low) / 2.0
        x, y = (index * self._side + half - self._terrain.half_size for index in (i, j))
        hull = (x, y, self._low + rise, 1.0, 0.0, half, half, rise)
        around = in_the_way(around, hull, ORIGIN)
        found, part = 0, squares // 2
        if not any(each.body.touch(hull, ORIGIN) for each in around):
            for row in range(j, min(j + squares, self._count)):
                found |= (1 << min(squares, self._count - i)) - 1 << row * self._row + i
        elif part:
            for di, dj in ((0, 0), (part, 0), (0, part), (part, part)):
                found |= self._survey(around, i + di, j + dj, part)
        return found

    def _square(self, point: Vector) -> int:
        half, last = self._terrain.half_size, self._count - 1
        i, j = int((point[0] + half) / self._side), int((point[1] + half) / self._side)
        return min(max(j, 0), last) * self._row + min(max(i, 0), last)

    def _centre(self, square: int) -> Vector:
        (j, i), half = divmod(square, self._row), self._terrain.half_size
        return (i + 0.5) * self._side - half, (j + 0.5) * self._side - half, 0.0


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest
