"""Handing each new outcome to the connections that watch its game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from warlog_streams.game_log import GameLog, StoredOutcome
from warlog_streams.tail import Tail


class Hub:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._tails: dict[str, set[Tail]] = {}

    @contextmanager
    def watching(self, game_id: str, after: int) -> Iterator[Tail]:
        tail = Tail(self._log, game_id, after)
        self._tails.setdefault(game_id, set()).add(tail)
        try:
            yield tail
        finally:
            self._tails[game_id].discard(tail)
            if not self._tails[game_id]:
                del self._tails[game_id]

    async def on_live(self, game_id: str, data: bytes, headers: Mapping[str, str]) -> None:
        if game_id in self._tails:
            self._offer(game_id, await self._log.live_outcome(data, headers))

    async def sweep(self) -> None:
        """A lost message shows as a gap only once another follows it, and none may."""
        for game_id in list(self._tails):
            if last := await self._log.last_outcome(game_id):
                self._offer(game_id, last)

    def _offer(self, game_id: str, stored: StoredOutcome) -> None:
        for tail in self._tails.get(game_id, ()):
            tail.offer(stored)
