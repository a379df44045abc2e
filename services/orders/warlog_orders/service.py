"""Wiring the gateway."""

import structlog

from warlog_engine.catalog import Catalog
from warlog_orders.app import build_app
from warlog_orders.gateway import Gateway
from warlog_orders.heartbeat import Heartbeat
from warlog_orders.overview import Overview
from warlog_orders.settings import GatewaySettings
from warlog_streams.intake import REFRESH_EVERY_S, Intake
from warlog_streams.lost_writes import LostWrites
from warlog_streams.running import repeat
from warlog_streams.store import Store
from warlog_streams.uptime import BEAT_EVERY_S
from warlog_streams.vitals import service
from warlog_streams.web import serve_web

log = structlog.get_logger(__name__)

Settings = GatewaySettings

_RATINGS_EVERY_S = 60


async def serve(settings: GatewaySettings) -> None:
    async with service("orders", settings) as vitals:
        connection = vitals.connection
        intake, lost_writes = Intake(connection, settings), LostWrites(connection)
        gateway = Gateway(Store(connection, Catalog()), settings, intake)
        app = build_app(gateway)
        heartbeat = Heartbeat(gateway.submissions.beat, intake, lost_writes)
        vitals.measure = Overview(connection, heartbeat, settings.storage_limit_mib).measure
        game_types = list(gateway.store.catalog.newest_game_types())
        await lost_writes.listen()
        async with vitals.chores(
            repeat("intake", REFRESH_EVERY_S, intake.refresh),
            repeat("heartbeat", BEAT_EVERY_S, heartbeat.beat_unless_paused),
            repeat("ratings", _RATINGS_EVERY_S, gateway.ratings.keep_up),
        ):
            log.info("started", port=settings.port, game_types=game_types)
            await serve_web(app, settings.host, settings.port, vitals)
