"""Making a file's words safe to store and to show."""

import re
import unicodedata

# Controls, direction overrides, lone surrogates and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_QUOTED_CHARACTERS = 40


def plain(text: str) -> str:
    """One line with single spaces. Markup is not special: whoever shows it escapes it."""
    printable = _UNPRINTABLE.sub("", uncoloured(text))
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def uncoloured(text: str) -> str:
    """Without the colour codes of text that was captured from a terminal."""
    return _TERMINAL_COLOUR.sub("", text)


def quoted(text: str) -> str:
    """A short excerpt for a message."""
    more = "..." if len(text) > _QUOTED_CHARACTERS else ""
    return f'"{plain(text[:_QUOTED_CHARACTERS])}{more}"'
