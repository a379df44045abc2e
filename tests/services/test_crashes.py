"""kill -9, of each process in turn."""

import asyncio
import json

import pytest

from tests.services.site import ALL_GAME_TYPES, bid, deploy_all, eventually, reaches_turn
from warlog_client import TurnResolved
from warlog_engine.verify import verify
from warlog_events.outcomes import Committed, Expired, Resolved
from warlog_streams.running import now_ms

VICTIMS = ("orders", "resolver", "mods", "notifier", "nats")


def resolved_turns(outcomes):
    return [fact.turn for each in outcomes for fact in each.facts if isinstance(fact, Resolved)]


async def kill_and_restart(site, name):
    site.process(name).kill()
    await asyncio.sleep(0.3)
    site.process(name).start()


class BusyTable:
    """Two seats that commit as fast as they can, and keep all that they are told."""

    def __init__(self, game, players):
        self.game, self.players = game, players
        self.turn, self.playing = 1, True
        self.receipts, self.pushes = [], []

    async def play(self):
        await asyncio.gather(self._watch(), self._commit_until_told_to_stop())

    async def _watch(self):
        self.pushes = [update async for update in self.players[0].updates(self.game, "start")]

    async def _commit_until_told_to_stop(self):
        while self.playing:
            await asyncio.gather(*map(self._commit, self.players))
            await reaches_turn(self.players[0], self.game, self.turn + 1)
            self.turn += 1
        await self.players[1].act(self.game, self.turn, {"type": "surrender"})

    async def _commit(self, player):
        answer = await player.commit(self.game, self.turn, await deploy_all(player, self.game))
        assert answer.status == "accepted"
        self.receipts.append(answer.receipt)


async def test_nothing_acknowledged_is_lost_when_each_process_is_killed_in_mid_game(own_site):
    site = own_site
    mods = ([], [{"name": "safe-start"}]) * 2
    tables = [BusyTable(*await site.started_game(mods=each)) for each in mods]

    async def all_play_on():
        turns = {table: table.turn for table in tables}
        await eventually(lambda: all(table.turn >= turn + 3 for table, turn in turns.items()))

    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play())
        for victim in VICTIMS:
            await all_play_on()
            await kill_and_restart(site, victim)
        await all_play_on()
        for table in tables:
            table.playing = False

    for table in tables:
        log = await table.players[0].export(table.game)
        outcomes = verify(log, deep=True, receipts=table.receipts).outcomes
        facts = [fact for outcome in outcomes for fact in outcome.facts]
        every_turn = list(range(table.turn + 1))
        assert resolved_turns(outcomes) == every_turn
        assert sum(isinstance(fact, Committed) for fact in facts) == len(table.receipts)
        assert await site.input_count(table.game) == len(outcomes)
        assert [each.turn for each in table.pushes if isinstance(each, TurnResolved)] == every_turn
        assert table.pushes == [
            each async for each in table.players[0].updates(table.game, "start")
        ]


@pytest.mark.parametrize("victim", ["mods", "resolver", "nats"])
async def test_hooks_apply_once_when_a_process_dies_in_their_round_trip(own_site, tmp_path, victim):
    mods = [{"name": "gated", "settings": {"folder": str(tmp_path)}}]
    settings = {"ruling_ms": 600_000}
    game, (judge, red) = await own_site.started_game("council", mods=mods, settings=settings)
    receipt = (await red.commit(game, 1, bid(1))).receipt
    await eventually((tmp_path / "entered").exists)

    own_site.process(victim).kill()
    (tmp_path / "open").touch()
    own_site.restart(victim)
    await reaches_turn(judge, game, 2)

    report = await judge.turn(game, 1)
    assert (report.view.mods["gated"].public, report.mod_failures) == ({"bids": 1}, [])
    log = await own_site.client(roles=["auditor"]).export(game)
    assert resolved_turns(verify(log, ALL_GAME_TYPES, receipts=[receipt]).outcomes) == [0, 1]


async def test_a_deadline_that_passes_while_the_resolver_is_dead_resolves_the_turn_once(own_site):
    game, (red, blue, _) = await own_site.started_game(seats=3, settings={"auto_boot_seconds": 6})
    for player in (red, blue):
        await player.commit(game, 1, await deploy_all(player, game))
    own_site.process("resolver").kill()
    deadline_ms = (await red.view(game)).deadline_ms
    await eventually(lambda: now_ms() > deadline_ms + 1000)
    assert (await red.view(game)).turn == 1

    own_site.restart("resolver")
    own_site.stack.add("resolver", "resolver-2")
    await reaches_turn(red, game, 2)

    first_turn = [outcome for outcome in await own_site.outcomes(game) if outcome.turn <= 1]
    assert resolved_turns(first_turn) == [0, 1]
    assert sum(isinstance(fact, Expired) for each in first_turn for fact in each.facts) == 1
    statuses = [each["status"] for each in (await red.turn(game, 1)).view.state["players"]]
    assert statuses == ["playing", "playing", "booted"]


@pytest.mark.parametrize("victim", ["orders", "nats"])
@pytest.mark.long(after=1)
async def test_nobody_is_late_for_the_time_in_which_no_orders_could_be_taken(own_site, victim):
    game, (_, red) = await own_site.started_game("council", settings={"bid_ms": 6000})
    deadline_ms = (await red.view(game)).deadline_ms

    own_site.process(victim).kill()
    await eventually(lambda: now_ms() > deadline_ms + 1000)
    own_site.restart(victim)

    async def is_extended():
        view = await red.view(game)
        assert view.turn == 1
        return view.deadline_ms > deadline_ms + 6000

    await eventually(is_extended)
    await reaches_turn(red, game, 2)


async def test_a_command_that_waits_for_the_resolver_is_stored_and_can_be_polled(own_site):
    game, (_, red, _) = await own_site.started_game("council", seats=3)
    http = own_site.http(red)
    own_site.process("resolver").kill()

    stored = await http.put(f"/games/{game}/turns/1/orders", json={"orders": bid(3)})
    address = stored.headers["location"].removeprefix("/v1")
    assert (stored.status_code, (await http.get(address)).status_code) == (202, 202)
    own_site.process("nats").kill()
    own_site.restart("nats")
    own_site.restart("resolver")

    async def is_accepted():
        return (await http.get(address)).json().get("status") == "accepted"

    await eventually(is_accepted)
    assert (await red.view(game)).orders == bid(3)


async def test_without_nats_the_gateway_says_when_to_try_again(own_site):
    game, (red, _) = await own_site.started_game()
    own_site.process("nats").kill()

    response = await own_site.http(red).get(f"/games/{game}/view")

    assert (response.status_code, json.loads(response.content)["code"]) == (503, "unavailable")
    assert response.headers["retry-after"] == "1"
