import json
import socket
from unittest.mock import patch

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.pushes.kit import event_stream, feed_of, play_turn, take
from tests.services.site import deploy_all, eventually
from warlog.local.front import front, listen_on
from warlog_events.record import recast
from warlog_notifier.game_feeds import GameFeeds
from warlog_notifier.hub import Hub
from warlog_streams import tickets
from warlog_streams.chat_room import Said
from warlog_streams.chat_rooms import ChatRooms


async def test_events_carry_what_the_socket_does_and_resume_from_the_last_id(site):
    game, players = await site.started_game()
    red, path = players[0], f"/games/{game}"
    http, ticket = site.http(gateway="notifier"), (await red.feed_ticket()).ticket

    async with event_stream(http, path, params={"ticket": ticket, "cursor": "start"}) as events:
        await play_turn(game, players, 1)
        await red.act(game, 2, {"type": "surrender"})
        *live, end = [each async for each in events]

    updates = [recast(each, object) async for each in red.updates(game, "start")]
    assert (live, end) == ([("message", u["cursor"], u) for u in updates], ("end", None, {}))
    params = {"ticket": ticket, "cursor": "start"}
    async with event_stream(
        http, path, params=params, headers={"Last-Event-ID": live[2][1]}
    ) as rest:
        assert [each async for each in rest] == [*live[3:], end]
    over = await http.get(f"/feeds{path}", params=params, headers={"Last-Event-ID": live[-1][1]})
    assert over.status_code == 204


async def test_without_a_token_one_watches_as_a_spectator(site):
    game, _ = await site.started_game()

    async with event_stream(site.http(gateway="notifier"), f"/games/{game}") as events:
        ((_, _, first),) = await take(events, 1)

    assert first["view"] == recast(await site.client().view(game), object)


async def test_a_ticket_is_no_token_and_a_token_is_no_ticket(site, monkeypatch):
    game, (red, _) = await site.started_game()
    ticket, http = (await red.feed_ticket()).ticket, site.http(gateway="notifier")
    monkeypatch.setattr(tickets, "TICKET_LIFE_S", -1)
    issuer = tickets.Tickets(site.stack.secrets["WARLOG_TOKEN_SECRET"])
    expired = issuer.issue(site.tokens.caller(red.token)).ticket

    for path, params, code in [
        ("/me", {}, "missing_token"),
        ("/me", {"ticket": red.token}, "invalid_token"),
        ("/me", {"ticket": expired}, "invalid_token"),
        ("/me", {"token": red.token}, "invalid_request"),
        ("/me", {"ticket": ticket, "cursor": "é"}, "invalid_cursor"),
        (f"/games/{game}", {"cursor": "1-99"}, "invalid_cursor"),
        (f"/games/{game}/chat", {"cursor": "1-1"}, "invalid_cursor"),
        ("/games/a.b/chat", {}, "invalid_id"),
        ("/nothing", {}, "unknown_route"),
    ]:
        answer = await http.get(f"/feeds{path}", params=params)
        assert (answer.json()["code"], answer.json()["status"]) == (code, answer.status_code)
    as_token = await site.http().post(
        "/feed-tickets", headers={"Authorization": f"Bearer {ticket}"}
    )
    assert as_token.status_code == 401


async def test_the_one_port_routes_each_request_of_a_connection(site):
    game, (red, _) = await site.started_game()
    listener = listen_on("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
    headers = {"Authorization": f"Bearer {red.token}"}

    async with (
        front(listener, site.stack.port("orders"), site.stack.port("notifier")),
        httpx.AsyncClient(base_url=url, headers=headers, verify=False) as http,
    ):
        answers = [await http.get(path) for path in ("/keys", "/feeds/asyncapi.json", "/keys")]
        said = (await http.post(f"/games/{game}/chat", json={"text": "GET /v1/feeds/me"})).json()
        connections = {each.extensions["network_stream"] for each in answers}
        async with event_stream(http, f"/games/{game}/chat?cursor=start") as events:
            assert (await take(events, 1))[0][2]["message"] == said
        async with connect(f"ws{url.removeprefix('http')}/feeds/games/{game}") as feed:
            await feed.send("{}")
            assert json.loads(await feed.recv())["type"] == "turn_resolved"

    assert ([each.status_code for each in answers], len(connections)) == ([200] * 3, 1)


async def test_a_client_away_for_200_turns_gets_just_what_it_missed(site):
    game, players = await site.started_game(map="pentagram")
    orders, red = [await deploy_all(player, game) for player in players], players[0]
    present = feed_of(site, red.updates(game))
    (last_seen,) = await take(present, 1)
    stayed = []
    for turn in range(1, 201):
        for player, own in zip(players, orders, strict=True):
            await player.commit(game, turn, own)
        stayed += await take(present, 3)

    back = feed_of(site, red.updates(game, last_seen.cursor))
    missed = await take(back, 600)
    await red.commit(game, 201, orders[0])
    (following,) = await take(back, 1)

    assert missed == stayed
    assert [each.view.turn for each in missed[2::3]] == list(range(2, 202))
    assert (following.turn, following.seat) == (201, 1)


async def test_watchers_who_see_the_same_share_one_view_and_one_encoding(site):
    game, players = await site.started_game()
    await play_turn(game, players, 1)
    red = site.tokens.caller(players[0].token)

    async with site.store() as store:
        feeds = GameFeeds(store, Hub(store))
        opened = [feeds.open(game, caller, None) for caller in (None, None, red)]
        first, second, own = [await anext(feed_of(site, feed)) for feed in opened]
        rules = (await store.rulebook((await store.existing(game)).terms)).rules
        with patch.object(type(rules(await store.existing(game))), "view") as view:
            await anext(feed_of(site, feeds.open(game, None, None)))

    assert (first is second, view.call_count) == (True, 0)
    assert [json.loads(each.data)["view"]["seat"] for each in (first, own)] == [None, 1]


@pytest.mark.parametrize("transport", ["socket", "events"])
async def test_a_slow_reader_is_dropped_and_resumes_without_a_gap(site, transport):
    game, (red, _) = await site.started_game()
    ids = [f"{game}{number}" for number in range(48)]
    async with site.store() as store:
        rooms = ChatRooms(store.connection)
        for each in ids:
            # Larger than the gateway takes, so that a few fill the buffers on the way.
            said = Said(each, red.account, 0, None, 1, 1, "public", "x" * 250_000)
            await rooms.append(game, lambda _, said=said: said)
    drops = site.logs().count("slow reader")

    async def stall():
        await eventually(lambda: site.logs().count("slow reader") > drops)

    if transport == "socket":
        narrow = socket.create_connection(("127.0.0.1", site.stack.port("notifier")))
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
        async with connect(f"ws://x/v1/feeds/games/{game}/chat", sock=narrow, max_queue=1) as feed:
            await feed.send('{"cursor": "start"}')
            await stall()
            got = [json.loads(await feed.recv())]
            while "cursor" in got[-1]:
                got.append(json.loads(await feed.recv()))
            await feed.wait_closed()
        assert feed.close_code == 4408
    else:
        http = site.http(gateway="notifier")
        async with event_stream(http, f"/games/{game}/chat?cursor=start") as events:
            await stall()
            got = [data async for _, _, data in events]

    *handled, problem = got
    rest = red.chat(game).updates(handled[-1]["cursor"])
    resumed = await take(rest, len(ids) - len(handled))
    await rest.aclose()
    assert problem["code"] == "too_slow"
    assert [each["cursor"] for each in handled] + [each.cursor for each in resumed] == ids
