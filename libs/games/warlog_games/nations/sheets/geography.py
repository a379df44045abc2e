"""Provinces for a sheet that has none: from a `conquest` map, or made up."""

import heapq
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warlog_games.conquest.maps.graph import components, distances, graph_of, two_way
from warlog_games.conquest.maps.model import Map, Territory
from warlog_games.conquest.maps.placement import placed
from warlog_games.nations.settings import SIZES
from warlog_games.nations.state import Nation, Province, Shape


class Geography(NamedTuple):
    provinces: list[Province]
    regions: dict[str, list[str]]
    """The map's bonuses. One row of a sheet can stand for a whole region."""
    shapes: dict[str, Shape]
    width: int
    height: int


def usual_provinces(nation: Nation) -> int:
    return 4 + SIZES.index(nation.size)


def geography_of(game_map: Map) -> Geography:
    """Such maps know no coasts, so every province has one until the sheet says otherwise."""
    uses = Counter(each.name.casefold() for each in game_map.territories)
    names = {
        each.id: each.name if uses[each.name.casefold()] == 1 else f"{each.name} ({each.id})"
        for each in game_map.territories
    }
    provinces = [
        Province(names[number], None, None, "core", [names[at] for at in nearby], True, False)
        for number, nearby in two_way(graph_of(game_map)).items()
    ]
    regions = {each.name: [names[at] for at in each.territories] for each in game_map.bonuses}
    shapes = {names[each.id]: Shape(each.x, each.y, each.outline) for each in game_map.territories}
    return Geography(provinces, regions, shapes, game_map.width, game_map.height)


def laid_out(provinces: Sequence[Province]) -> Geography:
    """Positions for provinces that come with nothing but their borders."""
    territories = tuple(
        Territory(number, provinces[number].name, tuple(nearby))
        for number, nearby in _graph(provinces).items()
    )
    return geography_of(placed(Map("", territories), {}, {}))


def share_out(provinces: Sequence[Province], nations: Sequence[Nation]) -> None:
    """Each nation grows from its capital at the pace of its size. Others start far from those."""
    graph = _graph(provinces)
    numbers = {province.name: number for number, province in enumerate(provinces)}
    seeds = {numbers[each.capital]: each for each in nations if each.capital in numbers}
    mainland = components(graph)[0]
    for nation in [each for each in nations if each not in seeds.values()]:
        steps = distances(graph, seeds or mainland[:1])
        free = [at for at in mainland if at not in seeds] or [at for at in graph if at not in seeds]
        seeds[max(free, key=lambda at: steps.get(at, len(graph)))] = nation
    frontiers = {seed: [seed] for seed in seeds}
    for seed, nation in seeds.items():
        provinces[seed].owner = provinces[seed].controller = nation.name
    queue = [(1 / usual_provinces(nation), seed, 0) for seed, nation in seeds.items()]
    heapq.heapify(queue)
    while queue:
        share, seed, done = heapq.heappop(queue)
        held, nation = frontiers[seed], seeds[seed]
        free = [at for at in graph[held[done]] if provinces[at].owner is None]
        if free:
            held.append(free[0])
            provinces[free[0]].owner = provinces[free[0]].controller = nation.name
            heapq.heappush(queue, (len(held) / usual_provinces(nation), seed, done))
        elif done + 1 < len(held):
            heapq.heappush(queue, (share, seed, done + 1))
    for seed, nation in seeds.items():
        nation.capital = provinces[seed].name
        # So that there is a base to seize.
        if not any(provinces[at].base for at in frontiers[seed]):
            provinces[frontiers[seed][-1]].base = True


def _graph(provinces: Sequence[Province]) -> dict[int, list[int]]:
    numbers = {province.name: number for number, province in enumerate(provinces)}
    return {n: sorted(numbers[at] for at in each.neighbours) for n, each in enumerate(provinces)}
