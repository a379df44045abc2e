"""Matching names as people type them."""

import difflib
import unicodedata
from collections.abc import Iterable
from itertools import islice

_MOST_COMPARED = 500


def folded(name: str) -> str:
    """The same for spellings that differ in case, accents, spacing or the kind of apostrophe."""
    spaced = name.replace("_", " ").replace("\u2019", "'")
    if spaced.isascii():
        return " ".join(spaced.lower().split())
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return " ".join("".join(each for each in letters if not "\u0300" <= each <= "\u036f").split())


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    spellings = {folded(each): each for each in islice(known, _MOST_COMPARED)}
    close = difflib.get_close_matches(folded(name), spellings, n=1)
    hint = f' Did you mean "{spellings[close[0]]}"?' if close else ""
    return f'There is no {kind} called "{name}".{hint}'
