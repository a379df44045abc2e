"""Probes, metrics and back-pressure while parts are missing."""

import asyncio
import signal

import pytest

from tests.monitoring.watched import watched_site
from tests.services.site import ALL_GAME_TYPES, bid, eventually, reaches_turn
from warlog.local.stack import SERVICES
from warlog_engine.verify import verify
from warlog_streams.running import now_ms


@pytest.fixture
async def site(tmp_path):
    with watched_site(tmp_path, WARLOG_ANSWER_WAIT_S="0.2", WARLOG_MAX_BACKLOG="3") as site:
        async with site.closing:
            await site.until_ready()
            yield site


async def test_far_behind_resolvers_bring_503s_for_which_nobody_is_late(site):
    game, (_, red, blue) = await site.started_game("council", seats=3, settings={"bid_ms": 8000})
    deadline_ms = (await red.view(game)).deadline_ms
    await site.until_metric("orders", "warlog_backlog_messages", 0, queue="inputs")
    site.process("resolver").kill()
    path = f"/games/{game}/turns/1/orders"

    stored = await asyncio.gather(
        *(site.http(red).put(path, json={"orders": bid(amount)}) for amount in range(1, 5))
    )
    await site.until_metric("orders", "warlog_clocks_paused", 1, reason="backlog")
    refused = await site.http(blue).put(path, json={"orders": bid(9)})

    assert [each.status_code for each in stored] == [202] * 4
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert refused.headers["Retry-After"] == "2"
    assert await site.metric("orders", "warlog_backlog_messages", queue="inputs") == 4
    await eventually(lambda: now_ms() > deadline_ms)
    await site.until_metric("orders", "warlog_overdue_turns", 1)
    assert await site.metric("orders", "warlog_inputs_stalled_seconds") > 0
    assert await site.is_ready("orders")
    assert (await blue.view(game)).turn == 1

    site.restart("resolver")
    assert (await blue.commit(game, 1, bid(9))).status == "accepted"
    await site.until_metric("orders", "warlog_overdue_turns", 0)
    await site.until_metric("orders", "warlog_backlog_messages", 0, queue="inputs")
    assert verify(await site.client(roles=["auditor"]).export(game), ALL_GAME_TYPES).outcomes

    site.process("nats").kill()
    await site.until_metric("resolver", "warlog_ready", 0)
    assert (await site.ask("resolver", "/healthz")).status_code == 200


@pytest.mark.long
async def test_the_lag_is_known_with_no_worker_alive_and_an_outage_fails_only_readiness(site):
    game, (_, red) = await site.started_game("council", mods=[{"name": "generous"}])
    await reaches_turn(red, game, 1)
    await site.until_metric("orders", "warlog_backlog_messages", 0, queue="jobs")
    site.process("mods").kill()
    await red.commit(game, 1, bid(1))
    await site.until_metric("orders", "warlog_backlog_messages", 1, queue="jobs")

    # As before the first resolver has started, or after a restore.
    site.process("resolver").kill()
    async with site.store() as store:
        await store.connection.js.delete_consumer("GAMES", f"r{game.partition('-')[0]}")
    inputs = await site.input_count(game)
    assert await site.metric("orders", "warlog_backlog_messages", queue="inputs") == inputs

    site.restart("mods")
    site.restart("resolver")
    await site.until_ready()
    site.process("nats").kill()
    for name in SERVICES:
        await site.until_metric(name, "warlog_ready", 0)
        assert (await site.ask(name, "/readyz")).status_code == 503
        assert (await site.ask(name, "/healthz")).status_code == 200
    assert await site.metric("orders", "warlog_backlog_messages") is None

    site.restart("nats")
    await site.until_ready()
    await reaches_turn(red, game, 2)


@pytest.mark.long
async def test_a_nats_server_that_is_connected_but_silent_fails_readiness(site):
    site.process("nats").send(signal.SIGSTOP)
    try:
        answer = await site.ask("orders", "/readyz")
    finally:
        site.process("nats").send(signal.SIGCONT)

    assert (answer.status_code, "the log does not answer" in answer.text) == (503, True)
