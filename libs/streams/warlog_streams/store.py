"""Games as a service reads them: from its cache, else a snapshot, then the log's tail."""

from bisect import bisect_right

from cachetools import LRUCache

from warlog_engine.catalog import Catalog
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game, rewound
from warlog_engine.offices import viewer_of
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import TurnReport
from warlog_events.inputs import Terms
from warlog_events.outcomes import Outcome
from warlog_events.refusal import RefusalError
from warlog_streams.connection import Connection
from warlog_streams.follow_ups import Timers
from warlog_streams.game_log import GameLog, StoredOutcome
from warlog_streams.projections import Projections
from warlog_streams.replica import Replica

_CACHED_MAP_BYTES = 64 * 1024 * 1024


class Store:
    def __init__(self, connection: Connection, catalog: Catalog) -> None:
        self.connection = connection
        self.catalog = catalog
        self.log = GameLog(connection)
        self.projections = Projections(connection)
        self.timers = Timers(connection)
        self._replicas: LRUCache[str, Replica] = LRUCache(connection.settings.cached_games)
        self._books: LRUCache[tuple[str, int, str], Rulebook] = LRUCache(
            _CACHED_MAP_BYTES, getsizeof=lambda book: min(len(book.stored_map), _CACHED_MAP_BYTES)
        )

    def cached(self, game_id: str) -> Replica | None:
        return self._replicas.get(game_id)

    def remember(self, replica: Replica) -> None:
        known = self._replicas.get(replica.game_id)
        if replica.count > (known.count if known else 0):
            self._replicas[replica.game_id] = replica

    def advance(self, game_id: str, stored: StoredOutcome) -> None:
        """Applies the outcome to the cached game, if it is the next."""
        known = self._replicas.get(game_id)
        if known is not None and known.count + 1 == stored.outcome.number:
            self._replicas[game_id] = known.after(stored)

    async def current(self, game_id: str) -> Replica:
        """With every outcome that was stored before the call."""
        replica = self.cached(game_id) or await self._from_snapshot(game_id)
        last = await self.log.last_outcome(game_id)
        if last is None or last.outcome.number < replica.count:
            # The log is shorter than what we knew of it, as it is after a restore.
            self._replicas.pop(game_id, None)
            replica = Replica.blank(game_id)
        if last is None or last.outcome.number == replica.count:
            pass
        elif last.outcome.number == replica.count + 1:
            replica = replica.after(last)
        else:
            async for stored in self.log.outcomes(game_id, replica.place, last.place):
                replica = replica.after(stored)
        self.remember(replica)
        return replica

    async def at_least(self, game_id: str, place: int) -> Replica:
        """With every outcome up to `place`, which the cache often has."""
        known = self.cached(game_id)
        return known if known and known.place >= place else await self.current(game_id)

    async def existing(self, game_id: str) -> Game:
        return game_of(await self.current(game_id))

    async def game_at(self, game_id: str, place: int) -> Game:
        """As it was after the outcome at `place`, but for its queue and its requests."""
        replica = await self.at_least(game_id, place)
        game = game_of(replica)
        if place >= replica.place:
            return game
        opened = game.openings[bisect_right(game.openings, place) - 1]
        stored = self.log.outcomes(game_id, after=opened - 1, through=place)
        return rewound(game, [(each.outcome, each.place) async for each in stored])

    async def report(self, game: Game, turn: int, account: str) -> TurnReport:
        """A past turn as the account may see it now."""
        outcomes = await self.outcomes(game, *turn_places(game, turn))
        book = await self.rulebook(game.terms)
        return turn_report(book, game, turn, outcomes, viewer_of(game, account))

    async def outcomes(self, game: Game, first: int, last: int) -> list[Outcome]:
        stored = self.log.outcomes(game.id, after=first - 1, through=last)
        return [each.outcome async for each in stored]

    async def rulebook(self, terms: Terms) -> Rulebook:
        key = (terms.game_type, terms.rules_version, terms.map)
        if (book := self._books.get(key)) is None:
            game_type = self.catalog.game_type(terms.game_type, terms.rules_version)
            book = self._books[key] = Rulebook(game_type, await self.log.blobs.require(terms.map))
        return book

    async def _from_snapshot(self, game_id: str) -> Replica:
        if snapshot := await self.projections.snapshot(game_id):
            covered = await self.log.outcome_at(game_id, snapshot.place)
            if covered and covered.sealed.link == snapshot.link:
                return snapshot
        return Replica.blank(game_id)


def game_of(replica: Replica) -> Game:
    if replica.game is None:
        raise unknown_game(replica.game_id)
    return replica.game


def unknown_game(game_id: str) -> RefusalError:
    return RefusalError("unknown_game", f"There is no game {game_id}.")
