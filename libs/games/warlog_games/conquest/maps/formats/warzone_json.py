"""The `map` object of Warzone's API."""

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.json_node import Node


def read_warzone_json(root: Node, findings: Findings) -> Draft:
    draft = Draft("warzone-json", findings, root.text_of("name"))
    for key, read in (
        ("territories", _read_territory),
        ("bonuses", _read_bonus),
        ("distributionModes", _read_distribution),
    ):
        for node in root.items_of(key):
            with findings.entry(node.path):
                read(node, draft)
    # Zero and below are the modes that every map has.
    draft.distributions = [mode for mode in draft.distributions if mode.id > 0]
    draft.distribution_members = [link for link in draft.distribution_members if link.owner > 0]
    return draft


def _read_territory(node: Node, draft: Draft) -> None:
    territory = node["id"].identifier()
    position = _position(node.get("coords"))
    draft.add_territory(DraftTerritory(territory, node.text_of("name"), node["id"].path, position))
    for neighbour in node["connectedTo"].items():
        draft.add_border(territory, neighbour.identifier(), neighbour.path)


def _position(coords: Node | None) -> complex | None:
    if coords is None or coords.value == "":
        return None
    parts = coords.value.split(",") if isinstance(coords.value, str) else coords.value
    if not isinstance(parts, list) or len(parts) != 2:
        message = f'coords must be "x,y", not {values.described(coords.value)}'
        raise EntryError("malformed", message, coords.path)
    return values.position(parts[0], parts[1], coords.path)


def _read_bonus(node: Node, draft: Draft) -> None:
    bonus, value = node["id"].identifier(), node["value"].bonus_value()
    draft.add_bonus(DraftGroup(bonus, node.text_of("name"), node["id"].path, value))
    for member in node["territoryIDs"].items():
        draft.add_to_bonus(bonus, member.identifier(), member.path)


def _read_distribution(node: Node, draft: Draft) -> None:
    most, place = limits.LARGEST_ID, node["id"].path
    mode = values.whole_number(node["id"].value, "an id", -most, most, place)
    draft.add_distribution(DraftGroup(mode, node.text_of("name"), place))
    for member in node.items_of("territoryIDs" if node.has("territoryIDs") else "territories"):
        territory = member["id"] if member.has("id") else member
        draft.add_to_distribution(mode, territory.identifier(), territory.path)
