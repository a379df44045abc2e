"""Whether shapes visibly touch, and where they come closest."""

import math
from collections import Counter
from collections.abc import Mapping

from warlog_games.conquest.maps.geometry.outline import Ring, edges

_MOST_CELLS = 600_000
_MOST_LANDINGS = 48
_ROW = 1 << 24
_AROUND = (1, -1, _ROW, -_ROW, _ROW + 1, _ROW - 1, 1 - _ROW, -1 - _ROW)


class Contacts:
    """Marks the cells of a fine grid that each shape's edge passes through."""

    def __init__(self, shapes: Mapping[int, list[Ring]], tolerance: float) -> None:
        length = sum(abs(b - a) for rings in shapes.values() for r in rings for a, b in edges(r))
        cell_size = max(tolerance, length / _MOST_CELLS)
        self._cells = {key: _cells_along(rings, cell_size) for key, rings in shapes.items()}

    def touch(self, one: int, other: int) -> bool:
        few, many = sorted((self._cells.get(one, set()), self._cells.get(other, set())), key=len)
        return not few.isdisjoint(many) or any(
            cell + step in many for cell in few for step in _AROUND
        )


def _cells_along(rings: list[Ring], cell_size: float) -> set[int]:
    cells = set()
    for ring in rings:
        for start, end in edges([point / cell_size for point in ring]):
            steps = math.ceil(abs(end - start)) or 1
            for step in range(steps):
                point = start + (end - start) * step / steps
                cells.add(int(point.imag) * _ROW + int(point.real))
    return cells


def landings(shapes: Mapping[int, list[Ring]]) -> dict[int, list[complex]]:
    """Where a link may end: the middles of a shape's own sides. Corners are often shared."""
    middles = {
        key: [(start + end) / 2 for ring in rings for start, end in edges(ring)]
        for key, rings in shapes.items()
    }
    owners = Counter(point for points in middles.values() for point in points)
    coasts = {
        key: [at for at in points if owners[at] == 1] or points for key, points in middles.items()
    }
    return {
        key: points[:: math.ceil(len(points) / _MOST_LANDINGS)] for key, points in coasts.items()
    }


def closest_pair(ours: list[complex], theirs: list[complex]) -> tuple[complex, complex]:
    """Nearly the closest: each end is chosen in turn, so the work stays linear."""
    here, there = sum(ours) / len(ours), sum(theirs) / len(theirs)
    for _ in range(2):
        there = _nearest(theirs, here)
        here = _nearest(ours, there)
    return here, there


def _nearest(points: list[complex], target: complex) -> complex:
    gaps = [abs(point - target) for point in points]
    return points[gaps.index(min(gaps))]
