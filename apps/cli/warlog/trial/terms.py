"""Game settings in which a Lua mod has all that it needs, judged by what its source mentions."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from warlog_engine.scripting import Package
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.lua.package import mentions, read_package
from warlog_games.conquest.lua.stores import CARDS
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.read_settings import laid_over
from warlog_games.conquest.settings import CARD_KINDS

_ONE_CARD_EACH = {"pieces": 4, "initial_pieces": 4}
_SCENARIO_STRIDE = 3
_COMMENT = re.compile(rb"--.*")
_EMPTY_FUNCTION = re.compile(rb"function \w+\([^)]*\)\s*end")
_ALWAYS: dict[str, Any] = {
    "base_income": 12,
    "wastelands": 2,
    "hand_limit": 1_000,
    "pieces_per_turn": 3,
}
_NEEDS: dict[str, tuple[tuple[str, ...], dict[str, Any]]] = {
    "commerce": (("Commerce", "Resource", "StructureType.City"), {"commerce": {}}),
    "local deployments": (("LocalDeployments = true",), {"local_deployments": True}),
    "cards": (("Card",), {"cards": dict.fromkeys(CARD_KINDS, _ONE_CARD_EACH)}),
    "manual picks": ((), {"manual_picks": True}),
    "commanders": ((), {"commanders": True}),
    "teams": ((), {"teams": [[1, 3]]}),
    "a scenario": ((), {}),
    "multi-attack": ((), {"multi_attack": True}),
}


def candidates(
    package: Package, game_map: Map, seats: int, asked: Mapping[str, Any]
) -> Iterator[tuple[list[str], dict[str, Any]]]:
    """What is switched on, and the settings. The likeliest come first, for the mod may refuse."""
    likely = {
        need for need, (words, _) in _NEEDS.items() if any(mentions(package, w) for w in words)
    }
    if _acts_before_picks(package):
        likely.add("manual picks")
    if "local deployments" in likely:
        likely.discard("commerce")
    for count in range(3):
        for flipped in combinations(_NEEDS, count):
            chosen = [need for need in _NEEDS if (need in likely) != (need in flipped)]
            settings = dict(_ALWAYS)
            for need in chosen:
                settings |= _NEEDS[need][1]
            if "a scenario" in chosen:
                settings["scenario"] = _scenario(game_map, seats)
            if seats > 2 or "teams" not in chosen:
                yield chosen, laid_over(settings, asked)


def _acts_before_picks(package: Package) -> bool:
    code = _COMMENT.sub(b"", package.files.get("Server_StartDistribution.lua", b""))
    return bool(_EMPTY_FUNCTION.sub(b"", code).strip())


def _scenario(game_map: Map, seats: int) -> dict[str, Any]:
    starts = enumerate(game_map.territories[::_SCENARIO_STRIDE])
    listed = [{"id": land.id, "armies": 5, "slot": at % seats + 1} for at, land in starts]
    return {"territories": listed}


def map_for(package: Package) -> Map:
    """The default one, unless the mod's description quotes the name of another."""
    maps, description = CONQUEST.built_in_maps(), read_package(package.files).description.lower()
    return maps[next((name for name in maps if f'"{name}"' in description), next(iter(maps)))]


def with_cards_in_hand(settings: dict[str, Any]) -> dict[str, Any]:
    cards = [
        card | {"initial_pieces": max(card.get("initial_pieces", 0), 2 * card.get("pieces", 1))}
        for card in settings[CARDS]
    ]
    return settings | {CARDS: cards}
