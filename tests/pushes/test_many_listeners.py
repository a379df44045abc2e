"""Two notifiers at once, one host's many webhooks, and reminders under the test clock."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect

from tests.pushes.kit import feed_of, play_turn, take
from tests.pushes.receiver import receiving
from warlog_client import Client
from warlog_engine.told_notifications import type_of


async def test_one_hosts_stuck_targets_hold_only_ten_of_a_notifiers_lines(site, receiver):
    host, other = site.client(), site.client()
    game = (await host.create_game("conquest")).game
    async with receiving() as stuck:
        stuck.statuses = [None] * 12
        hooks = [await host.webhooks.create(stuck.url(), game=g) for g in [None, game] * 6]
        for hook in hooks:
            await host.webhooks.test(hook.id)
        await stuck.take(10)

        await other.webhooks.test((await other.webhooks.create(receiver.url())).id)
        await receiver.take(1)

        assert stuck.received.empty()
        for hook in hooks:
            await host.webhooks.delete(hook.id)


async def test_advancing_the_clock_brings_a_reminder(site):
    host, late = site.client(), site.client()
    news = feed_of(site, late.notifications())
    await take(news, 1)
    await site.started_game("council", players=[host, late], settings={"bid_ms": 700_000})

    await site.http(host).post("/clock/advances", json={"by_ms": 110_000})

    async with asyncio.timeout(60):
        reminder = await anext(
            item.notification
            async for item in news
            if type_of(item.notification) == "deadline_near"
        )
    assert reminder.seats == [2]


async def test_a_live_socket_gets_no_frame_of_a_private_game_after_a_kick(site):
    host, guest = site.client(), site.client()
    game = (await host.create_game("arena", private=True)).game
    await host.invite(game, guest.account)
    await guest.join(game)

    async with connect(f"ws{site.url('notifier')[4:]}/v1/feeds/games/{game}/live") as socket:
        await socket.send(json.dumps({"token": guest.token}))
        await socket.recv()
        await host.kick(game, guest.account)

        assert json.loads(await socket.recv()).get("code") == "game_is_private"


@pytest.mark.long
async def test_two_notifiers_tell_each_thing_once_and_take_each_others_cursors(site, receiver):
    second = site.stack.add("notifier", "second-notifier")
    second.wait_until_listening()
    try:
        red, blue = site.client(), site.client()
        twin = Client(site.url(), red.token, feed_url=site.url("second-notifier"))
        site.closing.push_async_callback(twin.close)
        inboxes = [feed_of(site, each.notifications()) for each in (red, twin)]
        for inbox in inboxes:
            await take(inbox, 1)
        await red.webhooks.create(receiver.url(), types=["chat_received"])
        game, _ = await site.started_game(players=[red, blue])
        for turn in range(1, 6):
            await play_turn(game, [red, blue], turn)
            await blue.chat(game).post(str(turn))
        await blue.act(game, 6, {"type": "surrender"})

        posted = await receiver.take(5)
        told = [await until_all_is_told(inbox) for inbox in inboxes]
        updates = [each async for each in red.updates(game, "start")]
        rest = [each async for each in twin.updates(game, updates[7].cursor)]
    finally:
        second.kill()

    assert sorted(each.json["data"]["text"] for each in posted) == list("12345")
    assert receiver.received.empty()
    assert told[0] == told[1]
    assert len({each.id for each in told[0]}) == len(told[0])
    assert rest == updates[8:]


async def until_all_is_told(inbox):
    told = []
    while (kinds := [*map(type_of, told)]).count("chat_received") < 5 or "game_ended" not in kinds:
        told += [each.notification for each in await take(inbox, 1)]
    return told
