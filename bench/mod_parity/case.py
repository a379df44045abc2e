"""What one comparison plays."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bench.mod_parity.table import Json, Table
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Map

WORLD = CONQUEST.built_in_maps()["world"]
PENTAGRAM = CONQUEST.built_in_maps()["pentagram"]
LUCK: Json = {"luck_percent": 75, "rounding": "weighted_random", "move_order": "random"}
TEAMS: Json = {"teams": [[1, 3], [2, 4]]}
COMMERCE: Json = {"commerce": {}}

Script = Callable[[Table], None]
Figures = Callable[[Table], tuple[Json, Json]]
"""What our mod and the original keep besides the board, in one form."""


@dataclass(frozen=True)
class Case:
    mod: str
    original: str
    """The name of its folder."""
    ours: Json = field(default_factory=dict)
    theirs: Json = field(default_factory=dict)
    game: Json = field(default_factory=dict)
    scripts: tuple[Script, ...] = ()
    figures: Figures | None = None
    changes_board: bool = True
    game_map: Map = WORLD
    seats: int = 4
    ais: tuple[int, ...] = ()
    """The seats that the bot takes over before round 1."""


def cards(*kinds: str) -> Json:
    """Plenty of each, and no need to discard any."""
    plenty = {"pieces": 2, "initial_pieces": 6, "minimum_per_turn": 1}
    return {"cards": dict.fromkeys(kinds, plenty), "pieces_per_turn": len(kinds), "hand_limit": 100}
