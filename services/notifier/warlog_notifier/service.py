"""Wiring the notifier."""

import structlog
from faststream.nats import NatsBroker, NatsMessage
from litestar import Litestar, Response, get, websocket
from litestar.types import ExceptionHandlersMap

from warlog_engine.catalog import Catalog
from warlog_engine.told import Problem
from warlog_events.refusal import RefusalError
from warlog_notifier.hub import Hub
from warlog_notifier.settings import NotifierSettings
from warlog_notifier.sockets import Socket, Sockets
from warlog_streams.brokers import consuming, new_broker
from warlog_streams.connection import Connection, connect
from warlog_streams.ids import game_in
from warlog_streams.layout import LIVE_SUBJECTS
from warlog_streams.problems import PROBLEM_MEDIA_TYPE, problem_of
from warlog_streams.running import in_background, repeat
from warlog_streams.store import Store
from warlog_streams.tokens import Tokens
from warlog_streams.web import serve_web

log = structlog.get_logger(__name__)

Settings = NotifierSettings

_SWEEP_S = 3.0


async def serve(settings: NotifierSettings) -> None:
    async with connect(settings, "notifier") as connection:
        store = Store(connection, Catalog(mods=()))
        hub = Hub(store.log)
        sockets = Sockets(store, hub, Tokens(settings.token_secret.get_secret_value()))
        broker = new_broker(settings, "notifier")
        _subscribe(broker, hub)
        async with consuming(broker), in_background(repeat("sweep", _SWEEP_S, hub.sweep)):
            game_types = list(store.catalog.newest_game_types())
            log.info("started", port=settings.port, game_types=game_types)
            await serve_web(_app(sockets, connection), settings.host, settings.port)


def _subscribe(broker: NatsBroker, hub: Hub) -> None:
    @broker.subscriber(LIVE_SUBJECTS, no_reply=True, decoder=_undecoded)
    async def on_outcome(message: NatsMessage) -> None:
        await hub.on_live(game_in(message.raw_message.subject), message.body, message.headers)


async def _undecoded(message: NatsMessage) -> bytes:
    """FastStream would parse every body as JSON, watched or not."""
    return bytes(message.body)


def _app(sockets: Sockets, connection: Connection) -> Litestar:
    @websocket("/v1/feeds/games/{game:str}")
    async def feed(socket: Socket, game: str) -> None:
        await sockets.serve(socket, game)

    @get("/healthz")
    async def health() -> Response[str]:
        return Response("ok") if connection.is_up else Response("no NATS", status_code=503)

    handlers: ExceptionHandlersMap = {404: _not_a_feed, 405: _not_a_feed}
    return Litestar(
        [feed, health], exception_handlers=handlers, openapi_config=None, logging_config=None
    )


def _not_a_feed(_request: object, _error: Exception) -> Response[Problem]:
    detail = "The notifier takes only WebSocket connections, at /v1/feeds/games/{game}."
    problem = problem_of(RefusalError("unknown_route", detail))
    return Response(problem, status_code=problem.status, media_type=PROBLEM_MEDIA_TYPE)
