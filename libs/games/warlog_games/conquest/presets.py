"""Named settings, in the form that a host types."""

from collections.abc import Mapping
from typing import Any

from warlog_games.conquest.settings import CARD_KINDS

_FINE_MOVES = {"allow_percentages": True, "allow_attack_only": True, "allow_transfer_only": True}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "ladder-1v1": {
        **_FINE_MOVES,
        "manual_picks": True,
        "distribution": "random_warlords",
        "starts_per_seat": 3,
        "start_armies": 4,
        "unpicked_armies": 4,
        "wastelands": 4,
        "cards": {
            "reinforcement": {"minimum_per_turn": 1, "weight": 0},
            "order_priority": {"minimum_per_turn": 1, "weight": 0},
            "order_delay": {"minimum_per_turn": 1, "weight": 0},
            "blockade": {"minimum_per_turn": 1, "weight": 0, "initial_pieces": 8},
        },
        "pieces_per_turn": 4,
        "hand_limit": 5,
        "allow_vote_to_end": False,
    },
    "free-for-all": {
        "starts_per_seat": 3,
        "move_order": "random",
        "cards": {"reinforcement": {}},
        "ai_replaces_booted": True,
        "ai_replaces_surrendered": True,
        "ais_surrender_to_last_human": True,
    },
    "teams": {
        **_FINE_MOVES,
        "teams": 2,
        "starts_per_seat": 3,
        "cards": {"reinforcement": {"weight": 2}, "airlift": {}, "gift": {}},
        "hand_limit": 5,
        "ai_replaces_booted": True,
    },
    "commerce": {"commerce": {}, "starts_per_seat": 3},
    "diplomacy": {
        **_FINE_MOVES,
        "fog": "light",
        "starts_per_seat": 2,
        "cards": {kind: {} for kind in CARD_KINDS},
        "pieces_per_turn": 4,
        "hand_limit": 10,
        "hide_card_plays": False,
    },
}
