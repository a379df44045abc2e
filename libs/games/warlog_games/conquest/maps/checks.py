"""The checks that every format shares, which turn a draft into a map."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory, Link
from warlog_games.conquest.maps.findings import Findings, Place
from warlog_games.conquest.maps.graph import Graph, components, distances, reversed_graph, two_way
from warlog_games.conquest.maps.model import Bonus, Distribution, Map, Territory, TerritoryId
from warlog_games.conquest.maps.plain_text import plain, quoted

EntryT = TypeVar("EntryT", DraftTerritory, DraftGroup)
Territories = Mapping[TerritoryId, DraftTerritory]


def checked_map(draft: Draft) -> Map:
    """The map without its geometry, or a refusal with all of its errors."""
    findings = draft.findings
    findings.stop_if_incomplete()
    territories = _by_id(draft.territories, "territory", findings)
    if len(territories) < limits.FEWEST_TERRITORIES:
        message = f"a map needs {limits.FEWEST_TERRITORIES} territories or more"
        findings.stop("too_few_territories", f"{message}; this has {len(territories)}")
    graph = _borders(draft.borders, territories, findings)
    game_map = Map(
        _name(draft.name, None, findings) or "Untitled map",
        tuple(
            Territory(each.id, each.name, tuple(sorted(graph[each.id])))
            for each in territories.values()
        ),
        _bonuses(draft, territories),
        _distributions(draft, territories),
    )
    if not draft.borders and all(each.outline for each in territories.values()):
        message = "shapes without borders cannot be played alone: join them to a map as its drawing"
        findings.warn("no_borders", message)
    else:
        _check_islands(graph, territories, findings)
    findings.stop_if_wrong()
    return game_map


def _by_id(entries: Iterable[EntryT], noun: str, findings: Findings) -> dict[int, EntryT]:
    found: dict[int, EntryT] = {}
    for entry in entries:
        name = _name(entry.name, entry.place, findings) or f"{noun.title()} {entry.id}"
        if entry.id in found:
            message = f"{noun} id {entry.id} is already taken by {quoted(found[entry.id].name)}"
            findings.error("duplicate_id", message, entry.place)
        else:
            found[entry.id] = entry._replace(name=name)
    return dict(sorted(found.items()))


def _name(text: str, place: Place, findings: Findings) -> str:
    # Normalising Unicode can take quadratic time, and can lengthen a name.
    name = plain(text) if len(text) <= limits.NAME_CHARACTERS else text
    if len(name) > limits.NAME_CHARACTERS:
        message = f"the name {quoted(text)} has more than {limits.NAME_CHARACTERS} characters"
        findings.error("name_too_long", message, place)
    return name


def _label(entry: DraftTerritory | DraftGroup) -> str:
    return f"{quoted(entry.name)} ({entry.id})"


def _borders(borders: list[Link], territories: Territories, findings: Findings) -> Graph:
    graph: dict[TerritoryId, dict[TerritoryId, Place]] = {each: {} for each in territories}
    for source, target, place in borders:
        if source not in territories:
            message = f"a border starts at territory {source}, which does not exist"
            findings.error("border_to_nowhere", message, place)
        elif target not in territories:
            message = f"{_label(territories[source])} borders {target}, which does not exist"
            findings.error("border_to_nowhere", message, place)
        elif source == target:
            message = f"{_label(territories[source])} borders itself; that border is left out"
            findings.warn("border_to_itself", message, place)
        else:
            graph[source].setdefault(target, place)
    labels = {each.id: _label(each) for each in territories.values()}
    for source, targets in graph.items():
        for target, place in targets.items():
            if source not in graph[target]:
                message = f"{labels[source]} borders {labels[target]}, but not the other way round"
                findings.warn("one_way_border", message, place)
    return graph


def _check_islands(graph: Graph, territories: Territories, findings: Findings) -> None:
    """A player whom nobody can attack is never eliminated, so such a game might never end."""
    mainland, *others = components(graph)
    if not others:
        return
    joined = distances(two_way(graph), mainland)
    reachable = distances(graph, mainland)
    returning = distances(reversed_graph(graph), mainland)
    for group in others:
        first = territories[group[0]]
        who = _label(first) + (f", in a group of {len(group):,}," if len(group) > 1 else "")
        if first.id not in joined:
            message = f"{who} has no border with the rest of the map, so a game might never end"
            findings.error("island", message, first.place)
        elif first.id not in reachable:
            message = f"no border leads to {who} from the rest of the map; a game might never end"
            findings.error("unreachable", message, first.place)
        elif first.id not in returning:
            message = f"{who} can be entered, but no border leads back to the rest of the map"
            findings.warn("dead_end", message, first.place)


def _bonuses(draft: Draft, territories: Territories) -> tuple[Bonus, ...]:
    groups = _by_id(draft.bonuses, "bonus", draft.findings)
    members = _members(groups, draft.bonus_members, "bonus", territories, draft.findings)
    for group in groups.values():
        # Every player holds all of nothing, and would be paid for it.
        if not members[group.id]:
            message = f"bonus {_label(group)} has no territories and is left out"
            draft.findings.warn("empty_bonus", message, group.place)
    return tuple(
        Bonus(group.id, group.name, group.value, members[group.id])
        for group in groups.values()
        if members[group.id]
    )


def _distributions(draft: Draft, territories: Territories) -> tuple[Distribution, ...]:
    noun = "distribution"
    groups = _by_id(draft.distributions, noun, draft.findings)
    members = _members(groups, draft.distribution_members, noun, territories, draft.findings)
    return tuple(Distribution(group.id, group.name, members[group.id]) for group in groups.values())


def _members(
    groups: Mapping[int, DraftGroup],
    links: list[Link],
    noun: str,
    territories: Territories,
    findings: Findings,
) -> dict[int, tuple[TerritoryId, ...]]:
    members: dict[int, set[TerritoryId]] = {group: set() for group in groups}
    for group, territory, place in links:
        if group not in groups:
            message = f"territory {territory} is in {noun} {group}, which does not exist"
            findings.error("unknown_bonus", message, place)
        elif territory not in territories:
            message = f"{noun} {_label(groups[group])} lists {territory}, which does not exist"
            findings.error("unknown_territory", message, place)
        else:
            members[group].add(territory)
    return {group: tuple(sorted(found)) for group, found in members.items()}
