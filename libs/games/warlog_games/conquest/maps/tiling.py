"""An endless tiling of the plane with irregular cells.

The points of a shaken square grid are joined into triangles. A point's cell runs through the
middle of each triangle around it, and across each edge between them. Two cells therefore share a
side exactly when their points share an edge.
"""

from functools import cache

from warlog_engine import Dice

Cell = tuple[int, int]

# Under a quarter of the grid's step, so that every square stays convex.
_SHAKE = 0.24
_AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_GRAIN = 1 << 20


class Tiling:
    """A cell is about one unit across. Each part is rolled when it is first asked for."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.centre = cache(self._roll_centre)
        self.neighbours = cache(self._find_neighbours)
        self._corner = cache(self._roll_corner)
        self._bend = cache(self._roll_bend)

    def corners(self, cell: Cell) -> list[complex]:
        near = self.neighbours(cell)
        points = []
        for one, following in zip(near, near[1:] + near[:1], strict=True):
            points.append(self._bend(*sorted((cell, one))))
            points.append(self._corner(*sorted((cell, one, following))))
        return points

    def _find_neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise."""
        x, y = cell
        return [
            (x + right, y + down)
            for right, down in _AROUND
            if not (right and down) or self._is_shorter_diagonal(cell, (x + right, y + down))
        ]

    def _is_shorter_diagonal(self, one: Cell, opposite: Cell) -> bool:
        crossing = (one[0], opposite[1]), (opposite[0], one[1])
        return self._measure(one, opposite) < self._measure(*crossing)

    def _measure(self, one: Cell, other: Cell) -> tuple[float, Cell]:
        """The squared length, and a tie-break that is the same from both ends."""
        way = self.centre(one) - self.centre(other)
        return way.real * way.real + way.imag * way.imag, min(one, other)

    def _roll_centre(self, cell: Cell) -> complex:
        return complex(cell[0] + self._within(_SHAKE), cell[1] + self._within(_SHAKE))

    def _roll_corner(self, *cells: Cell) -> complex:
        first, second, third = map(self.centre, cells)
        to_second, to_third = 1 / 3 + self._within(0.06), 1 / 3 + self._within(0.06)
        return first + (second - first) * to_second + (third - first) * to_third

    def _roll_bend(self, one: Cell, other: Cell) -> complex:
        return self.centre(one) + (self.centre(other) - self.centre(one)) * (
            0.5 + self._within(0.1)
        )

    def _within(self, reach: float) -> float:
        return reach * (2 * self._dice.below("tiling", _GRAIN) / _GRAIN - 1)
