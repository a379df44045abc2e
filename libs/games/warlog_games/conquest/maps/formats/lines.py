"""The lines and `[sections]` of the plain-text formats."""

import re
from collections import defaultdict
from typing import NamedTuple

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.plain_text import uncoloured

_HEADING = re.compile(r"\[([^\[\]]*+)\]\s*+(?:;.*)?")


class Line(NamedTuple):
    number: int
    text: str


Sections = defaultdict[str, list[Line]]
"""By name in lower case. What precedes the first heading is under the empty name."""


def content_lines(text: str, findings: Findings) -> list[Line]:
    """Without blank lines, comment lines and outer spaces."""
    findings.limit(text.count("\n"), limits.TEXT_LINES, "lines")
    lines = []
    for number, line in enumerate(map(str.strip, uncoloured(text).split("\n")), 1):
        findings.limit(len(line), limits.TEXT_LINE_CHARACTERS, "characters in a line", number)
        if line and not line.startswith(";"):
            lines.append(Line(number, line))
    return lines


def require_sections(sections: Sections, *names: str) -> None:
    """Otherwise a misspelt heading is reported as a fault of each entry that refers to it."""
    for name in names:
        if not sections[name.lower()]:
            raise EntryError("malformed", f"the [{name}] section is missing or empty")


def sections_of(lines: list[Line]) -> Sections:
    sections: Sections = defaultdict(list)
    current = sections[""]
    for line in lines:
        if heading := _HEADING.fullmatch(line.text):
            current = sections[heading[1].strip().lower()]
        else:
            current.append(line)
    return sections
