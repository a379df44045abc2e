"""Keeping snapshots, standings and lists up to date, away from the path of each input."""

import time
from contextlib import aclosing

import structlog

from warlog_engine import clock
from warlog_engine.game import Game
from warlog_engine.listings import listing_of
from warlog_engine.results import result_of
from warlog_engine.views import standings_of, viewer_of
from warlog_streams.errors import PASSING, describe
from warlog_streams.follow_ups import post_job, set_timer
from warlog_streams.game_lists import GameLists
from warlog_streams.projections import Epoch
from warlog_streams.pulling import Delivery, outcomes_to_project
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms
from warlog_streams.store import Store, game_of

log = structlog.get_logger(__name__)

_GATHER_S = 2.0
"""A game's projections are written once for all its outcomes in this time."""
_MOST_GATHERED = 4096
_RETRY_S = 5.0


async def project(store: Store) -> None:
    """Returns when the projections have been deleted; the next call builds them all again."""
    epoch = await store.projections.epoch()
    gathered: list[Delivery] = []
    since_s = time.monotonic()
    async with aclosing(outcomes_to_project(store.connection, epoch.name)) as batches:
        async for batch in batches:
            gathered += batch
            if time.monotonic() - since_s < _GATHER_S and len(gathered) < _MOST_GATHERED:
                continue
            await GameLists(store.connection).ensure()
            if await store.projections.epoch() != epoch:
                return
            await _project_all(store, gathered, epoch)
            gathered, since_s = [], time.monotonic()


async def _project_all(store: Store, deliveries: list[Delivery], epoch: Epoch) -> None:
    saved: dict[str, bool] = {}
    for delivery in deliveries:
        if delivery.game_id not in saved:
            is_rebuilt = delivery.message.place <= epoch.began_at
            saved[delivery.game_id] = await _project(store, delivery.game_id, is_rebuilt)
        await (delivery.ack() if saved[delivery.game_id] else delivery.retry_in(_RETRY_S))


async def _project(store: Store, game_id: str, is_rebuilt: bool) -> bool:
    try:
        replica = await store.current(game_id)
        if (game := replica.game) is not None:
            if is_rebuilt:
                await _wake(store, game)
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


async def _wake(store: Store, game: Game) -> None:
    """After a restore, the game's timer and job may be gone. A timer that is early sets itself."""
    if clock.alarm_ms(game) is not None:
        await set_timer(store.connection, game.id, now_ms())
    if clock.jobs(game):
        await post_job(store.connection, game.id)
