"""Turning a timer that has fired into a `Deadline` input."""

import asyncio
from contextlib import aclosing

import structlog

from warlog_engine.clock import alarm_ms, downtime_ms
from warlog_events.inputs import Deadline, Input
from warlog_events.record import FORMAT_VERSION
from warlog_resolver.drafts import drafts_due
from warlog_streams.errors import PASSING, describe
from warlog_streams.pulling import Delivery, due_timers
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.uptime import late_opening, merged, read_uptime
from warlog_streams.work import Work

log = structlog.get_logger(__name__)

_RETRY_S = 1.0


async def consume_timers(store: Store) -> None:
    async with aclosing(due_timers(store.connection)) as batches:
        async for batch in batches:
            await asyncio.gather(*(_handle(store, delivery) for delivery in batch))


async def _handle(store: Store, timer: Delivery) -> None:
    try:
        with Work("deadline", begins_trace=True, game=timer.game_id):
            is_done = await _ring(store, timer.game_id)
        if is_done:
            await timer.ack()
            return
    except PASSING as error:
        log.warning("will retry a timer", game=timer.game_id, cause=describe(error))
    await timer.retry_in(_RETRY_S)


async def _ring(store: Store, game_id: str) -> bool:
    """False during an outage: how much longer the turn gets is known once that is over."""
    replica = await store.current(game_id)
    game = replica.game
    if game is None or (due_ms := alarm_ms(game)) is None:
        return True
    if due_ms > now_ms():
        await store.timers.set(game_id, due_ms, replica.place)
        return True
    uptime = await read_uptime(store.connection)
    if uptime.is_down(now_ms()):
        return False
    outages = merged(uptime.outages, await late_opening(store.connection, game))
    outage_ms = downtime_ms(game, outages)
    will_be_extended = outage_ms > game.turn.extension_ms
    drafts = {} if will_be_extended else await drafts_due(store, game, due_ms)
    deadline = Deadline(game.turn.number, due_ms, drafts)
    asked = Input(FORMAT_VERSION, now_ms(), deadline, outage_ms=outage_ms)
    await store.log.append_input(game_id, asked, once_as=f"deadline:{replica.count}")
    return True
