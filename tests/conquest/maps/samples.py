"""One small map in every format: a triangle of Åsby, Brook End and Côte, with Dune behind Côte."""

import json

import pytest

from warlog_engine import RefusalError
from warlog_games.conquest.maps.reading import read_map

BORDERS = {1: (2, 3), 2: (1, 3), 3: (1, 2, 4), 4: (3,)}

WARZONE = """{"map": {"id": "7", "name": "Little Vale",
"territories": [
  {"id": "1", "name": "Åsby", "connectedTo": [2, 3]},
  {"id": "2", "name": "Brook End", "connectedTo": [1, 3]},
  {"id": "3", "name": "Côte", "connectedTo": [1, 2, 4]},
  {"id": "4", "name": "Dune",
   "connectedTo": [3]}],
"bonuses": [
  {"id": "1", "name": "High Land", "value": "3", "territoryIDs": [1, 2]},
  {"id": "2", "name": "Shore", "value": "-1", "territoryIDs": [3, 4]}],
"distributionModes": [{"id": 1, "name": "Ends", "type": "normal"}]}}
"""

DOMINATION = """; a comment
name Little Vale
[files]
pic vale_pic.png
[continents]
High_Land 3 yellow
Shore -1 #0000ff
[countries]
1 Åsby 1 40 40
2 Brook_End 1 140 40
3 Côte 2 90 120
4 Dune 2 90 200
[borders]
1 2 3
2 1 3
3 1 2 4
4 3
"""

CONQUEST = """[Map]
image=Little Vale.bmp
[Continents]
High Land=3
Shore=-1
[Territories]
Åsby,40,40,High Land,Brook End,Côte
Brook End,140,40,High Land,Åsby,Côte
Côte,90,120,Shore,Åsby,Brook End,Dune
Dune,90,200,Shore,Côte
"""

CHALLENGE_JSON = """{"Regions": [
  {"id": 1, "superRegion": 1, "neighbors": [2, 3]},
  {"id": 2, "superRegion": 1, "neighbors": [3]},
  {"id": 3, "superRegion": 2, "neighbors": [4]},
  {"id": 4, "superRegion": 2, "neighbors": []}],
"SuperRegions": [{"id": 1, "bonus": 3}, {"id": 2, "bonus": -1}]}
"""

CHALLENGE_SETUP = """setup_map super_regions 1 3 2 -1
setup_map regions 1 1 2 1 3 2 4 2
setup_map neighbors 1 2,3 2 3 3 4
"""

STORED = """{"name": "Little Vale", "width": 230, "height": 260,
"territories": [
  {"id": 1, "name": "Åsby", "neighbours": [2, 3], "x": 40, "y": 40, "outline": "M0 0L90 0L0 90Z"},
  {"id": 2, "name": "Brook End", "neighbours": [1, 3], "x": 140, "y": 40},
  {"id": 3, "name": "Côte", "neighbours": [1, 2, 4], "x": 90, "y": 120},
  {"id": 4, "name": "Dune", "neighbours": [3], "x": 90, "y": 200}],
"bonuses": [
  {"id": 1, "name": "High Land", "value": 3, "territories": [1, 2]},
  {"id": 2, "name": "Shore", "value": -1, "territories": [3, 4]}],
"distributions": [{"id": 1, "name": "Ends", "territories": [1, 4]}]}
"""

SVG = """<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300">
  <path id="Territory_1" d="m 10,10 h 100 v 100 h -100 z"/>
  <g transform="translate(100)"><path id="Territory_2" d="M10 10H110V110H10Z"/></g>
  <polygon id="Territory_3" points="10,110 210,110 210,160 10,160"/>
  <rect id="Territory_4" x="60" y="200" width="100" height="50"/>
  <rect id="BonusLink_Côte" width="5" height="5"/>
</svg>
"""

PLAYABLE = {
    "warzone-json": WARZONE,
    "domination": DOMINATION,
    "conquest": CONQUEST,
    "ai-challenge-json": CHALLENGE_JSON,
    "ai-challenge-setup": CHALLENGE_SETUP,
    "warlog-json": STORED,
}
EVERY_KIND = PLAYABLE | {"warzone-svg": SVG}

SAVED_OTHERWISE = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.encode("latin-1", "xmlcharrefreplace"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", " \n\n\t")).encode(),
}


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, drawing=None):
    return read_map(_bytes(content), _bytes(drawing))


def faults_of(content, drawing=None):
    with pytest.raises(RefusalError) as refusal:
        read(content, drawing)
    assert refusal.value.code == "invalid_map"
    return refusal.value.faults


def rules_and_lines(faults):
    return [(fault.rule, fault.line) for fault in faults]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def warzone_json(borders, **fields):
    """A map with these borders, one territory to a line from line 2."""
    rows = [json.dumps({"id": each, "connectedTo": list(near)}) for each, near in borders.items()]
    more = "".join(f', "{key}": {json.dumps(value)}' for key, value in fields.items())
    return '{"territories": [\n' + ",\n".join(rows) + "]" + more + "}"


def ring(size):
    return {each: ((each - 1) % size, (each + 1) % size) for each in range(size)}


def is_framed(game_map):
    return all(
        0 <= each.x <= game_map.width and 0 <= each.y <= game_map.height
        for each in game_map.territories
    )
