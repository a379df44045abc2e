"""Reading the blocks that are obstacles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from warlog_games.arena.space.vectors import Matrix, Vector, chained, scaling, shifting
from warlog_games.arena.worlds import polygons
from warlog_games.arena.worlds.blocks import Block
from warlog_games.arena.worlds.model import Surface
from warlog_games.arena.worlds.placement import LOOKS, Context, Placement, overlaid
from warlog_games.arena.worlds.polygons import Polygon
from warlog_games.arena.worlds.text import Line

MOST_SOLIDS = 100_000
_MOST_CORNERS = 256
_MOST_DIVISIONS = 10_000

_WALLS = ("x+", "x-", "y+", "y-")
_PREFIXES = {
    **{face: (face,) for face in polygons.BOX_FACES},
    **dict.fromkeys(("sides", "outside", "edge"), _WALLS),
    "top": ("z+",),
    "bottom": ("z-",),
}
_CURVED_PREFIXES = ("top", "bottom", "inside", "outside", "edge", "startside", "endside")
_UPSIDE_DOWN = chained(scaling((1.0, 1.0, -1.0)), shifting((0.0, 0.0, 1.0)))

Faces = list[tuple[Polygon, Surface]]


@dataclass
class Shape:
    head: Line
    matrix: Matrix
    kind: Literal["box", "pyramid", "face"]
    surface: Surface
    faces: Faces


def read_solid(block: Block, context: Context) -> Shape:
    if block.kind in ("box", "meshbox", "pyramid", "meshpyr"):
        return _block(block, context)
    place = Placement()
    if block.kind == "mesh":
        faces = list(_mesh(block, context, place))
    else:
        read = _tetra if block.kind == "tetra" else _sphere if block.kind == "sphere" else _round
        faces = [(face, Surface()) for face in read(block, context, place)]
    parts = [(part, coat) for face, coat in faces for part in polygons.convex_parts(face)]
    if not parts:
        context.warnings.add(
            block.head, "empty_shape", f"this {block.kind} has no face with an area"
        )
    return Shape(block.head, place.matrix(), "face", place.surface, parts)


def check_count(line: Line, count: int) -> None:
    if count > MOST_SOLIDS:
        line.refuse("too_large", f"a world may have {MOST_SOLIDS} solids and faces")


def _block(block: Block, context: Context) -> Shape:
    is_box, variables = block.kind.endswith("box"), context.variables
    base, height = ("_boxBase", "_boxHeight") if is_box else ("_pyrBase", "_pyrHeight")
    place = Placement((variables[base], variables[base], variables[height]))
    outlines = polygons.BOX_FACES if is_box else polygons.PYRAMID_FACES
    coats, is_flipped = dict.fromkeys(outlines, Surface()), False
    for line in place.read(block, context, "flipz", "phydrv", *_PREFIXES):
        if line.key == "flipz":
            is_flipped = True
            continue
        faces, key = (_PREFIXES[line.key], line.rest()) if line.key in _PREFIXES else (coats, line)
        if (coat := context.coated(Surface(), key)) is None:
            context.warnings.unknown_key(key, block.kind)
        else:
            coats |= {face: overlaid(coats[face], coat) for face in faces if face in coats}
    matrix = place.matrix()
    if not is_box and (is_flipped or place.upside_down):
        matrix = chained(_UPSIDE_DOWN, matrix)
    if all(coat == coats["z-"] for coat in coats.values()):
        surface = overlaid(coats["z-"], place.surface)
        return Shape(block.head, matrix, "box" if is_box else "pyramid", surface, [])
    by_face = [(outlines[face], coat) for face, coat in coats.items()]
    return Shape(block.head, matrix, "face", place.surface, by_face)


def _mesh(block: Block, context: Context, place: Placement) -> Iterator[tuple[Polygon, Surface]]:
    vertices = [line.vector() for line in block.lines if line.key == "vertex"]
    lines, usual = iter(block.lines), Surface()
    for line in lines:
        if line.key == "face":
            corners, coat = _face(line, lines, vertices, usual, context)
            _count_faces(line, context, max(len(corners) - 3, 1))
            yield corners, coat
        elif line.key == "phydrv":
            usual = context.coated(usual, line) or usual
        elif line.key not in ("vertex", "inside", "outside") and not place.take(line, context):
            context.warnings.unknown_key(line, "mesh")


def _face(
    head: Line, lines: Iterator[Line], vertices: list[Vector], coat: Surface, context: Context
) -> tuple[Polygon, Surface]:
    indexes: list[int] = []
    line = head
    for line in lines:
        if line.key in ("face", "endface"):
            break
        if line.key == "vertices":
            indexes = line.integers(0, len(vertices) - 1)
        elif changed := context.coated(coat, line):
            coat = changed
        else:
            context.warnings.unknown_key(line, "face")
    if line.key != "endface":
        head.refuse("missing_end", "this face has no 'endface'")
    if not 3 <= len(indexes) <= _MOST_CORNERS:
        head.refuse("malformed", f"a face needs from 3 to {_MOST_CORNERS} vertices")
    return tuple(vertices[index] for index in indexes), coat


def _round(block: Block, context: Context, place: Placement) -> list[Polygon]:
    place.size = (10.0, 10.0, 10.0)
    divisions, angle, ratio = 16, 360.0, 1.0
    for line in _curved_keys(block, context, place, "divisions", "angle", "ratio"):
        if line.key == "divisions":
            divisions = line.integers(1, _MOST_DIVISIONS, 1)[0]
        elif line.key == "angle":
            angle = line.scalar()
        elif not 0.0 <= (ratio := line.scalar()) <= 1.0:
            line.refuse("out_of_range", "'ratio' must be from 0 to 1")
    inner = 1.0 - ratio
    ring = [(inner, 0.0), (1.0, 0.0), (1.0, 1.0), (inner, 1.0)]
    outline = ring if block.kind == "arc" else [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]
    _count_faces(block.head, context, divisions * (len(outline) - 1))
    return polygons.revolved(outline, angle / 360.0, divisions)


def _sphere(block: Block, context: Context, place: Placement) -> list[Polygon]:
    place.size, place.position = (10.0, 10.0, 10.0), (0.0, 0.0, 10.0)
    divisions, is_half = 4, False
    for line in _curved_keys(block, context, place, "divisions", "radius", "hemi", "hemisphere"):
        if line.key == "divisions":
            divisions = line.integers(1, _MOST_DIVISIONS, 1)[0]
        elif line.key == "radius":
            place.size = (abs(line.scalar()),) * 3
        else:
            is_half = True
    _count_faces(block.head, context, divisions * divisions * (4 if is_half else 8))
    return polygons.sphere(divisions, is_half)


def _tetra(block: Block, context: Context, place: Placement) -> list[Polygon]:
    corners = [line.vector() for line in place.read(block, context, "vertex")]
    if len(corners) != 4:
        block.head.refuse("malformed", f"a tetra needs 4 vertices, not {len(corners)}")
    return polygons.tetrahedron(corners)


def _curved_keys(block: Block, context: Context, place: Placement, *keys: str) -> Iterator[Line]:
    for line in place.read(block, context, *keys, *_CURVED_PREFIXES):
        if line.key in keys:
            yield line
        elif line.rest().key not in LOOKS:
            context.warnings.unknown_key(line.rest(), f"{block.kind}'s face")


def _count_faces(line: Line, context: Context, count: int) -> None:
    """Before they are made, since a few lines can ask for millions."""
    context.faces_made += count
    check_count(line, context.faces_made)
