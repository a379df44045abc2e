"""Positions for a map that states only its borders."""

import cmath
import math
from collections.abc import Mapping
from itertools import combinations

from warlog_games.conquest.maps.graph import Graph, distances
from warlog_games.conquest.maps.model import TerritoryId

_SPACING = 90
_SMOOTHING_ROUNDS = 6
_MOST_RELAXED = 250
_RELAXING_STEPS = 800_000
_MOST_RELAXING_ROUNDS = 80
_UNCROWDING_ROUNDS = 12
_ELBOW_ROOM = 0.75


def computed_layout(graph: Graph) -> dict[TerritoryId, complex]:
    """Neighbours near each other and no two on one spot. Every border must go both ways."""
    positions = _on_grid(_smoothed(_projected(graph), graph))
    if len(graph) <= _MOST_RELAXED:
        positions = _lying_flat(_uncrowded(_relaxed(positions, graph)))
    left = min(point.real for point in positions.values())
    top = min(point.imag for point in positions.values())
    origin = complex(left - 0.5, top - 0.5)
    return {each: (point - origin) * _SPACING for each, point in positions.items()}


def _steps_from(graph: Graph, start: TerritoryId) -> dict[TerritoryId, int]:
    steps = distances(graph, [start])
    return dict.fromkeys(graph, max(steps.values()) + 1) | steps


def _projected(graph: Graph) -> dict[TerritoryId, complex]:
    """Coordinates from the distances to four territories at the ends of the map."""
    anywhere = _steps_from(graph, min(graph))
    west = _steps_from(graph, max(graph, key=anywhere.__getitem__))
    east = _steps_from(graph, max(graph, key=west.__getitem__))
    north = _steps_from(graph, max(graph, key=lambda each: min(west[each], east[each])))
    south = _steps_from(
        graph, max(graph, key=lambda each: north[each] + min(west[each], east[each]))
    )
    return {each: complex(west[each] - east[each], north[each] - south[each]) for each in graph}


def _smoothed(positions: dict[TerritoryId, complex], graph: Graph) -> dict[TerritoryId, complex]:
    """Whole steps tie often. Averaging with the neighbours breaks the ties the right way."""
    for _ in range(_SMOOTHING_ROUNDS):
        positions = {
            each: sum(map(positions.__getitem__, near), positions[each]) / (len(near) + 1)
            for each, near in graph.items()
        }
    return positions


def _on_grid(rough: Mapping[TerritoryId, complex]) -> dict[TerritoryId, complex]:
    """A cell for each, in the same order from left to right and from top to bottom."""
    rows = math.ceil(math.sqrt(len(rough) / 1.5))
    from_left = sorted(rough, key=lambda each: rough[each].real)
    positions = {}
    for column, first in enumerate(range(0, len(from_left), rows)):
        from_top = sorted(from_left[first : first + rows], key=lambda each: rough[each].imag)
        for row, territory in enumerate(from_top):
            # Staggered, so that a border seldom runs straight through a third territory.
            positions[territory] = complex(column + row % 2 / 5, row + column % 2 / 2)
    return positions


def _relaxed(start: Mapping[TerritoryId, complex], graph: Graph) -> dict[TerritoryId, complex]:
    """Stress majorisation: distances on paper approach distances in steps. Quadratic."""
    positions = dict(start)
    springs = {
        each: [(other, far, far**-2) for other, far in _steps_from(graph, each).items() if far]
        for each in graph
    }
    for _ in range(min(_MOST_RELAXING_ROUNDS, _RELAXING_STEPS // len(graph) ** 2)):
        for territory, pulls in springs.items():
            here, wanted, weights = positions[territory], 0j, 0.0
            for other, length, weight in pulls:
                away = here - positions[other] or 1
                wanted += weight * (positions[other] + away * (length / abs(away)))
                weights += weight
            positions[territory] = wanted / weights if weights else here
    return positions


def _uncrowded(start: Mapping[TerritoryId, complex]) -> dict[TerritoryId, complex]:
    """A map of a globe folds over itself when it is laid flat. Push apart what overlaps."""
    positions = dict(start)
    for _ in range(_UNCROWDING_ROUNDS):
        for one, other in combinations(start, 2):
            away = positions[one] - positions[other] or 0.01
            if abs(away) < _ELBOW_ROOM:
                push = away * (_ELBOW_ROOM / abs(away) - 1) / 2
                positions[one] += push
                positions[other] -= push
    return positions


def _lying_flat(positions: Mapping[TerritoryId, complex]) -> dict[TerritoryId, complex]:
    """Turned so that the longest axis is level, as screens are wide."""
    centre = sum(positions.values()) / len(positions)
    tilt = cmath.phase(sum((point - centre) ** 2 for point in positions.values())) / 2
    return {each: (point - centre) * cmath.rect(1, -tilt) for each, point in positions.items()}
