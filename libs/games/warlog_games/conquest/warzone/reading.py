"""From a file to a recording and the map that it was played on."""

from warlog_engine import Fault, RefusalError, refusal_of
from warlog_events.text import read_text
from warlog_games.conquest.limits import FEWEST_SEATS, MOST_SEATS
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats.json_node import parse_json
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.conquest.maps.reading import read_map
from warlog_games.conquest.orders import Move
from warlog_games.conquest.warzone import limits
from warlog_games.conquest.warzone.feed_export import read_feed_export
from warlog_games.conquest.warzone.recording import Recording
from warlog_games.conquest.warzone.xml_export import read_xml_export

INVALID_EXPORT = "invalid_export"
_FEW_ROUTES = 3
"""So few moves across no border are reported as mismatches, and not blamed on the map."""


def read_export(data: bytes, game_map: Map | None) -> tuple[Recording, Map]:
    try:
        recording, holds_map = _read(data, Findings())
    except RefusalError as refusal:
        raise RefusalError(INVALID_EXPORT, refusal.detail, refusal.faults) from None
    if game_map is None and not holds_map:
        message = "the export does not hold its map, so the map's file must be given too"
        raise refusal_of("map_needed", [Fault("map_needed", message)])
    game_map = game_map or read_map(data).map
    if cause := _other_territories(recording, game_map) or _other_borders(recording, game_map):
        message = f"the game was not played on this map: {cause}"
        raise refusal_of("wrong_map", [Fault("wrong_map", message)])
    return recording, game_map


def _read(data: bytes, findings: Findings) -> tuple[Recording, bool]:
    findings.limit(len(data), limits.FILE_BYTES, "bytes")
    try:
        recording, holds_map = _parse(read_text(data), findings)
    except EntryError as error:
        findings.stop(error.rule, str(error), error.place)
    if not FEWEST_SEATS <= recording.seats <= MOST_SEATS:
        message = f"Warlog seats {FEWEST_SEATS} to {MOST_SEATS} players, not {recording.seats}"
        findings.stop("seat_count", message)
    findings.limit(len(recording.turns), limits.TURNS, "turns")
    visits = len(recording.turns) * recording.seats * len(recording.first_board)
    findings.limit(visits, limits.BOARD_VISITS, "turns times seats times territories")
    return recording, holds_map


def _parse(text: str, findings: Findings) -> tuple[Recording, bool]:
    first = text.lstrip()[:1]
    if first == "<":
        return read_xml_export(text, findings), False
    if first == "{":
        root = parse_json(text, findings)
        return read_feed_export(root), root.has("map") and root["map"].has("territories")
    if not first:
        raise EntryError("unknown_format", "the file is empty")
    opening = quoted(text.lstrip().partition("\n")[0])
    message = f"a Warzone export starts with < or {{ and has no text around it, unlike {opening}"
    raise EntryError("unknown_format", message, text.count("\n", 0, text.index(first)) + 1)


def _other_territories(recording: Recording, game_map: Map) -> str | None:
    on_map, on_board = {land.id for land in game_map.territories}, recording.first_board.keys()
    if missing := on_board - on_map:
        return f"the map has no territory {min(missing)}"
    if unused := on_map - on_board:
        return f"the game's first board has no territory {min(unused)}"
    return None


def _other_borders(recording: Recording, game_map: Map) -> str | None:
    borders = {(land.id, other) for land in game_map.territories for other in land.neighbours}
    routes = {
        (ran.order.source, ran.order.target)
        for turn in recording.turns
        for ran in turn.ran()
        if isinstance(ran.order, Move)
    }
    if len(strange := routes - borders) <= _FEW_ROUTES:
        return None
    source, target = min(strange)
    return (
        f"{len(strange)} of the borders that it crosses are missing, such as {source} to {target}"
    )
