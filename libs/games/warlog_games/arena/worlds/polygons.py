"""The faces of BZW's shapes. Corners run anticlockwise, seen from outside."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from warlog_games.arena.space.angles import direction
from warlog_games.arena.space.vectors import (
    Vector,
    area_vector,
    cross,
    dot,
    length,
    minus,
    unit,
)

Polygon = tuple[Vector, ...]

_SMALLEST_AREA = 1e-12
_WARP = 1e-9
_MOST_CORNERS = 8
"""The work of a collision grows with the square of this."""

_FLOOR: Polygon = ((-1.0, -1.0, 0.0), (1.0, -1.0, 0.0), (1.0, 1.0, 0.0), (-1.0, 1.0, 0.0))
_ROOF: Polygon = tuple((x, y, 1.0) for x, y, _ in _FLOOR)
_WALLS = {"x-": (3, 0), "y-": (0, 1), "x+": (1, 2), "y+": (2, 3)}
BOX_FACES: dict[str, Polygon] = {
    **{name: (_FLOOR[a], _FLOOR[b], _ROOF[b], _ROOF[a]) for name, (a, b) in _WALLS.items()},
    "z-": _FLOOR[::-1],
    "z+": _ROOF,
}
PYRAMID_FACES: dict[str, Polygon] = {
    **{name: (_FLOOR[a], _FLOOR[b], (0.0, 0.0, 1.0)) for name, (a, b) in _WALLS.items()},
    "z-": _FLOOR[::-1],
}


def revolved(outline: Sequence[tuple[float, float]], turns: float, divisions: int) -> list[Polygon]:
    """Sweep a closed outline of (radius, height), which runs anticlockwise, about the vertical."""
    start, sweep = max(min(turns, 0.0), -1.0), min(abs(turns), 1.0)
    rings = []
    for step in range(divisions + 1):
        cosine, sine = direction(start + sweep * step / divisions)
        rings.append(tuple((radius * cosine, radius * sine, z) for radius, z in outline))
    faces: list[Polygon] = [
        (one[index - 1], other[index - 1], other[index], one[index])
        for one, other in pairwise(rings)
        for index in range(len(outline))
    ]
    return faces if sweep == 1.0 else [*faces, rings[0], rings[-1][::-1]]


def sphere(divisions: int, is_half: bool) -> list[Polygon]:
    steps = range(0 if is_half else -divisions, divisions + 1)
    outline = [direction(step / (4 * divisions)) for step in steps]
    return revolved([(0.0, 0.0), *outline] if is_half else outline, 1.0, 4 * divisions)


def tetrahedron(corners: Sequence[Vector]) -> list[Polygon]:
    a, b, c, d = corners
    if dot(cross(minus(b, a), minus(c, a)), minus(d, a)) < 0.0:
        b, c = c, b
    return [(a, c, b), (a, b, d), (b, c, d), (c, a, d)]


def convex_parts(face: Polygon) -> list[Polygon]:
    """The face itself if it is flat and convex, and otherwise triangles. None if it has no area."""
    corners = tuple(each for index, each in enumerate(face) if each != face[index - 1])
    if len(corners) < 3 or not has_area(corners):
        return []
    front = unit(area_vector(corners))
    is_flat = all(abs(dot(front, minus(each, corners[0]))) <= _WARP for each in corners)
    is_convex = all(_bend(corners, index, front) > 0.0 for index in range(len(corners)))
    if len(corners) == 3 or (is_flat and is_convex and len(corners) <= _MOST_CORNERS):
        return [corners]
    return [triangle for triangle in _ears(list(corners), front, is_convex) if has_area(triangle)]


def has_area(corners: Polygon) -> bool:
    return length(area_vector(corners)) > _SMALLEST_AREA


def _bend(corners: Sequence[Vector], index: int, front: Vector) -> float:
    """At the corner before `index`. Positive if it is convex."""
    a, b, c = corners[index - 2], corners[index - 1], corners[index]
    return dot(cross(minus(b, a), minus(c, b)), front)


def _ears(corners: list[Vector], front: Vector, is_convex: bool) -> Iterator[Polygon]:
    index = misses = 0
    while len(corners) > 3:
        index %= len(corners)
        ear = (corners[index - 2], corners[index - 1], corners[index])
        is_ear = is_convex or (
            _bend(corners, index, front) >= 0.0 and not _holds_any(ear, corners, front)
        )
        # A face that crosses itself has no ear, and is cut anyhow.
        if is_ear or misses >= len(corners):
            yield ear
            del corners[index - 1]
            misses = 0 if is_ear else misses
        else:
            index, misses = index + 1, misses + 1
    yield tuple(corners)


def _holds_any(triangle: Polygon, points: list[Vector], front: Vector) -> bool:
    edges = [(triangle[i], cross(front, minus(triangle[i], triangle[i - 1]))) for i in range(3)]
    return any(
        point not in triangle and all(dot(minus(point, at), inward) >= 0.0 for at, inward in edges)
        for point in points
    )
