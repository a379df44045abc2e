"""Turning a timer that has fired into a `Deadline` input."""

import asyncio
from contextlib import aclosing

import structlog

from warlog_engine.clock import alarm_ms, downtime_ms
from warlog_events.inputs import Deadline, Input
from warlog_events.record import FORMAT_VERSION
from warlog_resolver.drafts import drafts_due
from warlog_streams.errors import PASSING, describe
from warlog_streams.follow_ups import set_timer
from warlog_streams.pulling import Delivery, due_timers
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.uptime import read_uptime

log = structlog.get_logger(__name__)

_RETRY_S = 1.0


async def consume_timers(store: Store) -> None:
    async with aclosing(due_timers(store.connection)) as batches:
        async for batch in batches:
            await asyncio.gather(*(_handle(store, delivery) for delivery in batch))


async def _handle(store: Store, timer: Delivery) -> None:
    try:
        if await _ring(store, timer.game_id):
            await timer.ack()
            return
    except PASSING as error:
        log.warning("will retry a timer", game=timer.game_id, cause=describe(error))
    await timer.retry_in(_RETRY_S)


async def _ring(store: Store, game_id: str) -> bool:
    """False while no gateway is up: how much longer the turn gets is known once one is back."""
    armed_ms = None
    while True:
        replica = await store.current(game_id)
        game = replica.game
        if game is None or (due_ms := alarm_ms(game)) is None:
            return True
        if due_ms <= now_ms():
            break
        if due_ms == armed_ms:
            return True
        # A stale timer may have replaced the right one. So may this write, hence the second look.
        await set_timer(store.connection, game_id, due_ms)
        armed_ms = due_ms
    uptime = await read_uptime(store.connection)
    if uptime.is_down(now_ms()):
        return False
    outage_ms = downtime_ms(game, uptime.outages)
    will_be_extended = outage_ms > game.turn.extension_ms
    drafts = {} if will_be_extended else await drafts_due(store, game, due_ms)
    deadline = Deadline(game.turn.number, due_ms, drafts)
    asked = Input(FORMAT_VERSION, now_ms(), deadline, outage_ms=outage_ms)
    await store.log.append_input(game_id, asked, once_as=f"deadline:{replica.count}")
    return True
