"""The notifier's addresses: each feed as a WebSocket and as server-sent events."""

from functools import cache, partial

from litestar import Litestar, Response, get, websocket
from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp, ExceptionHandlersMap

from warlog_engine.told import Problem
from warlog_events.record import encode
from warlog_events.refusal import RefusalError
from warlog_notifier.account_feeds import AccountFeeds
from warlog_notifier.asyncapi import asyncapi_document
from warlog_notifier.chat_feeds import ChatFeeds
from warlog_notifier.event_streams import EventStreams, HttpRequest
from warlog_notifier.game_feeds import GameFeeds
from warlog_notifier.game_socket import GameSocket
from warlog_notifier.live_feed import LiveFeed
from warlog_notifier.seat_commands import SeatCommands
from warlog_notifier.sockets import Socket, Sockets
from warlog_notifier.stages import Stages
from warlog_streams.connection import Connection
from warlog_streams.problems import PROBLEM_MEDIA_TYPE, problem_of

_GAME = "/v1/feeds/games/{game:str}"
_CHAT = "/v1/feeds/games/{game:str}/chat"
_LIVE = "/v1/feeds/games/{game:str}/live"
_ACCOUNT = "/v1/feeds/me"


def build_app(
    connection: Connection,
    cors: CORSConfig,
    sockets: Sockets,
    streams: EventStreams,
    games: GameFeeds,
    commands: SeatCommands,
    chats: ChatFeeds,
    accounts: AccountFeeds,
    stages: Stages,
) -> Litestar:
    @websocket(_GAME)
    async def game_socket(socket: Socket, game: str) -> None:
        both_ways = GameSocket(games, commands, socket, game)
        await sockets.serve(socket, both_ways.open, both_ways.hear)

    @websocket(_CHAT)
    async def chat_socket(socket: Socket, game: str) -> None:
        await sockets.serve(socket, partial(chats.open, game))

    @websocket(_LIVE)
    async def live_socket(socket: Socket, game: str) -> None:
        feed = LiveFeed(stages, socket, game)
        await sockets.serve(socket, feed.open, feed.hear)

    @websocket(_ACCOUNT)
    async def account_socket(socket: Socket) -> None:
        await sockets.serve(socket, accounts.open)

    @get(_GAME)
    async def game_events(request: HttpRequest, game: str) -> ASGIApp:
        return streams.response(request, partial(games.open, game))

    @get(_CHAT)
    async def chat_events(request: HttpRequest, game: str) -> ASGIApp:
        return streams.response(request, partial(chats.open, game))

    @get(_ACCOUNT)
    async def account_events(request: HttpRequest) -> ASGIApp:
        return streams.response(request, accounts.open)

    @get("/v1/feeds/asyncapi.json")
    async def description() -> Response[bytes]:
        return Response(_description(), media_type="application/json")

    @get("/healthz")
    async def health() -> Response[str]:
        return Response("ok") if connection.is_up else Response("no NATS", status_code=503)

    handlers: ExceptionHandlersMap = {404: _not_a_feed, 405: _not_a_feed}
    return Litestar(
        [
            game_socket,
            chat_socket,
            live_socket,
            account_socket,
            game_events,
            chat_events,
            account_events,
            health,
            description,
        ],
        exception_handlers=handlers,
        cors_config=cors,
        openapi_config=None,
        logging_config=None,
    )


@cache
def _description() -> bytes:
    return encode(asyncapi_document())


def _not_a_feed(_request: object, _error: Exception) -> Response[Problem]:
    detail = "There is no such feed; /v1/feeds/asyncapi.json lists them. They take only GET."
    problem = problem_of(RefusalError("unknown_route", detail))
    return Response(problem, status_code=problem.status, media_type=PROBLEM_MEDIA_TYPE)
