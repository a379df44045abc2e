"""Wiring the gateway."""

import structlog

from warlog_engine.catalog import Catalog
from warlog_orders.app import build_app
from warlog_orders.gateway import Gateway
from warlog_orders.settings import GatewaySettings
from warlog_streams.connection import connect
from warlog_streams.running import in_background, repeat
from warlog_streams.store import Store
from warlog_streams.uptime import BEAT_EVERY_S
from warlog_streams.web import serve_web

log = structlog.get_logger(__name__)

Settings = GatewaySettings


async def serve(settings: GatewaySettings) -> None:
    async with connect(settings, "orders") as connection:
        gateway = Gateway(Store(connection, Catalog()), settings)
        app = build_app(gateway)
        game_types = list(gateway.store.catalog.newest_game_types())
        async with in_background(repeat("heartbeat", BEAT_EVERY_S, gateway.submissions.beat)):
            log.info("started", port=settings.port, game_types=game_types)
            await serve_web(app, settings.host, settings.port)
