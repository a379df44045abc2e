"""Keeping snapshots, standings and lists up to date, away from the path of each input."""

import asyncio
from collections import defaultdict
from contextlib import aclosing

import structlog

from warlog_engine import clock
from warlog_engine.listings import listing_of
from warlog_engine.results import result_of
from warlog_engine.views import standings_of, viewer_of
from warlog_streams.errors import PASSING, describe
from warlog_streams.follow_ups import post_job
from warlog_streams.game_lists import GameLists
from warlog_streams.projections import Epoch
from warlog_streams.pulling import Delivery, outcomes_to_project
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms
from warlog_streams.store import Store, game_of

log = structlog.get_logger(__name__)

_GATHER_S = 2.0
"""A game's projections are written once for all its outcomes in this time."""
_MOST_AT_ONCE = 8
_GAMES_PER_WORKER = 100
"""A burst of writes would hold up the inputs that arrive meanwhile."""
_RETRY_S = 5.0


async def project(store: Store) -> None:
    """Returns when the projections have been deleted; the next call builds them all again."""
    epoch = await store.projections.epoch()
    source = outcomes_to_project(store.connection, epoch.name, _GATHER_S)
    async with aclosing(source) as batches:
        async for batch in batches:
            await GameLists(store.connection).ensure()
            if await store.projections.epoch() != epoch:
                return
            await _project_all(store, batch, epoch)


async def _project_all(store: Store, deliveries: list[Delivery], epoch: Epoch) -> None:
    by_game: defaultdict[str, list[Delivery]] = defaultdict(list)
    for delivery in deliveries:
        by_game[delivery.game_id].append(delivery)

    async def work() -> None:
        while by_game:
            game_id, own = by_game.popitem()
            places = [each.message.place for each in own]
            is_saved = await _project(store, game_id, max(places), min(places) <= epoch.began_at)
            for delivery in own:
                await (delivery.ack() if is_saved else delivery.retry_in(_RETRY_S))

    workers = min(_MOST_AT_ONCE, 1 + len(by_game) // _GAMES_PER_WORKER)
    await asyncio.gather(*(work() for _ in range(workers)))


async def _project(store: Store, game_id: str, place: int, is_rebuilt: bool) -> bool:
    try:
        replica = await store.at_least(game_id, place)
        if (game := replica.game) is not None:
            if is_rebuilt:
                await _wake(store, replica)
            book = await store.rulebook(game.terms)
            await store.projections.save(replica, standings_of(book, game, viewer_of(game, None)))
            await _list(store, replica, afresh=is_rebuilt)
    except PASSING as error:
        log.warning("will retry a projection", game=game_id, cause=describe(error))
        return False
    except Exception:
        log.exception("projection failed", game=game_id)
    return True


async def _list(store: Store, replica: Replica, afresh: bool) -> None:
    lists = GameLists(store.connection)
    while not await lists.save(listing_of(game_of(replica)), replica.place, afresh):
        replica, afresh = await store.current(replica.game_id), True
    game = game_of(replica)
    if result := result_of(await store.rulebook(game.terms), game):
        await lists.save_result(game.terms.game_type, result)


async def _wake(store: Store, replica: Replica) -> None:
    """After a restore, the game's timer and job may be gone. A timer that is early sets itself."""
    game = game_of(replica)
    if clock.alarm_ms(game) is not None:
        await store.timers.set(game.id, now_ms(), replica.place)
    if clock.jobs(game):
        await post_job(store.connection, game.id)
