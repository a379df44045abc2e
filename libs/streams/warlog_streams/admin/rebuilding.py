"""Having the resolvers build the projections again, while the services answer from the log."""

import asyncio
from collections.abc import AsyncIterator

from warlog_streams.connection import Connection
from warlog_streams.initialising import initialise
from warlog_streams.layout import EPOCH_KEY, GAME_LISTS, GAMES, PROJECTIONS
from warlog_streams.projections import Epoch, Projections
from warlog_streams.soundings import consumers_of

_POLL_S = 0.25


async def begin_rebuild(connection: Connection, empties_lists: bool) -> Epoch:
    """The lists have no fallback, so unless they are emptied they are written over in place."""
    js = connection.js
    await initialise(js)
    doomed = [">"] if empties_lists else ["*.snapshot.*", "*.standings.*", EPOCH_KEY]
    if empties_lists:
        await js.purge_stream(f"KV_{GAME_LISTS}")
    for keys in doomed:
        await js.purge_stream(f"KV_{PROJECTIONS}", subject=f"$KV.{PROJECTIONS}.{keys}")
    return await Projections(connection).epoch()


async def rebuild_progress(connection: Connection, epoch: Epoch) -> AsyncIterator[int | None]:
    """Yields how much is left, or None until a resolver has begun. Ends when it is all done."""
    while True:
        ours = [each for each in await consumers_of(connection, GAMES) if epoch.name in each.name]
        floors = [each.ack_floor.stream_seq for each in ours]
        left = sum(each.unfinished for each in ours) if ours else None
        if ours and (not left or min(floors) >= epoch.began_at):
            return
        yield left
        await asyncio.sleep(_POLL_S)
        epoch = await Projections(connection).epoch()
