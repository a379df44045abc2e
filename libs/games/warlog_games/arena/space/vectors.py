"""Points, and the affine maps that place shapes."""

from collections.abc import Sequence
from math import sqrt

from warlog_games.arena.space.angles import direction

Vector = tuple[float, float, float]
Matrix = tuple[Vector, Vector, Vector, Vector]
"""Where the three axes go, and then the origin."""

ORIGIN: Vector = (0.0, 0.0, 0.0)
UP: Vector = (0.0, 0.0, 1.0)
DOWN: Vector = (0.0, 0.0, -1.0)
IDENTITY: Matrix = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), UP, ORIGIN)

_THINNEST = 1e-9
"""What a size of 0 becomes, so that a flat box still has six faces."""


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def along(start: Vector, step: Vector, times: float) -> Vector:
    return start[0] + step[0] * times, start[1] + step[1] * times, start[2] + step[2] * times


def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


def length(a: Vector) -> float:
    return sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


def unit(a: Vector) -> Vector:
    size = length(a)
    return (a[0] / size, a[1] / size, a[2] / size) if size else ORIGIN


def turned(a: Vector, turns: float) -> Vector:
    """About the vertical."""
    cosine, sine = direction(turns)
    return a[0] * cosine - a[1] * sine, a[0] * sine + a[1] * cosine, a[2]


def aimed(heading: float, elevation: float) -> Vector:
    (cosine, sine), (level, rise) = direction(heading), direction(elevation)
    return cosine * level, sine * level, rise


def area_vector(corners: Sequence[Vector]) -> Vector:
    """Points to the side from which the corners run anticlockwise; twice the area long."""
    total, first = ORIGIN, corners[0]
    for index in range(2, len(corners)):
        fan = cross(minus(corners[index - 1], first), minus(corners[index], first))
        total = along(total, fan, 1.0)
    return total


def mapped_direction(matrix: Matrix, a: Vector) -> Vector:
    (x, y, z, _), (i, j, k) = matrix, a
    return (
        x[0] * i + y[0] * j + z[0] * k,
        x[1] * i + y[1] * j + z[1] * k,
        x[2] * i + y[2] * j + z[2] * k,
    )


def mapped(matrix: Matrix, point: Vector) -> Vector:
    return along(mapped_direction(matrix, point), matrix[3], 1.0)


def chained(*matrices: Matrix) -> Matrix:
    """The first is applied first."""
    x, y, z, origin = matrices[0]
    for then in matrices[1:]:
        x, y, z = mapped_direction(then, x), mapped_direction(then, y), mapped_direction(then, z)
        origin = mapped(then, origin)
    return x, y, z, origin


def determinant(matrix: Matrix) -> float:
    return dot(cross(matrix[0], matrix[1]), matrix[2])


def shifting(by: Vector) -> Matrix:
    return IDENTITY[0], IDENTITY[1], IDENTITY[2], by


def scaling(by: Vector) -> Matrix:
    x, y, z = (factor if abs(factor) > _THINNEST else _THINNEST for factor in by)
    return (x, 0.0, 0.0), (0.0, y, 0.0), (0.0, 0.0, z), ORIGIN


def shearing(by: Vector) -> Matrix:
    return (1.0, 0.0, by[2]), (0.0, 1.0, 0.0), (by[0], by[1], 1.0), ORIGIN


def spinning(turns: float, axis: Vector = UP) -> Matrix:
    if (axis := unit(axis)) == ORIGIN:
        return IDENTITY
    cosine, sine = direction(turns)

    def spun(a: Vector) -> Vector:
        fixed = scaled(axis, dot(axis, a))
        return along(along(fixed, minus(a, fixed), cosine), cross(axis, a), sine)

    return spun(IDENTITY[0]), spun(IDENTITY[1]), spun(IDENTITY[2]), ORIGIN
