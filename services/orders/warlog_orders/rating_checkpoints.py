"""Stored ratings, beside the results that they come from, and rebuilt with those."""

import asyncio

from warlog_events.record import Record, digest
from warlog_orders.ladders import Tally
from warlog_streams.buckets import Bucket, token_of
from warlog_streams.connection import Connection
from warlog_streams.layout import GAME_LISTS
from warlog_streams.packing import packed, unpacked

PART_BYTES = 256 * 1024


class Checkpoint(Record):
    epoch: str
    place: int
    """Of the last result that it holds, in the bucket."""
    tally: Tally


class _Part(Record):
    whole: str
    """The hash of all the parts, since two gateways may write at once, and one may stop halfway."""
    count: int
    data: bytes


class Checkpoints:
    def __init__(self, connection: Connection) -> None:
        self._parts = Bucket(connection, GAME_LISTS, _Part)

    async def save(self, game_type: str, checkpoint: Checkpoint) -> None:
        data = await asyncio.to_thread(packed, checkpoint)
        whole, starts = digest(data), range(0, len(data), PART_BYTES)
        for number, start in enumerate(starts):
            part = _Part(whole, len(starts), data[start : start + PART_BYTES])
            await self._parts.put(_key(game_type, number), part)

    async def load(self, game_type: str) -> Checkpoint | None:
        if (first := await self._parts.get(_key(game_type, 0))) is None:
            return None
        others = [await self._parts.get(_key(game_type, n)) for n in range(1, first.count)]
        data = b"".join(part.data for part in (first, *others) if part)
        if digest(data) != first.whole:
            return None
        return await asyncio.to_thread(unpacked, data, Checkpoint)


def _key(game_type: str, part: int) -> str:
    return f"v1.ratings.{token_of(game_type)}.{part}"
