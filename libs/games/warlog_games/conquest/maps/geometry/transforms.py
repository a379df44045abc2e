"""Affine transforms, and SVG's way of writing them."""

import cmath
import math
import re
from typing import NamedTuple

from warlog_games.conquest.maps.geometry.numbers import GeometryError, numbers_in
from warlog_games.conquest.maps.plain_text import quoted

_STEP = re.compile(r"[\s,]*+([a-z]++)\s*+\(([^()]*+)\)[\s,]*+")


class Transform(NamedTuple):
    """Where the two unit vectors and the origin go."""

    x_axis: complex = 1
    y_axis: complex = 1j
    origin: complex = 0

    def __call__(self, point: complex) -> complex:
        return self.origin + point.real * self.x_axis + point.imag * self.y_axis

    def after(self, first: "Transform") -> "Transform":
        linear = Transform(self.x_axis, self.y_axis)
        return Transform(linear(first.x_axis), linear(first.y_axis), self(first.origin))


def parse_transform(text: str) -> Transform:
    text = text.strip().lower()
    transform, offset = Transform(), 0
    while offset < len(text) and text != "none":
        step = _STEP.match(text, offset)
        if step is None:
            raise GeometryError(f"{quoted(text[offset:])} is not a transform")
        transform, offset = transform.after(_step(step[1], numbers_in(step[2]))), step.end()
    return transform


def _step(name: str, numbers: list[float]) -> Transform:
    match name, numbers:
        case "matrix", [a, b, c, d, e, f]:
            return Transform(complex(a, b), complex(c, d), complex(e, f))
        case "translate", [_] | [_, _]:
            return Transform(origin=complex(*numbers))
        case "scale", [_] | [_, _]:
            return Transform(numbers[0], numbers[-1] * 1j)
        case "rotate", [_] | [_, _, _]:
            turn, centre = cmath.rect(1, math.radians(numbers[0])), complex(*numbers[1:])
            return Transform(turn, turn * 1j, centre - turn * centre)
        case "skewx", [degrees]:
            return Transform(y_axis=complex(math.tan(math.radians(degrees)), 1))
        case "skewy", [degrees]:
            return Transform(x_axis=complex(1, math.tan(math.radians(degrees))))
    raise GeometryError(f"{quoted(name)} with {len(numbers)} numbers is not a transform")
