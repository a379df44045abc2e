"""Requests that take no idempotency key must not act twice."""

import asyncio

import httpx
import pytest

from warlog_client import Client


@pytest.mark.parametrize(
    "call", [lambda client: client.advance_clock(1), lambda client: client.create_api_key("bot")]
)
async def test_a_request_without_a_key_is_not_repeated_when_its_answer_is_lost(call):
    requests = []

    async def hang_up(reader, writer):
        requests.append(await reader.readuntil(b"}"))
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with Client(f"http://127.0.0.1:{port}", patience_s=2) as client:
            with pytest.raises(httpx.RemoteProtocolError):
                await call(client)

    assert len(requests) == 1
