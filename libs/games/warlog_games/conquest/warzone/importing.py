"""Adjudicating a game that Warzone exported once more, and comparing the two results."""

from dataclasses import dataclass
from typing import Any

from warlog_engine import Fault, RefusalError, Seat, refusal_of
from warlog_games.conquest.maps.model import Map, TerritoryId
from warlog_games.conquest.orders import Order
from warlog_games.conquest.state import Owner
from warlog_games.conquest.warzone.reading import read_export
from warlog_games.conquest.warzone.replay import Replay
from warlog_games.conquest.warzone.verdict import Mismatch

__all__ = ["Imported", "Mismatch", "RecordedGame", "import_game", "read_game"]


@dataclass(frozen=True)
class Imported:
    turns: int
    mismatches: list[Mismatch]
    unchecked: list[str]
    """What was taken on trust or could not be compared, in sentences."""
    log: bytes | None
    """The game as a Warlog export. None if our rules could not follow it to its end."""


@dataclass(frozen=True)
class RecordedGame:
    """All that it takes to play an exported game again on any Warlog server."""

    seats: int
    settings: dict[str, Any]
    turns: list[dict[Seat, list[Order]]]
    final_board: dict[TerritoryId, tuple[Owner, int]]
    """As Warzone recorded it: each territory's owner and armies."""


def import_game(data: bytes, game_map: Map | None = None) -> Imported:
    """Read the XML or the GameFeed JSON, or raise `RefusalError`. A given map beats the file's."""
    recording, game_map = read_export(data, game_map)
    replay = Replay(recording, game_map)
    log = replay.game.export() if replay.run() else None
    return Imported(len(recording.turns), replay.verdict.mismatches, replay.verdict.unchecked, log)


def read_game(data: bytes, game_map: Map | None = None) -> RecordedGame:
    """Also refuses a game that its orders alone do not reproduce."""
    recording, game_map = read_export(data, game_map)
    replay = Replay(recording, game_map)
    board = recording.turns[-1].board if recording.turns else recording.first_board
    if replay.stage.draws:
        raise _not_replayable("Warzone's own chance had a part in it")
    if replay.departures.before or replay.departures.after:
        raise _not_replayable("a player surrendered or was booted on the way")
    if board is None:
        raise _not_replayable("the file lacks the final board")
    if not replay.run():
        raise _not_replayable("Warlog's rules refuse some of them")
    final_board = {land: (owner, force.armies) for land, (owner, force) in board.items()}
    return RecordedGame(recording.seats, replay.stage.typed, replay.given, final_board)


def _not_replayable(cause: str) -> RefusalError:
    message = f"the game cannot be played again from its orders alone: {cause}"
    return refusal_of("not_replayable", [Fault("not_replayable", message)])
