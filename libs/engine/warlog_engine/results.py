"""How a rated game ended, as the ratings need it."""

from typing import Literal

from warlog_engine.game import Game
from warlog_engine.game_type import REFEREE, Standing
from warlog_engine.rulebook import Rulebook
from warlog_events.record import Record, Seat


class Side(Record):
    accounts: tuple[str, ...]
    rank: int
    """Lower is better, and equal is a tie."""
    result: Literal["playing", "won", "lost", "drawn"]


class GameResult(Record):
    game: str
    place: int
    """Of the record that ended the game, which puts all results in one order."""
    sides: tuple[Side, ...]


def result_of(book: Rulebook, game: Game) -> GameResult | None:
    if not (game.finished and game.is_rated):
        return None
    holders = _first_holders(game)
    by_side: dict[str | Seat, list[Standing]] = {}
    for row in book.rules(game).standings(book.state(game), REFEREE):
        if row.seat in holders:
            by_side.setdefault(game.terms.teams.get(row.seat, row.seat), []).append(row)
    sides = []
    for rows in by_side.values():
        best = min(rows, key=_rank)
        sides.append(Side(tuple(holders[row.seat] for row in rows), _rank(best), best.result))
    return GameResult(game.id, game.openings[-1], tuple(sides)) if len(sides) > 1 else None


def _first_holders(game: Game) -> dict[Seat, str]:
    """Handing a lost position over must not hand the loss over too."""
    holders: dict[Seat, str] = {}
    for accounts in (
        *(game.rosters[turn].accounts for turn in sorted(game.rosters)),
        game.accounts,
    ):
        for seat, account in sorted(accounts.items()):
            if seat not in holders and account not in holders.values():
                holders[seat] = account
    return holders


def _rank(row: Standing) -> int:
    """Winners tie with each other, and so do those who drew, whatever their figures."""
    return {"won": 0, "drawn": 1}.get(row.result, 1 + row.rank)
