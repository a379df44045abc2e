"""Each game type's ratings: a fold of its rated games' results, in the order of the log."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

from warlog_engine.results import GameResult
from warlog_engine.told_lobby import Rating
from warlog_streams.game_lists import GameLists
from warlog_streams.store import Store

_MODEL = PlackettLuce()
_SIGMAS = 3


@dataclass
class _Record:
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


class Ladder:
    """Comes to the same ratings however the results arrive, and however often."""

    def __init__(self, game_type: str) -> None:
        self.ranking: list[Rating] = []
        self.by_account: dict[str, Rating] = {}
        self._game_type = game_type
        self._results: dict[str, GameResult] = {}
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def add(self, results: Sequence[GameResult]) -> None:
        new = {result.game: result for result in results if result.game not in self._results}
        self._results |= new
        # Games that share no player give the same ratings in either order.
        if any(map(self._comes_late, new.values())):
            self._records.clear()
            new = self._results
        for result in sorted(new.values(), key=lambda each: each.place):
            self._rate(result)
        self._rank()

    def _comes_late(self, result: GameResult) -> bool:
        accounts = (account for side in result.sides for account in side.accounts)
        return any(self._records[account].place > result.place for account in accounts)

    def _rate(self, result: GameResult) -> None:
        sides = [[self._records[account] for account in side.accounts] for side in result.sides]
        before = [[_MODEL.rating(each.mu, each.sigma) for each in side] for side in sides]
        after = _MODEL.rate(before, ranks=[side.rank for side in result.sides])
        for side, records, ratings in zip(result.sides, sides, after, strict=True):
            for record, rating in zip(records, ratings, strict=True):
                record.mu, record.sigma, record.place = rating.mu, rating.sigma, result.place
                record.games += 1
                record.wins += side.result == "won"
                record.draws += side.result == "drawn"

    def _rank(self) -> None:
        ranks: dict[float, int] = {}
        ranking = []
        best_first = sorted(self._records.items(), key=lambda each: (-each[1].rating, each[0]))
        for position, (account, each) in enumerate(best_first, start=1):
            rank = ranks.setdefault(each.rating, position)
            figures = (each.rating, each.mu, each.sigma, each.games, each.wins, each.draws)
            ranking.append(Rating(account, self._game_type, rank, *figures))
        self.ranking, self.by_account = ranking, {each.account: each for each in ranking}


class Ratings:
    """Reads a game type's results when first asked, and from then on only the new ones."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lists = GameLists(store.connection)
        self._ladders: dict[str, tuple[str, int, Ladder]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def ladder(self, game_type: str) -> Ladder:
        async with self._one_at_a_time:
            epoch = (await self._store.projections.epoch()).name
            known_epoch, place, ladder = self._ladders.get(game_type, ("", 0, None))
            if ladder is None or known_epoch != epoch:
                place, ladder = 0, Ladder(game_type)
            if found := [each async for each in self._lists.results(game_type, after=place)]:
                # A request that is cancelled leaves its thread running, and the ladder half done.
                self._ladders.pop(game_type, None)
                await asyncio.to_thread(ladder.add, [result for _, result in found])
                place = found[-1][0]
            self._ladders[game_type] = epoch, place, ladder
            return ladder
