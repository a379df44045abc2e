"""One viewer's WebSocket: a subscription comes in, and updates go out until the game is over."""

import asyncio
from contextlib import aclosing, suppress
from typing import Any

import structlog
from litestar import WebSocket
from litestar.exceptions import WebSocketException
from msgspec import DecodeError, Struct

from warlog_engine.feed import Cursor, Feed
from warlog_events.record import decode, encode
from warlog_events.refusal import RefusalError
from warlog_notifier.hub import Hub
from warlog_streams.errors import PASSING, describe
from warlog_streams.ids import checked_game_id
from warlog_streams.problems import problem_of, unavailable
from warlog_streams.running import cancel_all, now_ms
from warlog_streams.store import Store, game_of
from warlog_streams.tokens import Caller, Tokens, expired_token

log = structlog.get_logger(__name__)

Socket = WebSocket[Any, Any, Any]

_SUBSCRIBE_WITHIN_S = 10
_GAME_OVER = 1000
_CLOSE_CODES_FROM = 4000


class Subscription(Struct, forbid_unknown_fields=True):
    """The first message. A browser cannot set headers, and a token must stay out of the URL."""

    token: str
    cursor: str | None = None


class Sockets:
    def __init__(self, store: Store, hub: Hub, tokens: Tokens) -> None:
        self._store = store
        self._hub = hub
        self._tokens = tokens

    async def serve(self, socket: Socket, game_id: str) -> None:
        await socket.accept()
        with suppress(WebSocketException, OSError):
            try:
                subscription = await _subscription(socket)
                await self._serve(socket, checked_game_id(game_id), subscription)
            except RefusalError as refusal:
                await _refuse(socket, refusal)
            except PASSING as error:
                log.warning("closing a feed", game=game_id, cause=describe(error))
                await _refuse(socket, unavailable())

    async def _serve(self, socket: Socket, game_id: str, subscription: Subscription) -> None:
        caller = self._tokens.caller(subscription.token)
        pushing = asyncio.create_task(self._push(socket, game_id, caller, subscription.cursor))
        listening = asyncio.create_task(_until_closed(socket))
        try:
            done, _ = await asyncio.wait(
                (pushing, listening),
                timeout=caller.expires_s - now_ms() / 1000,
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            await cancel_all(pushing, listening)
        if not done:
            raise expired_token()
        if pushing in done:
            pushing.result()
            await socket.close(_GAME_OVER, "game_over")

    async def _push(self, socket: Socket, game_id: str, caller: Caller, cursor: str | None) -> None:
        replica = await self._store.current(game_id)
        game = game_of(replica)
        after = Cursor(game.last_resolved_turn + 1, 0) if cursor is None else Cursor.parse(cursor)
        feed = Feed(await self._store.rulebook(game.terms), game, caller.account, after)
        with self._hub.watching(game_id, after=feed.first_place - 1) as tail:
            async with aclosing(tail.outcomes()) as outcomes:
                async for stored in outcomes:
                    for update in feed.updates(stored.outcome):
                        await socket.send_text(encode(update).decode())
                    if stored.place == replica.place or feed.finished:
                        feed.check_cursor_was_reached()
                    if feed.finished:
                        return


async def _subscription(socket: Socket) -> Subscription:
    expected = 'The first message must be {"token": ...}, perhaps with a "cursor"'
    try:
        async with asyncio.timeout(_SUBSCRIBE_WITHIN_S):
            return decode((await socket.receive_text()).encode(), Subscription)
    except TimeoutError:
        raise RefusalError("missing_token", f"{expected}.") from None
    except DecodeError as error:
        raise RefusalError("invalid_request", f"{expected}: {error}.") from None


async def _until_closed(socket: Socket) -> None:
    with suppress(WebSocketException):
        while True:
            await socket.receive_text()


async def _refuse(socket: Socket, refusal: RefusalError) -> None:
    problem = problem_of(refusal)
    await socket.send_text(encode(problem).decode())
    await socket.close(_CLOSE_CODES_FROM + problem.status, problem.code)
