"""Handing each new outcome to the connections that watch its game."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from warlog_streams.game_log import StoredOutcome
from warlog_streams.replica import Replica
from warlog_streams.store import Store
from warlog_streams.tail import Tail
from warlog_streams.work import Work


@dataclass
class _Watched:
    tails: set[Tail] = field(default_factory=set)
    count: int = 0
    """The number of the latest outcome that was heard of."""
    is_quiet: bool = True
    """Nothing was heard since the last sweep."""


class Hub:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._watched: dict[str, _Watched] = {}

    @contextmanager
    def watching(
        self, game_id: str, after: int, count: int | None = None, poll_s: float | None = None
    ) -> Iterator[Tail]:
        tail = Tail(self._store.log, game_id, after, count, poll_s)
        watched = self._watched.get(game_id) or self._watched.setdefault(game_id, _Watched())
        watched.tails.add(tail)
        try:
            yield tail
        finally:
            watched.tails.discard(tail)
            if not watched.tails:
                del self._watched[game_id]

    @asynccontextmanager
    async def tail_after(self, replica: Replica, poll_s: float) -> AsyncIterator[Tail]:
        with self.watching(replica.game_id, replica.place, replica.count, poll_s) as tail:
            yield tail

    def followed(self, game_id: str) -> Replica | None:
        """A watched game as of the last outcome that was heard of, without a read."""
        watched, replica = self._watched.get(game_id), self._store.cached(game_id)
        return replica if watched and replica and replica.count >= watched.count else None

    async def on_live(self, game_id: str, data: bytes, headers: dict[str, str]) -> None:
        if watched := self._watched.get(game_id):
            watched.is_quiet = False
            stored = await self._store.log.live_outcome(data, headers)
            with Work("push", stored.trace, game=game_id, turn=stored.outcome.turn):
                self._offer(game_id, watched, stored)

    async def sweep(self) -> None:
        """A lost message shows as a gap only once another follows it, and none may."""
        for game_id, watched in list(self._watched.items()):
            was_quiet, watched.is_quiet = watched.is_quiet, True
            last = await self._store.log.last_outcome(game_id) if was_quiet else None
            if last is not None and last.outcome.number > watched.count:
                self._offer(game_id, watched, last)

    def _offer(self, game_id: str, watched: _Watched, stored: StoredOutcome) -> None:
        watched.count = max(watched.count, stored.outcome.number)
        self._store.advance(game_id, stored)
        for tail in watched.tails:
            tail.offer(stored)
