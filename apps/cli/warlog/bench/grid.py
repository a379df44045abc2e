"""The game that is measured: two seats on a grid, under fog, with luck."""

import math
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from warlog_events.record import encode

_TERRITORIES = 131
_WIDTH = 12
_HELD = 40
_DEPLOYS = 5
_MOVES = 15
_START_ARMIES = 4
_ARMIES_PER_DEPLOY = 3
_SAFE_ROWS = 2
"""Nobody attacks the other's back rows, so no game ends, and each seat keeps its orders."""

Board = dict[int, tuple[int | None, int | None]]
"""Each territory's owner and armies, as one seat sees them."""


@dataclass(frozen=True)
class Grid:
    scale: int = 1
    """Multiplies the territories and the orders."""

    @cached_property
    def width(self) -> int:
        return round(_WIDTH * math.sqrt(self.scale))

    @cached_property
    def neighbours(self) -> dict[int, list[int]]:
        size, width = _TERRITORIES * self.scale, self.width
        return {
            each + 1: [
                other + 1
                for other in (each - 1, each + 1, each - width, each + width)
                if 0 <= other < size and abs(other % width - each % width) <= 1
            ]
            for each in range(size)
        }

    def map_file(self) -> bytes:
        territories = [
            {"id": each, "name": f"Field {each}", "connectedTo": around}
            for each, around in self.neighbours.items()
        ]
        return encode({"name": "Grid", "territories": territories, "bonuses": []})

    def settings(self) -> dict[str, Any]:
        held = [
            {"id": each, "armies": _START_ARMIES, "slot": seat}
            for seat in (1, 2)
            for each in self._from_back_of(seat)[: _HELD * self.scale]
        ]
        return {
            "scenario": {"territories": held},
            "neutral_armies": _START_ARMIES,
            "base_income": _DEPLOYS * _ARMIES_PER_DEPLOY * self.scale,
            "luck_percent": 16,
            "move_order": "random",
        }

    def orders(self, board: Board, seat: int, chance: random.Random) -> list[dict[str, Any]]:
        """Deploys and moves along the front, as far as it has borders, and then behind it."""
        own = [each for each, (owner, _) in board.items() if owner == seat]
        front = [each for each in own if any(board[n][0] != seat for n in self.neighbours[each])]
        safe = set(self._from_back_of(3 - seat)[: _SAFE_ROWS * self.width])
        wanted = _MOVES * self.scale
        for sources in (front, own):
            borders = [(s, t) for s in sources for t in self.neighbours[s] if t not in safe]
            if len(borders) >= wanted:
                break
        deploys = [
            {"type": "deploy", "territory": each, "armies": _ARMIES_PER_DEPLOY}
            for each in chance.choices(front, k=_DEPLOYS * self.scale)
        ]
        moves = [
            {"type": "move", "source": s, "target": t, "armies": max(1, (board[s][1] or 0) - 1)}
            for s, t in chance.sample(borders, wanted)
        ]
        return deploys + moves

    def _from_back_of(self, seat: int) -> list[int]:
        return sorted(self.neighbours, reverse=seat == 2)
