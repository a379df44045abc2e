"""Requests that a stream's leader does not answer, as in an election."""

import asyncio

import nats.errors
import pytest

from warlog.local.nats_server import local_nats
from warlog_streams import insisting
from warlog_streams.insisting import InsistentClient

READ = "$JS.API.STREAM.MSG.GET.ELECTING"


@pytest.fixture
async def client(tmp_path, monkeypatch):
    monkeypatch.setattr(insisting, "ASK_AGAIN_S", 0.02)
    (tmp_path / "logs").mkdir()
    server, url = local_nats(tmp_path)
    # Without JetStream, the test can answer in its place.
    config = tmp_path / "nats.conf"
    config.write_text(config.read_text().partition("jetstream")[0])
    server.start()
    try:
        server.wait_until_listening()
        async with InsistentClient() as client:
            await client.connect(url)
            yield client
    finally:
        server.kill()


async def overheard(client, subject):
    asked = asyncio.Queue()
    await client.subscribe(subject, cb=asked.put)
    return asked


async def test_headers_arrive_as_they_were_sent(client):
    headers = {"Nats-Schedule": "@at 2027-01-01T03:00:00Z", "Empty": "", "Text": "zażółć"}
    heard = await overheard(client, "greetings")

    await client.publish("greetings", headers=headers)

    assert (await heard.get()).headers == headers


@pytest.mark.parametrize("answered", [-1, 1], ids=["by a new leader", "by a slow one"])
async def test_a_read_is_asked_again_until_any_try_is_answered(client, answered):
    asked = await overheard(client, READ)

    reading = asyncio.create_task(client.request(READ, b"which", timeout=60))
    tries = [await asked.get() for _ in range(4)]
    await tries[answered].respond(b"this")

    assert (await reading).data == b"this"
    assert {each.data for each in tries} == {b"which"}


async def test_a_read_that_nobody_answers_still_times_out(client):
    await overheard(client, READ)

    with pytest.raises(nats.errors.TimeoutError):
        await client.request(READ, timeout=0.1)


async def test_a_write_is_sent_once(client):
    asked = await overheard(client, "games.0.some.in")

    with pytest.raises(nats.errors.TimeoutError):
        await client.request("games.0.some.in", timeout=0.1)
    await asked.get()
    await client.flush()

    assert asked.empty()
