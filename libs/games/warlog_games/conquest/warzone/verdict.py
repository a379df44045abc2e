"""What a replay found: where it differs from Warzone, and what it could not compare."""

from warlog_engine import Record
from warlog_games.conquest.combat import Force
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.warzone import limits
from warlog_games.conquest.warzone.recording import Holding


class Mismatch(Record):
    turn: int | None
    """From 1, as players count. 0 is the set-up, and None the game as a whole."""
    what: str
    expected: str
    """What Warzone recorded."""
    actual: str


class Verdict:
    def __init__(self) -> None:
        self.mismatches: list[Mismatch] = []
        self._unchecked: dict[str, None] = {}

    @property
    def unchecked(self) -> list[str]:
        return list(self._unchecked)

    def compare(self, turn: int | None, what: str, expected: object, actual: object) -> None:
        if expected != actual:
            self.differ(turn, what, expected, actual)

    def differ(self, turn: int | None, what: str, expected: object, actual: object) -> None:
        if len(self.mismatches) < limits.MISMATCHES:
            self.mismatches.append(Mismatch(turn, what, _shown(expected), _shown(actual)))
        else:
            self.note(f"Only the first {limits.MISMATCHES} mismatches are listed.")

    def note(self, unchecked: str) -> None:
        self._unchecked[unchecked] = None


def _shown(value: object) -> str:
    match value:
        case Holding(owner, force):
            return f"{'neutral' if owner == NEUTRAL else f'seat {owner}'} with {_shown(force)}"
        case Force(armies, commander):
            return f"{armies} and the commander" if commander else str(armies)
        case bool():
            return "yes" if value else "no"
        case list() | tuple():
            return ", ".join(map(_shown, value)) or "none"
    return "none" if value is None else str(value)
