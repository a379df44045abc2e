"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

LONGEST_NAME = 60
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Remark = Annotated[str, Meta(max_length=2000)]

_MOST_COMPARED = 600


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Without case, accents, spacing or punctuation."""
    bare = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", bare)


def named(typed: str, names: Iterable[str]) -> str | None:
    wanted = folded(typed)
    return next((name for name in names if folded(name) == wanted), None)


def unknown(noun: str, typed: str, names: Iterable[str]) -> str:
    """The message for a name that matches nothing, with the nearest that exists."""
    known = {folded(name): name for name in list(names)[:_MOST_COMPARED]}
    typed = typed[:LONGEST_NAME]
    message = f'There is no {noun} "{typed}".'
    if close := get_close_matches(folded(typed), known, n=1):
        return f'{message} Did you mean "{known[close[0]]}"?'
    return f"{message} There is: {', '.join(known.values())}." if 0 < len(known) <= 12 else message
