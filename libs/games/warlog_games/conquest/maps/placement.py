"""Giving every territory a position inside the map's frame."""

import cmath
import math
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.geometry.label_point import label_point
from warlog_games.conquest.maps.geometry.outline import Box, Outline
from warlog_games.conquest.maps.geometry.transforms import Transform
from warlog_games.conquest.maps.graph import Graph, distances, graph_of, two_way
from warlog_games.conquest.maps.layout import computed_layout
from warlog_games.conquest.maps.model import Map, TerritoryId

Positions = Mapping[TerritoryId, complex]
Outlines = Mapping[TerritoryId, Outline]

_MARGIN = 30
_LEAST_SPACING = 10
_USUAL_SPACING = 80
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def placed(game_map: Map, positions: Positions, outlines: Outlines) -> Map:
    """Use the positions given, else the shapes, else the neighbours, else a computed layout."""
    graph = two_way(graph_of(game_map))
    # Editors write one and the same point for territories that were never placed.
    known = dict(positions) if len(set(positions.values())) > 1 else {}
    known |= {each: label_point(shape) for each, shape in outlines.items() if each not in known}
    known = _completed(known, graph) if known else computed_layout(graph)

    points = [*known.values(), *(point for shape in outlines.values() for point in shape.points)]
    transform, size = _frame(points, len(graph))
    return with_geometry(
        game_map,
        {each: transform(point) for each, point in known.items()},
        {each: shape.transformed(transform) for each, shape in outlines.items()},
        size,
    )


def with_geometry(
    game_map: Map, positions: Positions, outlines: Outlines, size: tuple[int, int]
) -> Map:
    territories = tuple(
        replace(
            each,
            x=round(positions[each.id].real),
            y=round(positions[each.id].imag),
            outline=outlines[each.id].path_data() if each.id in outlines else "",
        )
        for each in game_map.territories
    )
    return replace(game_map, territories=territories, width=size[0], height=size[1])


def _completed(known: Positions, graph: Graph) -> dict[TerritoryId, complex]:
    """Put each territory that has no position beside its neighbours that have one."""
    box = Box.around(known.values())
    step = (box.span or _USUAL_SPACING) / math.sqrt(len(graph)) / 2
    positions = dict(known)
    nearest_first = distances(graph, known) | dict.fromkeys(graph, 0)
    for turn, territory in enumerate(each for each in nearest_first if each not in known):
        near = [positions[each] for each in graph[territory] if each in positions] or [box.centre]
        positions[territory] = sum(near) / len(near) + cmath.rect(step, turn * _GOLDEN_ANGLE)
    return positions


def _frame(points: Iterable[complex], territories: int) -> tuple[Transform, tuple[int, int]]:
    """Keep the author's coordinates unless they are negative, far out, tiny or huge."""
    box = Box.around(points)
    across = math.sqrt(territories)
    scale = 1.0
    if not _LEAST_SPACING * across <= box.span <= limits.SIDE / 2 - _MARGIN:
        scale = _USUAL_SPACING * across / max(box.span, 1e-6)
    left, top = (
        low if scale == 1 and 0 <= low <= box.span else _MARGIN for low in (box.left, box.top)
    )
    transform = Transform(
        scale, scale * 1j, complex(left, top) - scale * complex(box.left, box.top)
    )
    corner = transform(complex(box.right, box.bottom))
    return transform, (math.ceil(corner.real) + _MARGIN, math.ceil(corner.imag) + _MARGIN)
