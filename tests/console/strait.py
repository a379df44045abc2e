"""A conquest map of two territories, on which a game is soon over."""

import json


def strait(west="West", east="East"):
    territories = [
        {"id": 1, "name": west, "connectedTo": [2], "coords": "20,40"},
        {"id": 2, "name": east, "connectedTo": [1], "coords": "220,40"},
    ]
    bonuses = [{"id": 1, "name": west, "value": 0, "territoryIDs": [1, 2]}]
    return json.dumps({"name": east, "territories": territories, "bonuses": bonuses}).encode()


def game_on_strait(host, *players, names=(), settings=None, **terms):
    stored = host.http.post("/game-types/conquest/maps", content=strait(*names)).json()
    board = [{"id": 1, "armies": 20, "slot": 1}, {"id": 2, "armies": 2, "slot": 2}]
    settings = {"scenario": {"territories": board}, **(settings or {})}
    return host.host("conquest", *players, map=stored["map"], settings=settings, **terms)
