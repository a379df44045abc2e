"""Reading a guide from TOML or JSON, with the line of each fault."""

import json
import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec.structs import replace

from warlog_engine import Fault, MapReading, RefusalError, refusal_of
from warlog_events.text import read_text
from warlog_games.campaign.guide.linking import Linker
from warlog_games.campaign.guide.model import Guide
from warlog_games.campaign.typed_records import Place, TypingError, problem, read_record

LARGEST_GUIDE_BYTES = 1_000_000

_CODE = "invalid_map"
_PLAIN_SPACES = str.maketrans("\u00a0\u202f", "  ", "\u200b")
_NAMES_CLANS = re.compile(r"""(?im)^[ \t\[]{0,40}["']?clans["']?[ \t]{0,9}[].=]|"clans"\s{0,9}:""")


def is_a_guide(data: bytes) -> bool:
    return _NAMES_CLANS.search(read_text(data[:LARGEST_GUIDE_BYTES])) is not None


def read_guide(data: bytes) -> MapReading[Guide]:
    if not is_a_guide(data):
        raise _refusal("unknown_format", "This is not a War Guide: TOML or JSON that has clans.")
    if len(data) > LARGEST_GUIDE_BYTES:
        raise _refusal("too_large", f"A guide has at most {LARGEST_GUIDE_BYTES:,} bytes.")
    text = unicodedata.normalize("NFC", read_text(data)).translate(_PLAIN_SPACES)
    try:
        guide = Linker(read_record(Guide, _parsed(text))).linked()
    except TypingError as error:
        faults = [replace(fault, line=_line_of(place, text)) for place, fault in error.problems]
        raise refusal_of(_CODE, faults) from None
    counts = {
        "sides": len(guide.sides),
        "clans": len(guide.clans),
        "areas": len(guide.areas),
        "ports": sum(area.port for area in guide.areas.values()),
        "seas": len(guide.seas),
    }
    return MapReading(guide, "guide", counts, _warnings(guide, text))


@cache
def sample_guide() -> Guide:
    text = files(__package__).joinpath("sample.toml").read_text(encoding="utf-8")
    return read_guide(text.encode()).map


def _refusal(rule: str, message: str, line: int | None = None) -> RefusalError:
    return refusal_of(_CODE, [Fault(rule, message, line=line)])


def _parsed(text: str) -> Any:
    try:
        if text.lstrip().startswith("{"):
            return json.loads(text, object_pairs_hook=_without_repeats)
        return tomllib.loads(text)
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", error.msg, error.lineno, text) from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.count("\n") + 1
        raise _syntax_error("TOML", str(error).partition(" (at ")[0], line, text) from None
    except (RecursionError, ValueError):
        raise _refusal("malformed", "A value is too long or nested too deeply.") from None


def _syntax_error(language: str, cause: str, line: int, text: str) -> RefusalError:
    written = text.split("\n")[line - 1]
    hint = " Use straight quotes." if set(written) & set("\u201c\u201d\u2018\u2019") else ""
    if written.startswith("```"):
        hint = " Remove the Markdown fence around it."
    return _refusal("malformed", f"This is not valid {language}: {cause}.{hint}", line)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise _refusal("same_name", f'"{key[:60]}" is given twice in one object.')
        found[key] = value
    return found


def _line_of(place: Place, text: str) -> int | None:
    """Neither parser keeps positions, so this walks from key to key through the text."""
    at = None
    for key in (part for part in place if isinstance(part, str)):
        token = rf"""["']?{re.escape(key)}["']?[ \t]*"""
        as_key = rf"(?:^|(?<=[\s{{,.\[])){token}[=:.]|(?<=\.){token}\]|^\[{token}\]"
        exact, loose = re.compile(as_key, re.M), re.compile(as_key, re.M | re.I)
        if found := exact.search(text, at or 0) or loose.search(text, at or 0):
            at = found.start()
    return None if at is None else text.count("\n", 0, at) + 1


def _warnings(guide: Guide, text: str) -> list[Fault]:
    borders = {name: area.borders for name, area in guide.areas.items()}
    borders |= {name: sea.borders for name, sea in guide.seas.items()}
    first = next(iter(guide.areas))
    reached, edge = {first}, [first]
    while edge:
        found = [other for other in borders[edge.pop()] if other not in reached]
        reached.update(found)
        edge += found
    problems = [
        problem(("areas", name), "cut_off", f"No route leads here from {first}.")
        for name in guide.areas
        if name not in reached
    ] + [
        problem(("areas", name, "leanings"), "unused", "Only a neutral area has leanings.")
        for name, area in guide.areas.items()
        if area.holder and area.leanings
    ]
    return [replace(fault, line=_line_of(place, text)) for place, fault in problems[:20]]
