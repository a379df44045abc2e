"""Turning a timer that has fired into a `Deadline` input."""

import asyncio
from contextlib import aclosing

import structlog

from warlog_engine.clock import alarm_ms, downtime_ms, mods_deadline_ms
from warlog_engine.game import Game, Pending
from warlog_events.inputs import Deadline, Input
from warlog_events.record import FORMAT_VERSION
from warlog_resolver.drafts import drafts_due
from warlog_streams.errors import PASSING, describe
from warlog_streams.pulling import Delivery, due_timers
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.uptime import Uptime, merged, read_uptime, wait_for_resolver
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
    if game.pending is not None and due_ms == mods_deadline_ms(game):
        fair_ms = due_ms + await _lost_to_mods_ms(store, game, game.pending, uptime)
        if fair_ms > now_ms():
            await store.timers.set(game_id, fair_ms, replica.place)
            return True
    outage_ms = await _lost_to_seats_ms(store, game, uptime)
    will_be_extended = outage_ms > game.turn.extension_ms
    drafts = {} if will_be_extended else await drafts_due(store, game, due_ms)
    deadline = Deadline(game.turn.number, due_ms, drafts)
    asked = Input(FORMAT_VERSION, now_ms(), deadline, outage_ms=outage_ms)
    await store.log.append_input(game_id, asked, once_as=f"deadline:{replica.count}")
    return True


async def _lost_to_seats_ms(store: Store, game: Game, uptime: Uptime) -> int:
    if game.calendar_limit_ms is not None:
        return downtime_ms(game, uptime.outages)
    waited = await wait_for_resolver(store.connection, game.openings[-1], game.turn.opened_ms)
    return downtime_ms(game, merged(uptime.outages, waited))


async def _lost_to_mods_ms(store: Store, game: Game, pending: Pending, uptime: Uptime) -> int:
    """Or an outage would have the host's policy skip mods that were never given the step."""
    since_ms, waited = pending.since_ms, []
    async for stored in store.log.outcomes(game.id, after=game.openings[-1] - 1):
        if stored.outcome.number == pending.request:
            waited = await wait_for_resolver(store.connection, stored.place, since_ms)
    outages = merged(uptime.outages, waited)
    return sum(end - max(start, since_ms) for start, end in outages if end > since_ms)
