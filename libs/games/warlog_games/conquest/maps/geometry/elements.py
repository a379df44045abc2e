"""The geometry of SVG's elements. Names of tags and attributes are in lower case."""

from collections.abc import Mapping

from warlog_games.conquest.maps.geometry.numbers import GeometryError, numbers_in
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.geometry.path_data import parse_path
from warlog_games.conquest.maps.geometry.transforms import Transform

Attributes = Mapping[str, str]

SHAPE_TAGS = frozenset({"path", "polygon", "polyline", "rect", "circle", "ellipse"})
GEOMETRY_ATTRIBUTES = ("d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")

_UNIT_CIRCLE = parse_path("M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z")
_UNIT_SQUARE = Outline.polygon([0, 1, 1 + 1j, 1j])
_PIXELS = {"px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def outline_of(tag: str, attributes: Attributes) -> Outline:
    if tag == "path":
        return parse_path(attributes.get("d", ""))
    if tag in ("polygon", "polyline"):
        points = attributes.get("points", "").strip()
        return parse_path(f"M{points}Z") if points else Outline()
    if tag == "rect":
        unit, names = _UNIT_SQUARE, ("x", "y", "width", "height")
    else:
        unit, names = _UNIT_CIRCLE, ("cx", "cy", *(("r", "r") if tag == "circle" else ("rx", "ry")))
    x, y, across, down = (_length(attributes.get(name, "0")) for name in names)
    if across <= 0 or down <= 0:
        return Outline()
    return unit.transformed(Transform(across, down * 1j, complex(x, y)))


def viewport_of(attributes: Attributes) -> Transform:
    """How an `svg` inside another places its content, in the default way: whole and centred."""
    corner = complex(_length(attributes.get("x", "0")), _length(attributes.get("y", "0")))
    match numbers_in(attributes.get("viewbox", "")):
        case [x, y, across, down] if across > 0 and down > 0:
            width = _length(attributes["width"]) if "width" in attributes else across
            height = _length(attributes["height"]) if "height" in attributes else down
            scale = min(width / across, height / down)
            shift = complex(width, height) / 2 - scale * complex(x + across / 2, y + down / 2)
            return Transform(scale, scale * 1j, corner + shift)
    return Transform(origin=corner)


def _length(text: str) -> float:
    text = text.strip().lower()
    unit = text[-2:] if text[-2:] in _PIXELS else ""
    numbers = numbers_in(text.removesuffix(unit))
    if len(numbers) != 1:
        raise GeometryError("a length must be one number")
    return numbers[0] * _PIXELS.get(unit, 1)
