"""The built-in map of the Earth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from warlog_games.conquest.maps.fair_bonus import fair_bonus
from warlog_games.conquest.maps.geometry.outline import Outline, edges
from warlog_games.conquest.maps.graph import two_way
from warlog_games.conquest.maps.model import Map, Territory, TerritoryId
from warlog_games.conquest.maps.placement import placed
from warlog_games.conquest.maps.world_regions import REGIONS, SEA_LINKS

_UNITS_PER_DEGREE = 5


def world_map() -> Map:
    corners = {name: text for region in REGIONS.values() for name, text in region.items()}
    ids = {name: number for number, name in enumerate(corners, 1)}
    outlines = {ids[name]: _outline(text) for name, text in corners.items()}
    links: dict[TerritoryId, list[TerritoryId]] = {territory: [] for territory in outlines}
    for one, other in (*_land_borders(outlines), *((ids[a], ids[b]) for a, b in SEA_LINKS)):
        links[one].append(other)
    graph = two_way(links)
    bare = Map(
        "World",
        tuple(Territory(each, name, tuple(graph[each])) for name, each in ids.items()),
        tuple(
            fair_bonus(number, name, [ids[member] for member in region], graph)
            for number, (name, region) in enumerate(REGIONS.items(), 1)
        ),
    )
    return placed(bare, {}, outlines)


def _outline(text: str) -> Outline:
    islands = [[_projected(corner) for corner in part.split()] for part in text.split("|")]
    return Outline.joined([Outline.polygon(island) for island in islands])


def _projected(corner: str) -> complex:
    """Stretched towards the poles, as on the wall maps that people know."""
    east, north = map(float, corner.split(","))
    up = north * (1.1 + north * north / 20_000)
    return complex(round(east * _UNITS_PER_DEGREE), round(-up * _UNITS_PER_DEGREE))


def _land_borders(outlines: Mapping[TerritoryId, Outline]) -> Iterator[list[TerritoryId]]:
    owners = defaultdict(list)
    for territory, outline in outlines.items():
        for ring in outline.rings():
            for side in edges(ring):
                owners[frozenset(side)].append(territory)
    return (pair for pair in owners.values() if len(pair) == 2)
