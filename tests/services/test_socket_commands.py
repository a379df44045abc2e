import json
from contextlib import aclosing, asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.services.site import bid, deploy_all, refusal
from warlog_client import Client
from warlog_engine.sent_json import MAX_BODY_BYTES


@asynccontextmanager
async def game_socket(site, game, token, notifier="notifier"):
    address = f"ws://127.0.0.1:{site.stack.port(notifier)}/v1/feeds/games/{game}"
    async with connect(address) as socket:
        await socket.send(json.dumps({"token": token}))
        yield socket


async def reply_to(socket, message):
    await socket.send(message if isinstance(message, str) else json.dumps(message))
    while "cursor" in (received := json.loads(await socket.recv())):
        pass
    return received


def commit(orders, key="k", turn=1, **more):
    return {"type": "commit", "key": key, "turn": turn, "orders": orders, **more}


async def test_a_key_has_one_answer_over_the_socket_and_over_http(site):
    game, (red, _) = await site.started_game()
    orders = await deploy_all(red, game)
    path, key = f"/games/{game}/turns/1/orders", {"Idempotency-Key": "k"}

    async with game_socket(site, game, red.token) as socket:
        first = await reply_to(socket, commit(orders))
        count = await site.input_count(game)
        again = await reply_to(socket, commit(orders))
        other = await reply_to(socket, commit([]))
    by_http = await site.http(red).put(path, json={"orders": orders}, headers=key)

    assert (first["type"], first["key"], first["answer"]["status"]) == ("answer", "k", "accepted")
    assert first["answer"] == again["answer"] == by_http.json()
    assert other["problem"]["code"] == "idempotency_key_reused"
    assert await site.input_count(game) == count


@pytest.mark.parametrize(
    ("turn", "body", "code"),
    [
        (1, {"orders": []}, "orders_refused"),
        (1, {"orders": [{"type": "dance"}]}, "orders_refused"),
        (1, {"orders": "all"}, "invalid_request"),
        (1, {"orders": [], "colour": "red"}, "invalid_request"),
        (1, {"orders": json.loads("[" * 40 + "]" * 40)}, "invalid_request"),
        (1, {"orders": [], "seat": 2}, "not_your_seat"),
        (1, {"orders": [], "seat": 2, "reason": "Away."}, "not_a_judge"),
        (0, {"orders": []}, "stale_turn"),
        (2, {"orders": []}, "future_turn"),
    ],
)
async def test_the_socket_refuses_as_http_does(site, turn, body, code):
    game, (red, _) = await site.started_game()

    by_http = (await site.http(red).put(f"/games/{game}/turns/{turn}/orders", json=body)).json()
    async with game_socket(site, game, red.token) as socket:
        reply = await reply_to(socket, {"type": "commit", "key": "k", "turn": turn, **body})

    problem = reply["problem"]
    assert (reply["key"], problem["code"]) == ("k", code)
    assert bool(problem.pop("receipt", None)) == bool(by_http.pop("receipt", None))
    assert problem == by_http


async def test_nothing_is_appended_for_strangers_or_for_what_is_no_command(site):
    game, (red, _) = await site.started_game()
    count, orders = await site.input_count(game), await deploy_all(red, game)
    account = (await red.game(game)).host
    tries = [
        (site.token(), commit(orders), "not_seated"),
        (site.token(account, roles=["spectator"]), commit(orders), "role_needed"),
        (red.token, "ping", "malformed_json"),
        (red.token, {"type": "start", "key": "k", "turn": 0}, "invalid_request"),
        (red.token, commit(orders, key=""), "invalid_request"),
        (red.token, commit(["x" * MAX_BODY_BYTES]), "body_too_large"),
    ]

    for token, message, code in tries:
        async with game_socket(site, game, token) as socket:
            for _ in range(2):
                assert (await reply_to(socket, message))["problem"]["code"] == code
    async with game_socket(site, game, None) as socket:
        assert (await reply_to(socket, commit(orders)))["code"] == "missing_token"

    assert await site.input_count(game) == count


async def test_a_socket_takes_little_from_one_who_has_not_subscribed(site):
    async with game_socket(site, f"1-{'a' * 24}", "x" * 20_000) as socket:
        assert json.loads(await socket.recv())["code"] == "body_too_large"


async def test_a_command_tells_an_outsider_nothing_of_a_private_game(site):
    game = (await site.client().create_game("conquest", private=True)).game

    async with game_socket(site, game, site.token()) as socket:
        assert (await reply_to(socket, commit([], turn=0)))["code"] == "game_is_private"


async def test_the_command_that_ends_a_game_is_answered_before_the_socket_closes(site):
    game, (red, blue) = await site.started_game()
    vote = {"type": "act", "key": "k", "turn": 1, "action": {"type": "vote_to_end"}}
    await blue.act(game, 1, vote["action"])

    async with game_socket(site, game, red.token) as socket:
        answer = await reply_to(socket, vote)
        with pytest.raises(ConnectionClosed, match="game_over"):
            await reply_to(socket, vote)

    assert answer["answer"]["status"] == "accepted"
    assert (await red.game(game)).status == "finished"


async def test_the_client_carries_commands_on_an_open_feed_and_else_uses_http(site):
    game, (_, red, blue) = await site.started_game("council", seats=3)
    # The notifier's port has no route for commands, so this client can use only its socket.
    async with (
        Client(site.url("notifier"), red.token) as socket_only,
        aclosing(socket_only.updates(game, carry_commands=True)) as updates,
    ):
        await anext(updates)
        await socket_only.commit(game, 1, bid(3))
        await socket_only.withdraw(game, 1)
        refused = await refusal(socket_only.commit(game, 1, bid(99)))
        answer = await socket_only.commit(game, 1, bid(4))
        await blue.commit(game, 1, bid(5))
        told = [type(await anext(updates)).__name__ for _ in range(5)]
        await updates.aclose()
        without_feed = await refusal(socket_only.commit(game, 2, []))

    assert told == [
        "SeatCommitted",
        "SeatWithdrew",
        "SeatCommitted",
        "SeatCommitted",
        "TurnResolved",
    ]
    assert (refused.code, without_feed.code) == ("orders_refused", "unknown_route")
    assert answer.receipt.is_genuine()


async def test_a_command_goes_on_by_http_when_its_notifier_dies(own_site):
    game, (red, _) = await own_site.started_game(settings={"fog": "none"})
    orders = await deploy_all(red, game)

    async with aclosing(red.updates(game, carry_commands=True)) as updates:
        await anext(updates)
        own_site.process("notifier").kill()
        answer = await red.commit(game, 1, orders)

    assert answer.status == "accepted"
    assert (await red.view(game)).orders == orders
