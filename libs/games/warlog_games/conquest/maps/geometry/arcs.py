"""Elliptical arcs as cubic curves, which survive any affine transform."""

import cmath
import math

from warlog_games.conquest.maps.geometry.transforms import Transform

NEGLIGIBLE = 1e-9


def arc_curves(
    start: complex, end: complex, radii: complex, degrees: float, large: bool, clockwise: bool
) -> list[complex]:
    """Three points for each curve. The ends must differ and the radii be positive."""
    turn = cmath.rect(1, math.radians(degrees))
    # Work where the ellipse is a unit circle and the chord's middle is the origin.
    half = (start - end) / 2 / turn
    half = complex(half.real / radii.real, half.imag / radii.imag)
    if (length := abs(half)) > 1:
        radii, half = radii * length, half / length
    rise = math.sqrt(max(0, 1 - abs(half) ** 2))
    centre = half / abs(half) * rise * (1j if large == clockwise else -1j)
    sweep = 2 * math.asin(min(1, abs(half)))
    sweep = (math.tau - sweep if large else sweep) * (1 if clockwise else -1)

    to_page = Transform(radii.real * turn, radii.imag * turn * 1j, (start + end) / 2)
    points = [to_page(centre + point) for point in _unit_arc(half - centre, sweep)]
    return [*points[:-1], end]


def _unit_arc(start: complex, sweep: float) -> list[complex]:
    pieces = max(1, math.ceil(abs(sweep) / (math.pi / 2) - NEGLIGIBLE))
    handle = 4j / 3 * math.tan(sweep / pieces / 4)
    points = []
    for _ in range(pieces):
        end = start * cmath.rect(1, sweep / pieces)
        points += [start * (1 + handle), end * (1 - handle), end]
        start = end
    return points
