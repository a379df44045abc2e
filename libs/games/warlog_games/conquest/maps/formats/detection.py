"""Telling the formats apart by what a file holds."""

import zlib
from itertools import islice

from warlog_events.text import read_text
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats.ai_challenge import (
    read_challenge_json,
    read_challenge_setup,
)
from warlog_games.conquest.maps.formats.conquest import read_conquest
from warlog_games.conquest.maps.formats.domination import read_domination
from warlog_games.conquest.maps.formats.json_node import Node, parse_json
from warlog_games.conquest.maps.formats.lines import content_lines, sections_of
from warlog_games.conquest.maps.formats.stored_json import read_stored_json
from warlog_games.conquest.maps.formats.warzone_json import read_warzone_json
from warlog_games.conquest.maps.formats.warzone_svg import Shape, read_shapes, read_warzone_svg
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.maps.plain_text import quoted

_GZIP_MARK = b"\x1f\x8b"
_NOT_A_MAP = (
    "this is not a map in a known format: "
    "Warzone JSON or SVG, Domination, Conquest, AI Challenge or Warlog JSON"
)


def draft_of(data: bytes, findings: Findings) -> Draft:
    text = _text_of(data, findings)
    first = text.lstrip()[:1]
    try:
        if first == "<":
            return read_warzone_svg(text, findings)
        if first == "{":
            return _json_draft(parse_json(text, findings), findings)
        return _plain_draft(text, findings)
    except EntryError as error:
        findings.stop(error.rule, str(error), error.place)


def shapes_of(drawing: bytes, findings: Findings) -> dict[TerritoryId, Shape]:
    text = _text_of(drawing, findings)
    if not text.lstrip().startswith("<"):
        findings.stop("unknown_format", "a drawing must be an SVG file, plain or gzipped")
    return read_shapes(text, findings)


def _text_of(data: bytes, findings: Findings) -> str:
    findings.limit(len(data), limits.FILE_BYTES, "bytes")
    text = read_text(_unzipped(data, findings) if data.startswith(_GZIP_MARK) else data)
    if not text or text.isspace():
        findings.stop("unknown_format", "the file is empty")
    return text


def _unzipped(data: bytes, findings: Findings) -> bytes:
    unzipper = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        unzipped = unzipper.decompress(data, limits.UNZIPPED_BYTES + 1)
    except zlib.error:
        findings.stop("bad_gzip", "the gzip data is damaged")
    findings.limit(len(unzipped), limits.UNZIPPED_BYTES, "bytes once unzipped")
    if not unzipper.eof:
        findings.stop("bad_gzip", "the gzip data is cut short")
    if unzipper.unused_data.strip(b"\0\r\n"):
        findings.stop("bad_gzip", "more data follows the gzipped file")
    return unzipped


def _json_draft(root: Node, findings: Findings) -> Draft:
    if root.has("Regions"):
        return read_challenge_json(root, findings)
    found = root.get("map") or root
    if found.has("territories"):
        firsts = islice(found["territories"].items(), 10)
        is_stored = any(territory.has("neighbours") for territory in firsts)
        return (read_stored_json if is_stored else read_warzone_json)(found, findings)
    if found is not root:
        raise EntryError("no_map", '"map" holds no territories', found.path)
    if root.has("error"):
        message = f"this is an error from Warzone, not a map: {quoted(root.text_of('error'))}"
        raise EntryError("no_map", message, root["error"].path)
    raise EntryError("unknown_format", _NOT_A_MAP)


def _plain_draft(text: str, findings: Findings) -> Draft:
    lines = content_lines(text, findings)
    sections = sections_of(lines)
    if "countries" in sections:
        return read_domination(sections, findings)
    if "territories" in sections:
        return read_conquest(sections, findings)
    if any(line.text[:9].lower() == "setup_map" for line in lines):
        return read_challenge_setup(lines, findings)
    if "continents" in sections:
        raise EntryError("malformed", "the map has no [countries] or [Territories] section")
    if start := next((line for line in lines[1:20] if line.text[0] in "{<"), None):
        message = f"JSON or SVG seems to start on line {start.number}: remove the text around it"
        raise EntryError("unknown_format", message, lines[0].number)
    raise EntryError("unknown_format", _NOT_A_MAP)
