"""uvicorn, as the public ports and the monitor port both use it."""

import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import uvicorn

from warlog_streams.errors import StartError

if TYPE_CHECKING:
    from litestar.types import Send


class WebServer(uvicorn.Server):
    def __init__(self, app: Any, close_within_s: int, **options: Any) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=close_within_s,
            **options,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again, before the service has closed down."""
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise StartError(f"cannot listen on {host}:{port}: {error.strerror}") from None


async def respond(
    send: "Send",
    status: int,
    body: bytes,
    media_type: str = "text/plain; charset=utf-8",
    more_headers: Iterable[tuple[bytes, bytes]] = (),
) -> None:
    headers = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % len(body))]
    headers += more_headers
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})
