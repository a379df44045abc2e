"""A script's settings and game data, as the JSON objects that the engine stores."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Seat
from warlog_games.conquest.lua.names import Names
from warlog_lua.values import as_object

CARDS = "[cards]"
"""Among the settings: the custom cards that the form added."""
BOARDS = "[boards]"
OTHERS = "[others]"
"""Both are in the private store: past standings, and `PlayerGameData` that is no player's."""

_VALUE = "[value]"


def scripts_own(store: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in store.items() if key not in (CARDS, BOARDS, OTHERS)}


def player_entry(store: Mapping[str, Any]) -> Any:
    return store.get(_VALUE, store)


def split_by_seat(table: Any, names: Names) -> tuple[dict[Seat, dict[str, Any]], dict[str, Any]]:
    """The engine keeps only objects, and no empty one, so anything else is wrapped."""
    entries = as_object(table)
    by_key = {f"[{player}]": seat for player, seat in names.seats_by_id.items()}
    seats = {
        by_key[key]: entry if entry and isinstance(entry, dict) else {_VALUE: entry}
        for key, entry in entries.items()
        if key in by_key
    }
    return seats, {key: entry for key, entry in entries.items() if key not in by_key}
