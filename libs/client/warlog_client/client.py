"""One account's connection to a server."""

import secrets
import ssl
from collections.abc import AsyncGenerator, Mapping, Sequence
from functools import cache
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from msgspec import DecodeError

from warlog_client.errors import ProblemError
from warlog_client.feeds import follow
from warlog_client.patience import Patience
from warlog_engine.told import (
    Answer,
    GameSummary,
    GameView,
    GuestToken,
    MapSummary,
    Problem,
    Standings,
    TurnReport,
    Update,
)
from warlog_events.record import decode, encode

T = TypeVar("T")

_PASSING_STATUSES = (502, 503, 504)
_TIMEOUT_S = 60


class Client:
    """Retries through restarts and outages for `patience_s`, each command under one key.

    Commands wait for their verdict and raise `ProblemError` if refused. An answer is `pending`
    only if patience ran out first: the command is then stored, and `answer` asks again.
    """

    def __init__(
        self, url: str, token: str = "", *, feed_url: str | None = None, patience_s: float = 60
    ) -> None:
        self.token = token
        self._feed_url = "ws" + (feed_url or url).rstrip("/").removeprefix("http").removeprefix(
            "ws"
        )
        self._patience_s = patience_s
        self._http = httpx.AsyncClient(
            base_url=f"{url.rstrip('/')}/v1", timeout=_TIMEOUT_S, verify=_tls_context()
        )

    @classmethod
    async def guest(cls, url: str, *, feed_url: str | None = None, patience_s: float = 60) -> Self:
        """A new account on a server in local mode."""
        client = cls(url, feed_url=feed_url, patience_s=patience_s)
        try:
            client.token = decode(await client._send("POST", "/tokens"), GuestToken).token
        except BaseException:
            await client.close()
            raise
        return client

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def upload_map(
        self, game_type: str, data: bytes, drawing: bytes | None = None
    ) -> MapSummary:
        files = {"map": data} if drawing is None else {"map": data, "drawing": drawing}
        path = f"/game-types/{quote(game_type, safe='')}/maps"
        return decode(await self._send("POST", path, files=files), MapSummary)

    async def create_game(self, game_type: str, *, key: str | None = None, **terms: Any) -> Answer:
        """`terms` are the fields of `POST /v1/games`: seats, map, settings, mods and so on."""
        return await self._command("POST", "/games", {"game_type": game_type, **terms}, key)

    async def join(
        self, game: str, seat: int | None = None, *, entropy: str | None = None
    ) -> Answer:
        body = {"seat": seat, "entropy": secrets.token_hex(16) if entropy is None else entropy}
        return await self._command("POST", _path(game, "join"), body)

    async def start(self, game: str) -> Answer:
        return await self._command("POST", _path(game, "start"))

    async def commit(
        self, game: str, turn: int, orders: Sequence[Any], *, key: str | None = None
    ) -> Answer:
        path = _path(game, "turns", turn, "orders")
        return await self._command("PUT", path, {"orders": orders}, key)

    async def withdraw(self, game: str, turn: int, *, key: str | None = None) -> Answer:
        return await self._command("DELETE", _path(game, "turns", turn, "orders"), key=key)

    async def act(self, game: str, turn: int, action: Any, *, key: str | None = None) -> Answer:
        path = _path(game, "turns", turn, "actions")
        return await self._command("POST", path, {"action": action}, key)

    async def resume(self, game: str, turn: int, *, skip_failed: bool = False) -> Answer:
        path = _path(game, "turns", turn, "resume")
        return await self._command("POST", path, {"skip_failed": skip_failed})

    async def answer(self, game: str, request: str) -> Answer:
        return await self._get(_path(game, "requests", request), Answer)

    async def game(self, game: str) -> GameSummary:
        return await self._get(_path(game), GameSummary)

    async def map(self, game: str) -> Any:
        return await self._get(_path(game, "map"), object)

    async def view(self, game: str) -> GameView:
        return await self._get(_path(game, "view"), GameView)

    async def options(self, game: str) -> Any:
        return await self._get(_path(game, "options"), object)

    async def odds(self, game: str, question: Mapping[str, Any]) -> Any:
        return decode(await self._send("POST", _path(game, "odds"), question), object)

    async def turn(self, game: str, turn: int) -> TurnReport:
        return await self._get(_path(game, "turns", turn), TurnReport)

    async def standings(self, game: str) -> Standings:
        return await self._get(_path(game, "standings"), Standings)

    async def export(self, game: str) -> bytes:
        return await self._send("GET", _path(game, "export"))

    async def public_keys(self) -> list[str]:
        return [each["key"] for each in await self._get("/keys", list[dict[str, str]])]

    def updates(self, game: str, cursor: str | None = None) -> AsyncGenerator[Update]:
        """Each update once, after `cursor` or from the open turn's start, until the game ends."""
        url = f"{self._feed_url}/v1/feeds{_path(game)}"
        return follow(url, self.token, cursor, self._patience_s)

    async def _get(self, path: str, kind: type[T]) -> T:
        return decode(await self._send("GET", path), kind)

    async def _command(
        self, method: str, path: str, body: object = None, key: str | None = None
    ) -> Answer:
        answer = decode(await self._send(method, path, body, key or secrets.token_hex(16)), Answer)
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
    ) -> bytes:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        headers |= {} if body is None else {"Content-Type": "application/json"}
        content = None if body is None else encode(body)
        patience = Patience(self._patience_s)
        while True:
            try:
                response = await self._http.request(
                    method, path, content=content, files=files, headers=headers
                )
            except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError):
                if not await patience.pause():
                    raise
                continue
            if response.is_success:
                return response.content
            if response.status_code not in _PASSING_STATUSES or not await patience.pause():
                raise ProblemError(_problem_in(response))


@cache
def _tls_context() -> ssl.SSLContext:
    """Loading the certificates takes longer than most requests."""
    return httpx.create_ssl_context()


def _path(game: str, *parts: str | int) -> str:
    return "/games/" + "/".join(quote(str(part), safe="") for part in (game, *parts))


def _problem_in(response: httpx.Response) -> Problem:
    try:
        return decode(response.content, Problem)
    except DecodeError:
        status, reason = response.status_code, response.reason_phrase
        return Problem("about:blank", reason, status, "not_warlog", f"{status} {reason}")
