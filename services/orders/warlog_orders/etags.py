"""ETags that are hashes of what the caller is sent, and so count nothing that is hidden."""

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.types import ASGIApp, HTTPResponseStartEvent, Message, Receive, Scope, Send

from warlog_events.record import digest


def with_etags(app: ASGIApp) -> ASGIApp:
    async def tagging(scope: Scope, receive: Receive, send: Send) -> None:
        is_read = scope.get("method") == "GET"
        await app(scope, receive, _Tagger(scope, send).send if is_read else send)

    return tagging


class _Tagger:
    """Holds the headers back until the body is known. A streamed body gets no tag."""

    def __init__(self, scope: Scope, send: Send) -> None:
        self._known = Headers.from_scope(scope).get("if-none-match", "")
        self._send = send
        self._start: HTTPResponseStartEvent | None = None

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 200:
            self._start = message
            return
        if (start := self._start) is not None:
            self._start = None
            if message["type"] == "http.response.body" and not message.get("more_body"):
                message["body"] = self._tag(start, message["body"])
            await self._send(start)
        await self._send(message)

    def _tag(self, start: HTTPResponseStartEvent, body: bytes) -> bytes:
        headers = MutableScopeHeaders.from_message(start)
        headers["ETag"] = tag = f'"{digest(body)[:32]}"'
        if headers.get("Cache-Control") == "no-store":
            headers["Cache-Control"] = "private, no-cache"
        known = {each.strip().removeprefix("W/") for each in self._known.split(",")}
        if known.isdisjoint((tag, "*")):
            return body
        start["status"] = 304
        del headers["Content-Length"]
        return b""
