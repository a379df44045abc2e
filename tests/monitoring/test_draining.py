"""SIGTERM, and a rolling restart of everything in mid-game."""

import asyncio
import signal

import httpx
import pytest

from tests.monitoring.balancer import PROBE_EVERY_S, balancer
from tests.monitoring.watched import watched_site
from tests.services.site import ALL_GAME_TYPES, bid, eventually
from warlog.local.stack import SERVICES
from warlog_client import Client, TurnResolved
from warlog_engine.verify import verify
from warlog_events.outcomes import Resolved


async def stopped(process):
    await eventually(lambda: not process.is_running)


async def test_a_draining_gateway_is_unready_but_answers_until_it_closes(tmp_path):
    with watched_site(tmp_path, WARLOG_DRAIN_S="600", WARLOG_ANSWER_WAIT_S="60") as site:
        async with site.closing:
            await site.until_ready()
            game, (_, red, _) = await site.started_game("council", seats=3)
            http, gateway = site.http(red), site.process("orders")

            for name in SERVICES:
                site.process(name).send(signal.SIGTERM)
                await site.until_metric(name, "warlog_ready", 0)
                assert (await site.ask(name, "/readyz")).text == "draining\n"
                assert (await site.ask(name, "/healthz")).status_code == 200
            path = f"/games/{game}/turns/1/orders"
            answer = await http.put(path, json={"orders": bid(1)})
            assert (answer.status_code, answer.headers["Connection"]) == (200, "close")

            site.process("resolver").send(signal.SIGTERM)
            await stopped(site.process("resolver"))
            waiting = asyncio.create_task(http.put(path, json={"orders": bid(2)}))
            await site.until_metric("orders", "warlog_backlog_messages", 1, queue="inputs")
            gateway.send(signal.SIGTERM)
            cut_short = await waiting

            assert (cut_short.status_code, cut_short.json()["code"]) == (503, "unavailable")
            assert cut_short.headers["Retry-After"] == "1"
            await stopped(gateway)
            for name in ("orders", "resolver"):
                assert site.log_lines(name)[-1]["event"] == "stopped"
            # At level info, a request leaves no line.
            assert not [line for line in site.log_lines("orders") if "route" in line]


class Table:
    """A seat that bids in each round of a modded game, as soon as it is told of it."""

    def __init__(self, game, player):
        self.game, self.player = game, player
        self.receipts, self.pushed = [], []

    async def play(self, until):
        async for update in self.player.updates(self.game, "start"):
            if isinstance(update, TurnResolved):
                self.pushed.append(update.turn)
                if until.done():
                    return
                if update.turn % 2 == 0:
                    await asyncio.sleep(0.2)
                    answer = await self.player.commit(self.game, update.turn + 1, bid(1))
                    assert answer.status == "accepted"
                    self.receipts.append(answer.receipt)

    async def plays_on(self):
        enough = len(self.receipts) + 2
        await eventually(lambda: len(self.receipts) >= enough)


async def statuses_without_retrying(url, until):
    statuses = set()
    async with httpx.AsyncClient(verify=False, timeout=60) as http:
        while not until.done():
            statuses.add((await http.get(f"{url}/v1/game-types")).status_code)
            await asyncio.sleep(0.05)
    return statuses


async def roll(site, table):
    async def restart(name):
        site.process(name).send(signal.SIGTERM)
        await stopped(site.process(name))
        site.process(name).start()
        await site.until_ready(name)

    for suffix in ("", "-2") * 2:
        await asyncio.gather(*(restart(name + suffix) for name in SERVICES))
        await table.plays_on()


@pytest.mark.long
async def test_a_rolling_restart_gives_a_retrying_client_no_error(tmp_path):
    with watched_site(tmp_path, WARLOG_DRAIN_S=str(8 * PROBE_EVERY_S)) as site:
        for name in SERVICES:
            site.stack.add(name, f"{name}-2")
        await site.until_ready(*site.stack.monitor_ports)
        async with (
            site.closing,
            balancer(site, "orders", "orders-2") as url,
            balancer(site, "notifier", "notifier-2") as feed_url,
            Client(url, site.token(), feed_url=feed_url) as red,
        ):
            terms = {"mods": [{"name": "generous"}], "settings": {"rounds": 999, "ruling_ms": 50}}
            game, _ = await site.started_game("council", players=[site.client(), red], **terms)
            table = Table(game, red)

            async with asyncio.TaskGroup() as group:
                rolling = group.create_task(roll(site, table))
                group.create_task(table.play(until=rolling))
                statuses = group.create_task(statuses_without_retrying(url, until=rolling))
            export = await site.client(roles=["auditor"]).export(game)
        logged = [line for name in site.stack.monitor_ports for line in site.log_lines(name)]

    outcomes = verify(export, ALL_GAME_TYPES, receipts=table.receipts).outcomes
    resolved = [fact for each in outcomes for fact in each.facts if isinstance(fact, Resolved)]
    assert [fact.turn for fact in resolved] == list(range(len(resolved)))
    assert not any(fact.change.failures for fact in resolved)
    assert table.pushed == list(range(len(table.pushed)))
    assert statuses.result() == {200}
    assert [line for line in logged if line["level"] == "error"] == []
