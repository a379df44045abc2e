"""Reading a user's map file."""

import json

from warlog_engine import Fault, MapReading, refusal_of
from warlog_events.text import read_text
from warlog_games.conquest.maps.model import Bonus, Map, Territory


def read_map(data: bytes, drawing: bytes | None = None) -> MapReading[Map]:
    try:
        found = json.loads(read_text(data))["map"]
        territories = [
            Territory(int(each["id"]), each["name"], tuple(sorted(each["connectedTo"])))
            for each in found["territories"]
        ]
        bonuses = [
            Bonus(int(b["id"]), b["name"], int(b["value"]), tuple(sorted(b["territoryIDs"])))
            for b in found["bonuses"]
        ]
    except (ValueError, LookupError, TypeError):
        raise refusal_of("invalid_map", [Fault("unknown_format", "this is not a map")]) from None
    game_map = Map(
        found["name"],
        tuple(sorted(territories, key=lambda each: each.id)),
        tuple(sorted(bonuses, key=lambda each: each.id)),
    )
    counts = {"territories": len(territories), "bonuses": len(bonuses)}
    return MapReading(game_map, "warzone-json", counts)
