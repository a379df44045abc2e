"""The one port of `warlog up`, in front of two stand-ins that tell what they were sent."""

import asyncio
import socket
from contextlib import AsyncExitStack, closing

import pytest
import uvicorn

from warlog.local.forwarding import MAX_HEAD_BYTES
from warlog.local.front import front, listen_on

CALLER = "127.0.0.2"
FORGED = b"X-Forwarded-For: 192.0.2.9\r\n"


def stand_in(name, heard):
    async def app(scope, receive, send):
        body, more = b"", True
        while more:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body")
        heard.append((name, scope["client"][0], body))
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})

    return uvicorn.Server(
        uvicorn.Config(app, lifespan="off", log_config=None, ws="websockets-sansio")
    )


@pytest.fixture
async def exchange():
    """Sends the parts from an address, and gives the answer and what the services heard."""
    heard, ports = [], []
    async with AsyncExitStack() as stack:
        for name in ("gateway", "notifier"):
            server, inner = stand_in(name, heard), socket.create_server(("127.0.0.1", 0))
            ports.append(inner.getsockname()[1])
            server.config.load()
            server.lifespan = server.config.lifespan_class(server.config)
            await server.startup([inner])
            stack.push_async_callback(server.shutdown, [inner])
        listener = listen_on("127.0.0.1", 0)
        await stack.enter_async_context(front(listener, *ports))

        async def send(*parts, source=CALLER):
            address = listener.getsockname()
            reader, writer = await asyncio.open_connection(*address, local_addr=(source, 0))
            with closing(writer):
                for part in parts:
                    writer.write(part)
                    await asyncio.sleep(0)
                return await asyncio.wait_for(reader.read(), 60), heard

        yield send


def request(path=b"/v1/clock", headers=b"", body=b"", connection=b"close"):
    head = b"POST %s HTTP/1.1\r\nHost: x\r\nConnection: %s\r\n%s\r\n" % (path, connection, headers)
    return head + body


@pytest.mark.parametrize(
    ("path", "service"), [(b"/v1/x", "gateway"), (b"/v1/feeds/me", "notifier")]
)
async def test_a_service_hears_the_callers_own_address_whatever_they_claim(exchange, path, service):
    _, heard = await exchange(request(path, FORGED + FORGED.lower()))

    assert heard == [(service, CALLER, b"")]


async def test_a_proxy_on_the_same_machine_is_believed(exchange):
    _, heard = await exchange(request(headers=FORGED), source="127.0.0.1")

    assert heard == [("gateway", "192.0.2.9", b"")]


@pytest.mark.parametrize("size", [1, 7, 1000])
async def test_requests_keep_their_bodies_however_the_bytes_are_cut(exchange, size):
    sent = b"".join(
        [
            request(b"/a", b"Content-Length: 3\r\n", b"one", b"keep-alive"),
            request(
                b"/b",
                FORGED + b"Transfer-Encoding: chunked\r\n",
                b"1\r\nt\r\n2\r\nwo\r\n0\r\n" + FORGED + b"\r\n",
                b"keep-alive",
            ),
            request(b"/c", FORGED),
        ]
    )

    _, heard = await exchange(*(sent[at : at + size] for at in range(0, len(sent), size)))

    assert heard == [("gateway", CALLER, body) for body in (b"one", b"two", b"")]


async def test_an_upgrade_that_is_not_taken_keeps_its_body_and_ends_the_connection(exchange):
    upgrade = request(b"/a", b"Upgrade: h2c\r\nContent-Length: 3\r\n", b"one", b"Upgrade")

    answer, heard = await exchange(upgrade)

    assert (answer.split()[1], heard) == (b"204", [("gateway", CALLER, b"one")])


async def test_a_websocket_has_its_callers_address(exchange):
    key = b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    asked = request(b"/v1/feeds/me", FORGED + b"Upgrade: WebSocket\r\n" + key, b"", b"Upgrade")

    _, heard = await exchange(asked.replace(b"POST", b"GET"))

    assert heard == [("notifier", CALLER, b"")]


@pytest.mark.parametrize(
    "sent",
    [b"\x16\x03\x01 a TLS greeting", b"GET /" + b"a" * (MAX_HEAD_BYTES - 4)],
    ids=["tls", "endless"],
)
async def test_what_is_no_request_is_refused(exchange, sent):
    answer, heard = await exchange(sent)

    assert (answer.split()[1], heard) == (b"400", [])
