"""Convex bodies, and where a ray or a moving tank first touches one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf, sqrt

from warlog_games.arena.space.vectors import (
    UP,
    Matrix,
    Vector,
    area_vector,
    cross,
    determinant,
    dot,
    length,
    mapped,
    mapped_direction,
    minus,
    scaled,
    unit,
)

TOUCH = 1e-6
"""Bodies that overlap by less than this only touch."""
_SEAM = 1e-9
"""Closes the gaps that rounding leaves between neighbours."""
_PARALLEL = 1e-12

Plane = tuple[float, float, float, float]
"""An outward normal, and its product with the plane's points."""
Span = tuple[float, float, float, float, float]
"""An axis, and from where to where a body lies along it."""
Hull = tuple[float, float, float, float, float, float, float, float]
"""An upright box: its centre, the cosine and sine of its heading, and its three half sizes."""
Touch = tuple[float, float, Vector]
"""Fractions of a move, at which it would overlap and at which it touches, and the normal.

For a hull that overlaps from the start, the first is negative: minus the depth.
"""

_SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))
_SIDES = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0))


class Convex:
    def __init__(
        self, corners: Sequence[Vector], normals: Sequence[Vector], edges: Sequence[Vector]
    ) -> None:
        self.corners, self.normals, self._edges = corners, normals, edges
        xs, ys, zs = zip(*corners, strict=True)
        self.bounds: tuple[float, ...] = (min(xs), max(xs), min(ys), max(ys), min(zs), max(zs))

    @cached_property
    def planes(self) -> tuple[Plane, ...]:
        return tuple((*n, max(dot(n, corner) for corner in self.corners)) for n in self.normals)

    @cached_property
    def fixed_spans(self) -> tuple[Span, ...]:
        """Along each axis that could part the body from a hull, whatever the hull's heading."""
        axes: list[Vector] = [UP]
        for axis in (*self.normals, *(cross(unit(edge), UP) for edge in self._edges)):
            if length(axis) > _SEAM:
                axis = unit(axis)
                if all(length(cross(axis, known)) > _SEAM for known in axes):
                    axes.append(axis)
        return tuple(self._span(*axis) for axis in axes)

    @cached_property
    def _sloping_edges(self) -> tuple[Vector, ...]:
        return tuple(e for e in map(unit, self._edges) if _SEAM < abs(e[2]) < 1.0 - _PARALLEL)

    def entry(self, start: Vector, way: Vector, reach: float) -> tuple[float, Plane] | None:
        """How far a ray goes before it enters. One that starts inside leaves freely."""
        (x, y, z), (dx, dy, dz) = start, way
        enters, leaves, face = -inf, reach, None
        for plane in self.planes:
            nx, ny, nz, offset = plane
            rate, gap = nx * dx + ny * dy + nz * dz, nx * x + ny * y + nz * z - offset
            if rate < -_PARALLEL:
                if (distance := -gap / rate) > enters:
                    # A tie goes to the earlier plane, or a seam would reflect off a face's rim.
                    face = plane if distance > enters + 2.0 * _SEAM else face
                    enters = distance
            elif gap > _SEAM:
                return None
            elif rate > _PARALLEL and (distance := -gap / rate) < leaves:
                leaves = distance
            if enters > leaves + _SEAM:
                return None
        return None if face is None or enters < -_SEAM else (max(enters, 0.0), face)

    def touch(self, hull: Hull, move: Vector, grounded: bool = False) -> Touch | None:
        """Sweep a hull along a move, by separating axes. None if it never overlaps."""
        x, y, z, cosine, sine, half_length, half_width, half_height = hull
        dx, dy, dz = move
        enters, leaves, touches, normal = -inf, 1.0, 0.0, UP
        for nx, ny, nz, low, high in self._spans(cosine, sine):
            radius = (
                half_length * abs(nx * cosine + ny * sine)
                + half_width * abs(ny * cosine - nx * sine)
                + half_height * abs(nz)
            )
            centre, rate = nx * x + ny * y + nz * z, nx * dx + ny * dy + nz * dz
            gap, far_gap = centre - high - radius, low - radius - centre
            if far_gap > gap:
                gap, far_gap, rate, nx, ny, nz = far_gap, gap, -rate, -nx, -ny, -nz
            if gap >= -TOUCH:
                if gap + rate >= -TOUCH:
                    return None
                if (at := (gap + TOUCH) / -rate) > enters:
                    enters, touches, normal = at, max(gap / -rate, 0.0), (nx, ny, nz)
            elif gap > enters and not (grounded and nz < -0.5):
                # The shortest way out, should no axis part them. It cannot lead into the ground.
                enters, normal = gap, (nx, ny, nz)
            if rate:
                leaves = min(leaves, ((gap if rate > 0.0 else far_gap) + TOUCH) / -abs(rate))
        return (enters, touches, normal) if enters < leaves else None

    def _spans(self, cosine: float, sine: float) -> Iterator[Span]:
        yield from self.fixed_spans
        for x, y in ((cosine, sine), (-sine, cosine)):
            yield self._span(x, y, 0.0)
            for ex, ey, ez in self._sloping_edges:
                nx, ny, nz = y * ez, -x * ez, x * ey - y * ex
                size = sqrt(nx * nx + ny * ny + nz * nz)
                yield self._span(nx / size, ny / size, nz / size)

    def _span(self, nx: float, ny: float, nz: float) -> Span:
        reaches = [nx * x + ny * y + nz * z for x, y, z in self.corners]
        return nx, ny, nz, min(reaches), max(reaches)


def box(matrix: Matrix) -> Convex:
    """From -1 to 1 across, and from 0 to 1 in height, before the matrix."""
    corners = [(x, y, z) for z in (0.0, 1.0) for x, y in _SQUARE]
    normals = [*((x, y, 0.0) for x, y in _SIDES), UP, (0.0, 0.0, -1.0)]
    return _placed(matrix, corners, normals, [])


def pyramid(matrix: Matrix) -> Convex:
    corners = [*((x, y, 0.0) for x, y in _SQUARE), UP]
    normals = [*((x, y, 1.0) for x, y in _SIDES), (0.0, 0.0, -1.0)]
    return _placed(matrix, corners, normals, [(x, y, -1.0) for x, y in _SQUARE])


def polygon(corners: Sequence[Vector]) -> Convex:
    """Flat, with no thickness. Its first normal is that of its front."""
    front = unit(area_vector(corners))
    edges = [minus(corner, corners[index - 1]) for index, corner in enumerate(corners)]
    rims = [unit(cross(edge, front)) for edge in edges]
    return Convex(corners, [front, scaled(front, -1.0), *rims], edges)


def _placed(
    matrix: Matrix, corners: list[Vector], normals: list[Vector], slopes: list[Vector]
) -> Convex:
    x, y, z, origin = matrix
    for_normals = (cross(y, z), cross(z, x), cross(x, y), origin)
    outward = 1.0 if determinant(matrix) > 0.0 else -1.0
    return Convex(
        [mapped(matrix, corner) for corner in corners],
        [unit(scaled(mapped_direction(for_normals, normal), outward)) for normal in normals],
        [x, y, *([mapped_direction(matrix, slope) for slope in slopes] or [z])],
    )
