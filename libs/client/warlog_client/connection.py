"""Requests that are retried under one key, and feeds that are resumed."""

import asyncio
import secrets
import ssl
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, Self, TypeVar

import httpx
from cachetools import LRUCache
from msgspec import DecodeError
from websockets.exceptions import WebSocketException

from warlog_client.errors import ProblemError
from warlog_client.feed_socket import FeedSocket
from warlog_client.feeds import follow
from warlog_client.paths import game_path, given, query_string
from warlog_client.patience import Patience
from warlog_engine.told import (
    Answer,
    Problem,
)
from warlog_engine.told_commands import CommandAnswered
from warlog_events.record import decode, encode

T = TypeVar("T")

_PASSING_STATUSES = (502, 503, 504)
_TIMEOUT_S = 60
_SOCKET_TIMEOUT_S = 10
_SEAT_ROUTES = {
    "commit": ("PUT", "orders"),
    "commit_note": ("POST", "notes"),
    "withdraw": ("DELETE", "orders"),
    "act": ("POST", "actions"),
}
_CACHED_BYTES = 8 * 1024 * 1024
_BYTES = "application/octet-stream"


class Connection:
    def __init__(
        self, url: str, token: str = "", *, feed_url: str | None = None, patience_s: float = 60
    ) -> None:
        self.token = token
        self._feed_url = "ws" + (feed_url or url).rstrip("/").removeprefix("http").removeprefix(
            "ws"
        )
        self._patience_s = patience_s
        self._sockets: dict[str, FeedSocket] = {}
        """By game, the open feeds that carry commands."""
        self._tagged: LRUCache[str, tuple[str, bytes]] = LRUCache(
            _CACHED_BYTES, lambda each: min(len(each[1]) + 1024, _CACHED_BYTES)
        )
        self._http = httpx.AsyncClient(
            base_url=f"{url.rstrip('/')}/v1", timeout=_TIMEOUT_S, verify=_tls_context()
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def answer(self, game: str, request: str) -> Answer:
        return await self._get(game_path(game, "requests", request), Answer)

    def _follow(
        self, path: str, cursor: str | None, kinds: Any, commands_of: str | None = None
    ) -> AsyncGenerator[Any]:
        url = f"{self._feed_url}/v1/feeds{path}"
        lend = partial(self._lending, commands_of)
        return follow(url, self.token, cursor, self._patience_s, kinds, lend)

    @contextmanager
    def _lending(self, game: str | None, socket: FeedSocket) -> Iterator[None]:
        if game is not None:
            self._sockets[game] = socket
        try:
            yield
        finally:
            if game is not None and self._sockets.get(game) is socket:
                del self._sockets[game]

    async def _get(self, path: str, kind: type[T]) -> T:
        return decode(await self._send("GET", path), kind)

    async def _post_once(self, path: str, body: object, kind: type[T], key: str | None = None) -> T:
        return decode(await self._send("POST", path, body, key or secrets.token_hex(16)), kind)

    async def _post(self, game: str, turn: int, what: str, key: str | None, **body: Any) -> Answer:
        return await self._command("POST", game_path(game, "turns", turn, what), given(**body), key)

    async def _seat_command(
        self, kind: str, game: str, turn: int, key: str | None, **body: Any
    ) -> Answer:
        """Over the game's socket if one is lent. After any trouble there, by HTTP under one key."""
        key, body = key or secrets.token_hex(16), given(**body)
        if socket := self._sockets.get(game):
            with suppress(WebSocketException, OSError):
                async with asyncio.timeout(_SOCKET_TIMEOUT_S):
                    reply = await socket.ask(
                        key, encode({"type": kind, "key": key, "turn": turn, **body})
                    )
                if isinstance(reply, CommandAnswered):
                    return await self._settled(reply.answer)
                if not _is_passing(reply.problem):
                    raise ProblemError(reply.problem)
        method, what = _SEAT_ROUTES[kind]
        path = game_path(game, "turns", turn, what)
        if method == "DELETE":
            return await self._command(method, path + query_string(**body), key=key)
        return await self._command(method, path, body, key)

    async def _command(
        self, method: str, path: str, body: object = None, key: str | None = None
    ) -> Answer:
        sent = await self._send(method, path, body, key or secrets.token_hex(16))
        return await self._settled(decode(sent, Answer))

    async def _settled(self, answer: Answer) -> Answer:
        patience = Patience(self._patience_s)
        while answer.status == "pending" and await patience.pause():
            answer = await self.answer(answer.game, answer.request)
        return answer

    async def _send(
        self,
        method: str,
        path: str,
        body: object = None,
        key: str | None = None,
        files: Mapping[str, bytes] | None = None,
        *,
        may_repeat: bool = True,
    ) -> bytes:
        """Without `may_repeat`, it is sent again only if the server cannot have acted on it."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        known = self._tagged.get(path) if method == "GET" else None
        headers |= {"If-None-Match": known[0]} if known else {}
        content = body if body is None or isinstance(body, bytes) else encode(body)
        if content is not None:
            headers["Content-Type"] = _BYTES if content is body else "application/json"
        patience = Patience(self._patience_s)
        while True:
            try:
                response = await self._http.request(
                    method, path, content=content, files=files, headers=headers
                )
            except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError) as error:
                was_not_sent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                if not ((may_repeat or was_not_sent) and await patience.pause()):
                    raise
                continue
            if known and response.status_code == 304:
                return known[1]
            if response.is_success:
                if tag := response.headers.get("ETag"):
                    self._tagged[path] = (tag, response.content)
                return response.content
            problem = _problem_in(response)
            is_harmless = may_repeat or problem.code == "rate_limited"
            if not (is_harmless and await _waited_out(problem, response, patience)):
                raise ProblemError(problem)


def _is_passing(problem: Problem) -> bool:
    return problem.code == "rate_limited" or problem.status in _PASSING_STATUSES


async def _waited_out(problem: Problem, response: httpx.Response, patience: Patience) -> bool:
    if problem.code == "rate_limited":
        return await patience.pause_for(float(response.headers.get("Retry-After", 1)))
    return problem.status in _PASSING_STATUSES and await patience.pause()


@cache
def _tls_context() -> ssl.SSLContext:
    """Loading the certificates takes longer than most requests."""
    return httpx.create_ssl_context()


def _problem_in(response: httpx.Response) -> Problem:
    try:
        return decode(response.content, Problem)
    except DecodeError:
        status, reason = response.status_code, response.reason_phrase
        return Problem("about:blank", reason, status, "not_warlog", f"{status} {reason}")
