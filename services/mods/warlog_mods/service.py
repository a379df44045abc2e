"""Wiring the mods service."""

import asyncio
from functools import partial

import structlog
from faststream import AckPolicy
from faststream.nats import ConsumerConfig, JStream, NatsBroker, PullSub
from faststream.nats.message import NatsMessage

from warlog_engine.catalog import Catalog
from warlog_mods.drivers import driving
from warlog_mods.pool import Pool
from warlog_mods.requests import Requests
from warlog_mods.settings import ModsSettings
from warlog_mods.steps import work_for
from warlog_mods.worker import JobError, Worker
from warlog_streams.brokers import consuming, new_broker
from warlog_streams.credentials import inbox_prefix
from warlog_streams.errors import PASSING, describe
from warlog_streams.follow_ups import JOB_SUBJECTS
from warlog_streams.ids import checked_game_id
from warlog_streams.layout import JOBS
from warlog_streams.mod_requests import serving_requests
from warlog_streams.running import in_background
from warlog_streams.store import Store
from warlog_streams.vitals import service
from warlog_streams.work import Work, trace_in

log = structlog.get_logger(__name__)

Settings = ModsSettings

_ACK_WAIT_S = 3
_RETRY_S = 1
_JOBS_AT_ONCE = 64
_STEP_WAIT_S = 1
"""A step that finds no worker goes back to the queue, where another replica may take it."""
_REQUEST_WAIT_S = 15
_LIMITS_PER_STEP = 12
_LIMITS_PER_REQUEST = 3


async def serve(settings: ModsSettings) -> None:
    async with (
        service("mods", settings) as vitals,
        # Two pools, so that nothing that viewers do in menus holds up a turn.
        _pool(settings, _LIMITS_PER_STEP, _STEP_WAIT_S) as step_pool,
        _pool(settings, _LIMITS_PER_REQUEST, _REQUEST_WAIT_S) as request_pool,
    ):
        connection = vitals.connection
        store = Store(connection, Catalog())
        broker = new_broker(settings, "mods")
        _subscribe(broker, store, step_pool)
        requests = Requests(store, request_pool)
        async with (
            driving(store, step_pool),
            consuming(broker),
            serving_requests(connection, requests.answer),
        ):
            log.info("started", mods=[mod.name for mod in store.catalog.mods])
            await vitals.until_stopped()
            step_pool.abandon()


def _pool(settings: ModsSettings, limits_per_job: int, wait_s: float) -> Pool:
    limit_s, memory_mib = settings.mod_time_limit_s, settings.mod_worker_memory_mib
    new_worker = partial(Worker, limit_s, limits_per_job * limit_s, memory_mib)
    return Pool(settings.mod_workers, new_worker, wait_s)


def _subscribe(broker: NatsBroker, store: Store, pool: Pool) -> None:
    @broker.subscriber(
        JOB_SUBJECTS,
        stream=JStream(JOBS, declare=False),
        durable="mods",
        # FastStream ignores the broker's prefix for pulls.
        inbox_prefix=f"{inbox_prefix('mods')}.".encode(),
        # A larger batch would wait until it was full.
        pull_sub=PullSub(batch_size=1, timeout=1),
        config=ConsumerConfig(ack_wait=_ACK_WAIT_S, max_deliver=-1),
        ack_policy=AckPolicy.MANUAL,
        max_workers=_JOBS_AT_ONCE,
        no_reply=True,
    )
    async def on_job(message: NatsMessage) -> None:
        game_id = checked_game_id(message.body.decode())
        try:
            async with in_background(_keep(message)):
                with Work("job", trace_in(message.raw_message.headers), game=game_id):
                    await work_for(store, pool, game_id)
        except PASSING as error:
            log.warning("will retry", game=game_id, cause=describe(error))
            await message.nack(delay=_RETRY_S)
        except JobError as error:
            log.error("will retry", game=game_id, cause=str(error))
            await message.nack(delay=_ACK_WAIT_S)
        else:
            await message.ack()


async def _keep(message: NatsMessage) -> None:
    """A slow step must not be handed out again while it runs."""
    while True:
        await asyncio.sleep(_ACK_WAIT_S / 3)
        await message.in_progress()
