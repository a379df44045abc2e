"""Markdown in which users' text stays text, on a web page and in a chat channel."""

import re
from collections.abc import Iterable, Sequence

_INLINE_MARKUP = re.compile(r"[\\`*_~|\[\]<>&$#]|:(?=//)|(?<=www)\.|:(?=[\w+-]+:)")
_BLOCK_MARKUP = re.compile(r"^(\d*)([-+=.)])(?=[ \-=]|$)")


def escaped(text: str) -> str:
    """One line that shows as it was typed, links nowhere and notifies nobody."""
    line = _INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    # Chat services look for mentions after they have taken escapes off.
    return _BLOCK_MARKUP.sub(r"\1\\\2", line).replace("@", "@\u200b")


def bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {escaped(line)}" for line in lines]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    head, *body = ([escaped(str(cell)) for cell in row] for row in (header, *rows))
    return [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)]
