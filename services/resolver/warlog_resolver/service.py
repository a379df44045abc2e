"""Wiring the resolver."""

from functools import partial

import structlog
from pydantic import SecretStr

from warlog_engine.catalog import Catalog
from warlog_events.chain import Signer
from warlog_resolver.deadlines import consume_timers
from warlog_resolver.ownership import Ownership
from warlog_resolver.partition import Partition
from warlog_resolver.projector import project
from warlog_resolver.settings import ResolverSettings
from warlog_resolver.writer import Writer
from warlog_streams.resolvers import serve_trailers
from warlog_streams.running import repeat
from warlog_streams.signing_keys import publish_keys
from warlog_streams.store import Store
from warlog_streams.uptime import BEAT_EVERY_S, beat
from warlog_streams.vitals import service

log = structlog.get_logger(__name__)

Settings = ResolverSettings

_HEARTBEAT_S = 1.0
_REBALANCE_S = 0.25
_RESTART_S = 0.2


async def serve(settings: ResolverSettings) -> None:
    signer = Signer(_bytes(settings.signing_secret))
    old_signers = [Signer(_bytes(each)) for each in settings.old_signing_secrets]
    old_sealing_secrets = [_bytes(each) for each in settings.old_sealing_secrets]
    async with service("resolver", settings) as vitals:
        connection = vitals.connection
        store = Store(connection, Catalog(mods=()))
        writer = Writer(store, signer, _bytes(settings.sealing_secret), old_sealing_secrets)

        async def work_on(partition: int) -> None:
            consume = Partition(partition, store, writer).consume
            await repeat(f"partition {partition}", _RESTART_S, consume)

        ownership = Ownership(connection, work_on)
        await publish_keys(connection, signer, old_signers)
        await serve_trailers(connection, writer.trailer)
        try:
            async with vitals.chores(
                repeat("heartbeat", _HEARTBEAT_S, ownership.announce),
                repeat("uptime", BEAT_EVERY_S, partial(beat, connection, "resolvers")),
                repeat("ownership", _REBALANCE_S, ownership.rebalance),
                repeat("timers", _RESTART_S, partial(consume_timers, store)),
                repeat("projections", _RESTART_S, partial(project, store)),
            ):
                game_types = list(store.catalog.newest_game_types())
                log.info("started", public_key=signer.public_key, game_types=game_types)
                await vitals.until_stopped()
        finally:
            await ownership.leave()


def _bytes(secret: SecretStr) -> bytes:
    return secret.get_secret_value().encode()
