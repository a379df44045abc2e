"""Questions about who borders whom."""

from collections.abc import Collection, Iterable, Mapping

from warlog_games.conquest.maps.model import Map, TerritoryId

Graph = Mapping[TerritoryId, Collection[TerritoryId]]


def is_playable(game_map: Map) -> bool:
    """False for the one kind of map that `read_map` accepts and no game can use: shapes alone."""
    return any(territory.neighbours for territory in game_map.territories)


def graph_of(game_map: Map) -> Graph:
    return {territory.id: territory.neighbours for territory in game_map.territories}


def reversed_graph(graph: Graph) -> Graph:
    sources: dict[TerritoryId, list[TerritoryId]] = {territory: [] for territory in graph}
    for source, targets in graph.items():
        for target in targets:
            sources[target].append(source)
    return sources


def two_way(graph: Graph) -> Graph:
    sources = reversed_graph(graph)
    return {each: sorted({*graph[each], *sources[each]}) for each in graph}


def distances(
    graph: Graph, starts: Iterable[TerritoryId], avoiding: Collection[TerritoryId] = ()
) -> dict[TerritoryId, int]:
    """The steps to each territory that can be reached, nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for here in queue:
        for there in graph[here]:
            if there not in steps and there not in avoiding:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def components(graph: Graph) -> list[list[TerritoryId]]:
    """The groups within which every territory can reach every other, largest first (Kosaraju)."""
    sources = reversed_graph(graph)
    grouped: set[TerritoryId] = set()
    groups = []
    for territory in reversed(_finishing_order(graph)):
        if territory not in grouped:
            groups.append(sorted(distances(sources, [territory], avoiding=grouped)))
            grouped.update(groups[-1])
    return sorted(groups, key=lambda group: (-len(group), group[0]))


def _finishing_order(graph: Graph) -> list[TerritoryId]:
    seen: set[TerritoryId] = set()
    finished = []
    stack = [(territory, False) for territory in graph]
    while stack:
        here, leaving = stack.pop()
        if leaving:
            finished.append(here)
        elif here not in seen:
            seen.add(here)
            stack.append((here, True))
            stack.extend((there, False) for there in graph[here] if there not in seen)
    return finished
