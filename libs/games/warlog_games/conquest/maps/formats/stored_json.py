"""An encoded `Map`. It is trusted no more than any other upload."""

from warlog_engine import Record
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.formats.path_budget import PathBudget
from warlog_games.conquest.maps.geometry.numbers import GeometryError
from warlog_games.conquest.maps.geometry.outline import Box, Outline
from warlog_games.conquest.maps.geometry.path_data import parse_path
from warlog_games.conquest.maps.model import Bonus, Distribution, Map, Territory
from warlog_games.conquest.maps.plain_text import quoted


def read_stored_json(root: Node, findings: Findings) -> Draft:
    _check_fields(root, Map)
    draft = Draft("warlog-json", findings, root.text_of("name"), _size(root))
    budget = PathBudget(findings)
    for node in root.items_of("territories"):
        with findings.entry(node.path):
            _read_territory(node, draft, budget)
    for key, read in (("bonuses", _read_bonus), ("distributions", _read_distribution)):
        for node in root.items_of(key):
            with findings.entry(node.path):
                read(node, draft)
    return draft


def _check_fields(node: Node, record: type[Record]) -> None:
    for key, spelling in node.keys.items():
        if key not in record.__struct_fields__:
            message = f"a {record.__name__.lower()} has no field {quoted(spelling)}"
            raise EntryError("unknown_field", message, (*node.path, spelling))


def _size(root: Node) -> tuple[int, int] | None:
    width, height = (
        values.whole_number(side.value, f"the {key}", 0, limits.SIDE, side.path)
        if (side := root.get(key))
        else 0
        for key in ("width", "height")
    )
    return (width, height) if width and height else None


def _read_territory(node: Node, draft: Draft, budget: PathBudget) -> None:
    _check_fields(node, Territory)
    territory, place = node["id"].identifier(), node["id"].path
    x, y = (found.value if (found := node.get(key)) else 0 for key in "xy")
    position, outline = values.position(x, y, node.path), _outline(node, budget)
    if draft.size:
        box, (width, height) = Box.around([position, *outline.points]), draft.size
        if min(box.left, box.top) < 0 or box.right > width or box.bottom > height:
            message = f"territory {territory} reaches outside the map's {width} by {height}"
            draft.findings.error("outside_map", message, place)
    draft.add_territory(DraftTerritory(territory, node.text_of("name"), place, position, outline))
    for neighbour in node["neighbours"].items():
        draft.add_border(territory, neighbour.identifier(), neighbour.path)


def _outline(node: Node, budget: PathBudget) -> Outline:
    if not (text := node.text_of("outline")):
        return Outline()
    place = node["outline"].path
    budget.spend_text(text, place)
    try:
        outline = parse_path(text)
        budget.spend_points(outline, place)
    except GeometryError as error:
        raise EntryError("bad_shape", str(error), place) from None
    return outline


def _read_bonus(node: Node, draft: Draft) -> None:
    _check_fields(node, Bonus)
    bonus, value = node["id"].identifier(), node["value"].bonus_value()
    draft.add_bonus(DraftGroup(bonus, node.text_of("name"), node["id"].path, value))
    for member in node["territories"].items():
        draft.add_to_bonus(bonus, member.identifier(), member.path)


def _read_distribution(node: Node, draft: Draft) -> None:
    _check_fields(node, Distribution)
    distribution = node["id"].identifier()
    draft.add_distribution(DraftGroup(distribution, node.text_of("name"), node["id"].path))
    for member in node.items_of("territories"):
        draft.add_to_distribution(distribution, member.identifier(), member.path)
