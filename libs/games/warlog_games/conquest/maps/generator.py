"""Seeded maps of any size: one land with bays and lakes."""

import hashlib
import heapq
import math
from collections import Counter
from collections.abc import Callable, Container
from functools import cache

from warlog_engine import Dice, Fault, refusal_of
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.fair_bonus import fair_bonus
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.graph import Graph
from warlog_games.conquest.maps.invented_names import Namer
from warlog_games.conquest.maps.model import Map, Territory, TerritoryId
from warlog_games.conquest.maps.placement import placed
from warlog_games.conquest.maps.tiling import Cell, Tiling

_CELL_SIZE = 90
_BONUS_SIZES = (4, 4, 5, 5, 6, 7)
_SMALLEST_BONUS = 3


def generate_map(territories: int, seed: int) -> Map:
    """The same arguments always give the same map."""
    if not limits.FEWEST_TERRITORIES <= territories <= limits.TERRITORIES:
        message = f"must be from {limits.FEWEST_TERRITORIES} to {limits.TERRITORIES:,}"
        raise refusal_of("invalid_map", [Fault("out_of_range", message, field="territories")])
    dice = Dice(hashlib.sha256(f"conquest map {seed:x}".encode()).digest())
    tiling, namer = Tiling(dice), Namer(dice)
    land = _grow_land(territories, tiling, _terrain(territories, dice))
    ids = {cell: number for number, cell in enumerate(sorted(land, key=lambda at: at[::-1]), 1)}
    graph = {
        territory: tuple(sorted(ids[near] for near in tiling.neighbours(cell) if near in ids))
        for cell, territory in ids.items()
    }
    names = {territory: namer.territory() for territory in graph}
    bare = Map(
        namer.territory(),
        tuple(Territory(each, names[each], graph[each]) for each in graph),
        tuple(
            fair_bonus(number, namer.bonus(names[members[0]]), members, graph)
            for number, members in enumerate(_provinces(graph, dice), 1)
        ),
    )
    shapes = {territory: tiling.corners(cell) for cell, territory in ids.items()}
    return placed(bare, *_scaled(shapes))


def _terrain(territories: int, dice: Dice) -> Callable[[Cell], float]:
    """The depth of each cell: a wide bowl, with broad and with narrow hills in it."""
    radius = math.sqrt(territories / math.pi)

    @cache
    def bump(_step: float, _column: int, _row: int) -> float:
        return dice.below("terrain", 1000) / 1000

    def hills(cell: Cell, step: float) -> float:
        (column, right), (row, down) = divmod(cell[0] / step, 1), divmod(cell[1] / step, 1)
        return sum(
            bump(step, int(column) + x, int(row) + y) * abs(1 - x - right) * abs(1 - y - down)
            for x in (0, 1)
            for y in (0, 1)
        )

    def depth(cell: Cell) -> float:
        x, y = cell[0] / radius / 1.25, cell[1] / radius * 1.25
        return (x * x + y * y) / 3 + hills(cell, 1.5 + radius / 3) + hills(cell, 2.3) * 0.9

    return depth


def _grow_land(territories: int, tiling: Tiling, depth: Callable[[Cell], float]) -> list[Cell]:
    """The shallowest cell beside two of land rises next, so no territory cuts the map in two."""
    land: list[Cell] = []
    rising = [(0.0, (0, 0)), (0.0, (1, 0))]
    land_beside = Counter({cell: 2 for _, cell in rising})
    while len(land) < territories:
        land.append(heapq.heappop(rising)[1])
        for cell in tiling.neighbours(land[-1]):
            land_beside[cell] += 1
            if land_beside[cell] == 2:
                heapq.heappush(rising, (depth(cell), cell))
    return land


def _provinces(graph: Graph, dice: Dice) -> list[list[TerritoryId]]:
    """Connected groups that hold each territory once."""
    province_of: dict[TerritoryId, list[TerritoryId]] = {}
    provinces = []
    for start in graph:
        if start in province_of:
            continue
        size = min(dice.choice("bonus", _BONUS_SIZES), max(len(graph) // 2, _SMALLEST_BONUS))
        members = _cluster(start, size, graph, province_of)
        beside = [province_of[n] for each in members for n in graph[each] if n in province_of]
        if len(members) < _SMALLEST_BONUS and beside:
            province = min(beside, key=len)
            province += members
        else:
            provinces.append(province := members)
        province_of |= dict.fromkeys(members, province)
    return provinces


def _cluster(
    start: TerritoryId, size: int, graph: Graph, taken: Container[TerritoryId]
) -> list[TerritoryId]:
    """Adds whichever free territory borders most members, which keeps a bonus compact."""
    members = [start]
    while len(members) < size:
        free = [n for each in members for n in graph[each] if n not in taken and n not in members]
        if not free:
            break
        members.append(max(free, key=free.count))
    return members


def _scaled(
    shapes: dict[TerritoryId, list[complex]],
) -> tuple[dict[TerritoryId, complex], dict[TerritoryId, Outline]]:
    """Positions and outlines in whole units, which halves the stored size."""
    positions, outlines = {}, {}
    for territory, corners in shapes.items():
        points = [
            complex(round(at.real * _CELL_SIZE), round(at.imag * _CELL_SIZE)) for at in corners
        ]
        positions[territory] = sum(points) / len(points)
        outlines[territory] = Outline.polygon(points)
    return positions, outlines
