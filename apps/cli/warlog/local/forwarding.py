"""Writing a connection's requests out again, each with the address that it came from."""

from collections.abc import Iterator
from dataclasses import dataclass

import httptools

MAX_HEAD_BYTES = 128 * 1024

_FORWARDED_FOR = b"x-forwarded-for"


class BadRequestError(Exception):
    pass


@dataclass(frozen=True)
class Piece:
    data: bytes
    path: bytes | None = None
    """Set on the piece with which a request begins."""


class Forwarding:
    """The services believe X-Forwarded-For from this machine, so no caller may have its last word.

    The methods that start with `on_` are the parser's.
    """

    def __init__(self, peer: str) -> None:
        self._peer = peer.encode()
        self._parser: httptools.HttpRequestParser | None = httptools.HttpRequestParser(self)
        self._pieces: list[Piece] = []
        self._path = b""
        self._headers: list[tuple[bytes, bytes]] = []
        self._head_bytes = 0
        self._in_body = self._is_chunked = False

    def pieces_of(self, chunk: bytes) -> list[Piece]:
        if self._parser is None:
            return [Piece(chunk)]
        try:
            self._parser.feed_data(chunk)
        except httptools.HttpParserUpgrade as upgrade:
            self._parser = None
            self._pieces.append(Piece(chunk[upgrade.args[0] :]))
        except httptools.HttpParserError:
            raise BadRequestError from None
        pieces, self._pieces = self._pieces, []
        self._head_bytes = 0 if pieces else self._head_bytes + len(chunk)
        if self._head_bytes > MAX_HEAD_BYTES:
            raise BadRequestError
        return pieces

    def on_url(self, part: bytes) -> None:
        self._path += part

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self._in_body:
            self._headers.append((name.lower(), value))

    def on_headers_complete(self) -> None:
        assert self._parser is not None
        method, version = self._parser.get_method(), self._parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self._path, version)]
        lines += map(b": ".join, self._headers_to_send(self._parser.should_upgrade()))
        self._pieces.append(Piece(b"\r\n".join([*lines, b"", b""]), self._path))
        self._in_body, self._is_chunked = True, bool(self._values(b"transfer-encoding"))

    def on_body(self, part: bytes) -> None:
        self._pieces.append(
            Piece(b"%x\r\n%s\r\n" % (len(part), part) if self._is_chunked else part)
        )

    def on_message_complete(self) -> None:
        assert self._parser is not None
        # After an upgrade the parser skips the body, which is then passed on as it comes.
        if self._is_chunked and not self._parser.should_upgrade():
            self._pieces.append(Piece(b"0\r\n\r\n"))
        self._path, self._headers, self._in_body = b"", [], False

    def _headers_to_send(self, is_upgrade: bool) -> Iterator[tuple[bytes, bytes]]:
        replaced = {_FORWARDED_FOR}
        if is_upgrade:
            # What follows passes unread, so the service must not take it for further requests.
            replaced |= {b"connection", b"upgrade"}
            if [value.lower() for value in self._values(b"upgrade")] == [b"websocket"]:
                yield from ((b"connection", b"upgrade"), (b"upgrade", b"websocket"))
            else:
                yield b"connection", b"close"
        yield from (header for header in self._headers if header[0] not in replaced)
        yield _FORWARDED_FOR, b", ".join([*self._values(_FORWARDED_FOR), self._peer])

    def _values(self, name: bytes) -> list[bytes]:
        return [value for each, value in self._headers if each == name]
