"""Wiring the mods service."""

import asyncio

import structlog
from faststream import AckPolicy
from faststream.nats import ConsumerConfig, JStream, NatsBroker, NatsMessage, PullSub

from warlog_engine.catalog import Catalog
from warlog_mods.worker import work_for
from warlog_streams.brokers import consuming, new_broker
from warlog_streams.connection import connect
from warlog_streams.errors import PASSING, describe
from warlog_streams.follow_ups import JOB_SUBJECTS
from warlog_streams.ids import checked_game_id
from warlog_streams.layout import JOBS
from warlog_streams.running import in_background, until_signalled
from warlog_streams.settings import ServiceSettings
from warlog_streams.store import Store

log = structlog.get_logger(__name__)

Settings = ServiceSettings

_ACK_WAIT_S = 3
_RETRY_S = 1
_JOBS_AT_ONCE = 16


async def serve(settings: ServiceSettings) -> None:
    async with connect(settings, "mods") as connection:
        store = Store(connection, Catalog())
        broker = new_broker(settings, "mods")
        _subscribe(broker, store)
        async with consuming(broker):
            log.info("started", mods=[mod.name for mod in store.catalog.mods])
            await until_signalled()


def _subscribe(broker: NatsBroker, store: Store) -> None:
    @broker.subscriber(
        JOB_SUBJECTS,
        stream=JStream(JOBS, declare=False),
        durable="mods",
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
                await work_for(store, game_id)
        except PASSING as error:
            log.warning("will retry", game=game_id, cause=describe(error))
            await message.nack(delay=_RETRY_S)
        else:
            await message.ack()


async def _keep(message: NatsMessage) -> None:
    """A slow step must not be handed out again while it runs."""
    while True:
        await asyncio.sleep(_ACK_WAIT_S / 3)
        await message.in_progress()
