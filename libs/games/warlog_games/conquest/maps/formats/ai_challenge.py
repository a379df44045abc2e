"""The Warlight AI Challenge's maps: its JSON, and the `setup_map` lines that its bots get."""

from collections.abc import Iterable

from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings, Place
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.formats.lines import Line


def read_challenge_json(root: Node, findings: Findings) -> Draft:
    draft = Draft("ai-challenge-json", findings)
    for node in root.items_of("Regions"):
        with findings.entry(node.path):
            region, bonus = node["id"].identifier(), node["superRegion"]
            draft.add_territory(DraftTerritory(region, "", node["id"].path))
            draft.add_to_bonus(bonus.identifier(), region, bonus.path)
            for neighbour in node.items_of("neighbors"):
                draft.add_border(region, neighbour.identifier(), neighbour.path)
    for node in root.items_of("SuperRegions"):
        with findings.entry(node.path):
            value = node["bonus"].bonus_value()
            draft.add_bonus(DraftGroup(node["id"].identifier(), "", node["id"].path, value))
    return _with_ways_back(draft)


def read_challenge_setup(lines: Iterable[Line], findings: Findings) -> Draft:
    """Other lines are passed over, so that a whole game's log can be read."""
    draft = Draft("ai-challenge-setup", findings)
    readers = {"super_regions": _add_bonus, "regions": _add_region, "neighbors": _add_borders}
    for number, text in lines:
        match " ".join(text.lower().split()).replace(", ", ",").replace(" ,", ",").split():
            case ["setup_map", part, *words] if part in readers:
                with findings.entry(number):
                    if len(words) % 2:
                        raise EntryError("malformed", f"setup_map {part} must list pairs")
                    for first, second in zip(words[::2], words[1::2], strict=True):
                        readers[part](draft, values.identifier(first), second, number)
    return _with_ways_back(draft)


def _add_bonus(draft: Draft, bonus: int, value: str, place: Place) -> None:
    draft.add_bonus(DraftGroup(bonus, "", place, values.bonus_value(value)))


def _add_region(draft: Draft, region: int, bonus: str, place: Place) -> None:
    draft.add_territory(DraftTerritory(region, "", place))
    draft.add_to_bonus(values.identifier(bonus), region, place)


def _add_borders(draft: Draft, region: int, neighbours: str, place: Place) -> None:
    for neighbour in neighbours.split(","):
        draft.add_border(region, values.identifier(neighbour), place)


def _with_ways_back(draft: Draft) -> Draft:
    """These files list each border once."""
    known = {territory.id for territory in draft.territories}
    listed = {(source, target) for source, target, _ in draft.borders}
    for source, target, place in list(draft.borders):
        if source in known and target in known and (target, source) not in listed:
            draft.add_border(target, source, place)
    return draft
