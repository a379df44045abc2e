import asyncio
import json
from contextlib import aclosing

import pytest
from websockets.asyncio.client import connect

from tests.services.site import deploy_all


async def all_updates(client, game, cursor=None):
    return [update async for update in client.updates(game, cursor)]


async def play_and_surrender(game, players, turns):
    for turn in range(1, turns + 1):
        for player in players:
            await player.commit(game, turn, await deploy_all(player, game))
    await players[0].act(game, turns + 1, {"type": "surrender"})


async def test_each_viewer_is_pushed_the_view_that_the_gateway_would_give_them(site):
    game, players = await site.started_game()

    for turn, viewer in enumerate((*players, site.client()), start=1):
        async with aclosing(viewer.updates(game)) as updates:
            assert (await anext(updates)).view == await viewer.view(game)
            for player in players:
                await player.commit(game, turn, await deploy_all(player, game))
            pushed = [await anext(updates) for _ in range(3)]

        assert [update.seat for update in pushed[:2]] == [1, 2]
        assert pushed[2].view == await viewer.view(game)
        assert pushed[2].events == (await viewer.turn(game, turn)).events


async def test_a_cursor_resumes_without_a_gap_or_a_repeat(site):
    game, players = await site.started_game()
    watching = asyncio.create_task(all_updates(players[1], game, "start"))
    await play_and_surrender(game, players, turns=3)
    live = await watching

    for index, update in enumerate(live):
        assert await all_updates(players[1], game, update.cursor) == live[index + 1 :]
    assert len(live) == 14
    assert await all_updates(players[1], game) == live[-1:]


@pytest.mark.parametrize(
    ("game_id", "first_message", "code", "close_code"),
    [
        (None, "hello", "invalid_request", 4400),
        (None, b"\xff", "invalid_request", 4400),
        (None, {"token": "nonsense"}, "invalid_token", 4401),
        (None, {"cursor": "7.*"}, "invalid_cursor", 4400),
        (None, {"cursor": "7-1"}, "invalid_cursor", 4400),
        (None, {"cursor": "1-999"}, "invalid_cursor", 4400),
        (None, {"seat": 1}, "invalid_request", 4400),
        ("a.b", {}, "invalid_id", 4400),
        ("1-" + "a" * 24, {}, "unknown_game", 4404),
    ],
)
async def test_a_bad_subscription_gets_a_problem(site, game_id, first_message, code, close_code):
    game, (red, _) = await site.started_game()
    if isinstance(first_message, dict):
        first_message = json.dumps({"token": red.token, **first_message})

    url = f"ws://127.0.0.1:{site.stack.port('notifier')}/v1/feeds/games/{game_id or game}"
    async with connect(url) as socket:
        await socket.send(first_message)
        problem = json.loads(await socket.recv())
        await socket.wait_closed()

    assert (problem["code"], socket.close_code) == (code, close_code)


async def test_a_feed_ends_when_its_token_does(site):
    game, _ = await site.started_game()

    async with connect(
        f"ws://127.0.0.1:{site.stack.port('notifier')}/v1/feeds/games/{game}"
    ) as socket:
        await socket.send(json.dumps({"token": site.tokens.issue("brief", 3)}))
        first, last = [json.loads(await socket.recv()) for _ in range(2)]

    assert (first["type"], last["code"]) == ("turn_resolved", "invalid_token")
