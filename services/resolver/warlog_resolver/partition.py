"""Folding one partition's inputs, each game's in the order of the log.

The fence stops two outcomes for one input, but not a skipped input. So a delivered input is folded
as it comes only while no delivery can have passed us by; otherwise the game is read from the log.
"""

import asyncio
from contextlib import aclosing, suppress

import structlog
from cachetools import LRUCache

from warlog_resolver.writer import Writer
from warlog_streams.errors import PASSING, FenceError, describe
from warlog_streams.game_log import StoredInput
from warlog_streams.pulling import Delivery, partition_inputs
from warlog_streams.replica import Replica
from warlog_streams.store import Store
from warlog_streams.work import Work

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
        self._unfolded: dict[str, list[Delivery]] = {}
        self._folded: list[Delivery] = []
        """Their acknowledgements leave with the next outcomes, in one write to the socket."""

    async def consume(self) -> None:
        self._last = None
        try:
            async with aclosing(partition_inputs(self._store.connection, self._number)) as batches:
                async for batch in batches:
                    await self._acknowledge()
                    await self._take(batch)
        finally:
            await self._hand_back()

    async def _take(self, batch: list[Delivery]) -> None:
        for delivery in batch:
            if not self._follows_on(delivery):
                self._in_step.clear()
            self._unfolded.setdefault(delivery.game_id, []).append(delivery)
        if len(self._unfolded) == 1:
            await self._handle(batch[0].game_id)
        elif self._unfolded:
            await asyncio.gather(*map(self._handle, self._unfolded))

    async def _acknowledge(self) -> None:
        while self._folded:
            await self._folded.pop().ack()

    async def _hand_back(self) -> None:
        """Or the next owner would get them only when their time is up."""
        with suppress(*PASSING):
            await self._acknowledge()
        while self._unfolded:
            for delivery in self._unfolded.popitem()[1]:
                await delivery.retry_in(0)

    def _follows_on(self, delivery: Delivery) -> bool:
        last, self._last = self._last, delivery
        return (
            last is not None
            and not delivery.is_repeat
            and delivery.number == last.number + 1
            and delivery.message.place > last.message.place
        )

    async def _handle(self, game_id: str) -> None:
        """One game's trouble never holds up another's."""
        try:
            await self._fold(game_id, self._unfolded[game_id])
            self._folded += self._unfolded.pop(game_id)
            return
        except (FenceError, *PASSING) as error:
            log.warning("will retry", game=game_id, cause=describe(error))
        except Exception:
            log.exception("will retry", game=game_id)
        for delivery in self._unfolded.pop(game_id):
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
            if delivery.message.place > replica.input_place:
                stored_input = await self._store.log.input_from(delivery.message)
                replica = await self._write(replica, stored_input)
            else:
                # Whoever folded it may have died before following it up.
                await self._writer.follow_up(None, replica)

    async def _write(self, replica: Replica, stored_input: StoredInput) -> Replica:
        with Work("fold", stored_input.trace, game=replica.game_id):
            written = await self._writer.write(replica, stored_input)
            await self._writer.follow_up(replica, written)
        return written

    async def _fold_from_log(self, game_id: str) -> None:
        replica, trace = await self._store.current(game_id), None
        async for stored_input in self._store.log.inputs(game_id, after=replica.input_place):
            with Work("fold", stored_input.trace, game=game_id) as work:
                trace = work.span.header if work.span else None
                replica = await self._writer.write(replica, stored_input)
        with Work("follow up", trace, game=game_id):
            await self._writer.follow_up(None, replica)
