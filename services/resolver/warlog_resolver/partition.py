"""Folding one partition's inputs, each game's in the order of the log.

The fence stops two outcomes for one input, but not a skipped input. So a delivered input is folded
as it comes only while no delivery can have passed us by; otherwise the game is read from the log.
"""

import asyncio
from collections import defaultdict
from contextlib import aclosing

import structlog
from cachetools import LRUCache

from warlog_resolver.writer import Writer
from warlog_streams.errors import PASSING, FenceError, describe
from warlog_streams.pulling import Delivery, partition_inputs
from warlog_streams.replica import Replica
from warlog_streams.store import Store

log = structlog.get_logger(__name__)

_RETRY_S = 0.5
_TRIES_ON_CONFLICT = 3


class Partition:
    def __init__(self, number: int, store: Store, writer: Writer) -> None:
        self._number = number
        self._store = store
        self._writer = writer
        self._last: Delivery | None = None
        self._in_step: LRUCache[str, bool] = LRUCache(store.connection.settings.cached_games)
        """The games of which every input so far has been folded, or is being delivered to us."""

    async def consume(self) -> None:
        self._last = None
        async with aclosing(partition_inputs(self._store.connection, self._number)) as batches:
            async for batch in batches:
                by_game: defaultdict[str, list[Delivery]] = defaultdict(list)
                for delivery in batch:
                    if not self._follows_on(delivery):
                        self._in_step.clear()
                    by_game[delivery.game_id].append(delivery)
                await asyncio.gather(*(self._handle(*each) for each in by_game.items()))

    def _follows_on(self, delivery: Delivery) -> bool:
        last, self._last = self._last, delivery
        return (
            last is not None
            and not delivery.is_repeat
            and delivery.number == last.number + 1
            and delivery.message.place > last.message.place
        )

    async def _handle(self, game_id: str, deliveries: list[Delivery]) -> None:
        """One game's trouble never holds up another's."""
        try:
            await self._fold(game_id, deliveries)
            for delivery in deliveries:
                await delivery.ack()
            return
        except (FenceError, *PASSING) as error:
            log.warning("will retry", game=game_id, cause=describe(error))
        except Exception:
            log.exception("will retry", game=game_id)
        for delivery in deliveries:
            await delivery.retry_in(_RETRY_S)

    async def _fold(self, game_id: str, deliveries: list[Delivery]) -> None:
        in_step = self._in_step.pop(game_id, False)
        replica = self._store.cached(game_id) if in_step else None
        for tries_left in reversed(range(_TRIES_ON_CONFLICT)):
            try:
                if replica is None:
                    await self._fold_from_log(game_id)
                else:
                    await self._fold_delivered(replica, deliveries)
                break
            except FenceError:
                if not tries_left:
                    raise
                replica = None
        self._in_step[game_id] = True

    async def _fold_delivered(self, replica: Replica, deliveries: list[Delivery]) -> None:
        for delivery in deliveries:
            # If it is folded already, whoever did that may have died before following it up.
            before = None
            if delivery.message.place > replica.input_place:
                before = replica
                stored_input = await self._store.log.input_from(delivery.message)
                replica = await self._writer.write(replica, stored_input)
            await self._writer.follow_up(before, replica)

    async def _fold_from_log(self, game_id: str) -> None:
        replica = await self._store.current(game_id)
        async for stored_input in self._store.log.inputs(game_id, after=replica.input_place):
            replica = await self._writer.write(replica, stored_input)
        await self._writer.follow_up(None, replica)
