"""Building addresses and bodies, in which a caller's text stays text."""

from typing import Any
from urllib.parse import quote, urlencode


def game_path(game: str, *parts: str | int) -> str:
    return joined("games", game, *parts)


def type_path(game_type: str, *parts: str) -> str:
    return joined("game-types", game_type, *parts)


def joined(*parts: str | int) -> str:
    return "".join(f"/{quote(str(part), safe='')}" for part in parts)


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def query_string(**fields: str | int | None) -> str:
    return f"?{urlencode(named)}" if (named := given(**fields)) else ""
