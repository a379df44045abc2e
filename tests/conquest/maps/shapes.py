"""Geometry for the tests, worked out apart from the code that they test."""

import re
from collections import defaultdict


def polygons(territory):
    """The corners of each part of an outline that has only straight sides."""
    return [
        [(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", part)]
        for part in territory.outline.split("M")[1:]
    ]


def sides(territory):
    return [(part[at - 1], part[at]) for part in polygons(territory) for at in range(len(part))]


def encloses(outline_sides, x, y):
    crossed = sum(
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in outline_sides
    )
    return crossed % 2 == 1


def pairs_sharing_a_side(game_map):
    owners = defaultdict(list)
    for territory in game_map.territories:
        for side in sides(territory):
            owners[frozenset(side)].append(territory.id)
    return {frozenset(ids) for ids in owners.values() if len(ids) > 1}


def bordering_pairs(game_map):
    return {frozenset((each.id, near)) for each in game_map.territories for near in each.neighbours}


def most_shapes_on_one_spot(game_map, samples=45):
    outlines = [sides(territory) for territory in game_map.territories]
    xs = [(step + 0.4321) * game_map.width / samples for step in range(samples)]
    ys = [(step + 0.5678) * game_map.height / samples for step in range(samples)]
    return max(sum(encloses(outline, x, y) for outline in outlines) for x in xs for y in ys)


def is_connected(game_map, ids):
    neighbours = {each.id: set(each.neighbours) for each in game_map.territories}
    left = set(ids)
    reached = [left.pop()]
    for here in reached:
        reached += neighbours[here] & left
        left -= neighbours[here]
    return not left


def chokepoints(game_map):
    ids = {each.id for each in game_map.territories}
    return [each for each in ids if not is_connected(game_map, ids - {each})]
