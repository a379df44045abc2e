"""Reading a user's map file, whatever its format."""

from warlog_engine import MapReading
from warlog_games.conquest.maps.checks import checked_map
from warlog_games.conquest.maps.findings import Findings
from warlog_games.conquest.maps.formats.detection import draft_of, shapes_of
from warlog_games.conquest.maps.formats.warzone_svg import Shape
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.model import Map, TerritoryId
from warlog_games.conquest.maps.placement import placed, with_geometry
from warlog_games.conquest.maps.plain_text import quoted


def read_map(data: bytes, drawing: bytes | None = None) -> MapReading[Map]:
    """Read a map, and perhaps an SVG of its shapes, or raise `RefusalError("invalid_map")`.

    The faults of the drawing have the field "drawing", and their lines are the drawing's.
    """
    findings, drawing_findings = Findings(), Findings("drawing")
    draft = draft_of(data, findings)
    bare = checked_map(draft)
    positions = {each.id: each.position for each in draft.territories if each.position is not None}
    outlines = {each.id: each.outline for each in draft.territories if each.outline}
    drawn = {}
    if drawing is not None:
        drawn = _matched(bare, shapes_of(drawing, drawing_findings), drawing_findings)

    if drawn:
        # The map's own coordinates belong to another picture.
        game_map = placed(bare, {}, drawn)
    elif draft.size:
        game_map = with_geometry(bare, positions, outlines, draft.size)
    else:
        game_map = placed(bare, positions, outlines)
    warnings = (*findings.warnings(), *drawing_findings.warnings())
    return MapReading(game_map, draft.kind, _counts(game_map), warnings)


def _matched(
    game_map: Map, shapes: dict[TerritoryId, Shape], findings: Findings
) -> dict[TerritoryId, Outline]:
    names = {territory.id: territory.name for territory in game_map.territories}
    for territory, name in names.items():
        if territory not in shapes:
            message = f"{quoted(name)} has no shape with the id Territory_{territory}"
            findings.warn("territory_without_shape", message)
    for territory, shape in shapes.items():
        if territory not in names:
            message = f"the map has no territory for the shape Territory_{territory}"
            findings.warn("shape_without_territory", message, shape.line)
    return {territory: shapes[territory].outline for territory in names if territory in shapes}


def _counts(game_map: Map) -> dict[str, int]:
    borders = {
        (min(territory.id, neighbour), max(territory.id, neighbour))
        for territory in game_map.territories
        for neighbour in territory.neighbours
    }
    return {
        "territories": len(game_map.territories),
        "bonuses": len(game_map.bonuses),
        "borders": len(borders),
        "shapes": sum(bool(territory.outline) for territory in game_map.territories),
    }
