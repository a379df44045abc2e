"""Keeping each game type's ladder up to date, from a checkpoint and the results after it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass

from warlog_orders.ladders import RECENT_RESULTS, Ladder, TooLateError
from warlog_orders.rating_checkpoints import Checkpoint, Checkpoints
from warlog_streams.game_lists import GameLists
from warlog_streams.store import Store


@dataclass
class _Kept:
    epoch: str
    ladder: Ladder
    place: int = 0
    """Of the last result that was read, in its bucket."""
    unsaved: int = 0
    """How many results the checkpoint lacks."""


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lists = GameLists(store.connection)
        self._checkpoints = Checkpoints(store.connection)
        self._kept: dict[str, _Kept] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def ladder(self, game_type: str) -> Ladder:
        async with self._locks[game_type]:
            return (await self._current(game_type)).ladder

    async def keep_up(self) -> None:
        """So that neither a request nor a gateway that starts has many results to read."""
        for game_type in self._store.catalog.newest_game_types():
            async with self._locks[game_type]:
                kept = await self._current(game_type)
                checkpoint, unsaved = (
                    Checkpoint(kept.epoch, kept.place, kept.ladder.tally),
                    kept.unsaved,
                )
            if unsaved >= RECENT_RESULTS:
                await self._checkpoints.save(game_type, checkpoint)
                kept.unsaved -= unsaved

    async def _current(self, game_type: str) -> _Kept:
        epoch = (await self._store.projections.epoch()).name
        kept = self._kept.get(game_type)
        if kept is None or kept.epoch != epoch:
            kept = await self._restored(game_type, epoch)
        try:
            await self._catch_up(game_type, kept)
        except TooLateError:
            kept = _Kept(epoch, Ladder(game_type))
            await self._catch_up(game_type, kept)
        return kept

    async def _restored(self, game_type: str, epoch: str) -> _Kept:
        saved = await self._checkpoints.load(game_type)
        if saved is None or saved.epoch != epoch:
            return _Kept(epoch, Ladder(game_type))
        return _Kept(epoch, await asyncio.to_thread(Ladder, game_type, saved.tally), saved.place)

    async def _catch_up(self, game_type: str, kept: _Kept) -> None:
        if found := [each async for each in self._lists.results(game_type, after=kept.place)]:
            # A request that is cancelled leaves its thread running, and the ladder half done.
            self._kept.pop(game_type, None)
            await asyncio.to_thread(kept.ladder.add, [result for _, result in found])
            kept.place, kept.unsaved = found[-1][0], kept.unsaved + len(found)
        self._kept[game_type] = kept
