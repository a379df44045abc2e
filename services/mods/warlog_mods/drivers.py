"""Starting a driver for each live game that somebody attends and no replica drives."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog

from warlog_engine.clock import takes_ticks
from warlog_mods.driver import Driver
from warlog_mods.pool import Pool
from warlog_mods.worker import JobError
from warlog_streams.errors import PASSING, FenceError, describe
from warlog_streams.live_play import ATTEND_EVERY_S, Attendance, Lease, hearing_attendance
from warlog_streams.running import cancel_all, until_one_ends
from warlog_streams.store import Store

log = structlog.get_logger(__name__)

_RENEW_EVERY_S = 0.75
_RELEASE_TIMEOUT_S = 1.0
_AFTER_FAULT_S = 5.0


@asynccontextmanager
async def driving(store: Store, pool: Pool) -> AsyncIterator[None]:
    running: dict[str, asyncio.Task[None]] = {}

    def hear(game_id: str, _: Attendance) -> None:
        if game_id not in running:
            running[game_id] = asyncio.create_task(_try_to_drive(store, pool, game_id))
            running[game_id].add_done_callback(lambda _: running.pop(game_id))

    try:
        async with hearing_attendance(store.connection, None, hear):
            yield
    finally:
        await cancel_all(*running.values())


async def _try_to_drive(store: Store, pool: Pool, game_id: str) -> None:
    """The pause at the end keeps each control from costing another try."""
    pause_s = ATTEND_EVERY_S / 2
    try:
        with suppress(FenceError):
            await _drive(store, pool, game_id)
    except PASSING as error:
        log.warning("will retry driving", game=game_id, cause=describe(error))
    except JobError as error:
        log.error("will retry driving", game=game_id, cause=str(error))
        pause_s = _AFTER_FAULT_S
    except Exception:
        log.exception("will retry driving", game=game_id)
        pause_s = _AFTER_FAULT_S
    await asyncio.sleep(pause_s)


async def _drive(store: Store, pool: Pool, game_id: str) -> None:
    lease = Lease(store.connection, game_id)
    await lease.hold()
    try:
        replica = await store.current(game_id)
        if replica.game is not None and takes_ticks(replica.game):
            log.info("driving", game=game_id)
            await until_one_ends(Driver(store, pool, replica).run(), _keep(lease))
    finally:
        with suppress(*PASSING):
            async with asyncio.timeout(_RELEASE_TIMEOUT_S):
                await lease.release()


async def _keep(lease: Lease) -> None:
    while True:
        await asyncio.sleep(_RENEW_EVERY_S)
        await lease.hold()
