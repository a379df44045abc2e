"""One game type's ratings: a fold of its rated games' results, in the order of the log."""

from collections.abc import Iterable, Sequence

from openskill.models import PlackettLuce

from warlog_engine.results import GameResult
from warlog_engine.told_lobby import Rating
from warlog_events.record import Record

RECENT_RESULTS = 1000
"""Results arrive a little out of order. So many are kept, to be folded again after a late one."""

_MODEL = PlackettLuce()
_SIGMAS = 3


class Score(Record, array_like=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0
    draws: int = 0
    place: int = 0
    """Of the account's last result."""

    @property
    def rating(self) -> float:
        return self.mu - _SIGMAS * self.sigma


class Tally(Record):
    settled: dict[str, Score] = {}
    """By account, before the recent results."""
    recent: tuple[GameResult, ...] = ()


class TooLateError(Exception):
    """A result belongs among the settled ones, so all must be folded anew."""


_Scores = dict[str, Score]
_NEWCOMER = Score()
_BLANK = Tally()


class Ladder:
    """Comes to the same ratings however the results arrive, and however often."""

    def __init__(self, game_type: str, tally: Tally = _BLANK) -> None:
        self.ranking: list[Rating] = []
        self.by_account: dict[str, Rating] = {}
        self.tally = tally
        self._game_type = game_type
        self._scores = _after(tally.settled, tally.recent)
        self._rank()

    def add(self, results: Sequence[GameResult]) -> None:
        known = {result.game for result in self.tally.recent}
        new = _in_order({each.game: each for each in results if each.game not in known}.values())
        if _any_comes_late(new, self.tally.settled):
            raise TooLateError
        pending = _in_order([*self.tally.recent, *new])
        settling, recent = pending[:-RECENT_RESULTS], pending[-RECENT_RESULTS:]
        settled = _after(self.tally.settled, settling)
        if len(new) > len(recent) or _any_comes_late(new, self._scores):
            self._scores = _after(settled, recent)
        else:
            self._scores = _after(self._scores, new)
        self.tally = Tally(settled, tuple(recent))
        self._rank()

    def _rank(self) -> None:
        ranks: dict[float, int] = {}
        ranking = []
        best_first = sorted(self._scores.items(), key=lambda each: (-each[1].rating, each[0]))
        for position, (account, each) in enumerate(best_first, start=1):
            rank = ranks.setdefault(each.rating, position)
            figures = (each.rating, each.mu, each.sigma, each.games, each.wins, each.draws)
            ranking.append(Rating(account, self._game_type, rank, *figures))
        self.ranking, self.by_account = ranking, {each.account: each for each in ranking}


def _in_order(results: Iterable[GameResult]) -> list[GameResult]:
    return sorted(results, key=lambda result: result.place)


def _any_comes_late(results: Sequence[GameResult], scores: _Scores) -> bool:
    """Games that share no player give the same ratings in either order."""
    return any(
        scores.get(account, _NEWCOMER).place >= result.place
        for result in results
        for side in result.sides
        for account in side.accounts
    )


def _after(earlier: _Scores, results: Sequence[GameResult]) -> _Scores:
    scores = dict(earlier)
    for result in results:
        sides = [[scores.get(each, _NEWCOMER) for each in side.accounts] for side in result.sides]
        before = [[_MODEL.rating(each.mu, each.sigma) for each in side] for side in sides]
        after = _MODEL.rate(before, ranks=[side.rank for side in result.sides])
        for side, olds, ratings in zip(result.sides, sides, after, strict=True):
            for account, old, rating in zip(side.accounts, olds, ratings, strict=True):
                wins, draws = (
                    old.wins + (side.result == "won"),
                    old.draws + (side.result == "drawn"),
                )
                scores[account] = Score(
                    rating.mu, rating.sigma, old.games + 1, wins, draws, result.place
                )
    return scores
