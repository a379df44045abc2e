"""The notifier's limits, and what each role and each bad request gets from each of its routes."""

import asyncio
import json
from contextlib import AsyncExitStack

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.pushes.kit import feed_of, take
from tests.services.route_stage import ROLES
from tests.services.site import eventually
from warlog_client import Client

# The player has a seat in both games. A refusal is the same over both transports.
TABLE = """
feed                 anonymous spectator stranger player host judge auditor operator
/games/{open}              200       200      200    200  200   200     200      200
/games/{open}/chat         200       200      200    200  200   200     200      200
/games/{open}/live         200       200      200    200  200   200     200      200
/games/{private}           403       403      403    200  200   403     200      200
/games/{private}/chat      403       403      403    200  200   403     200      200
/games/{private}/live      403       403      403    200  200   403     200      200
/me                        401       200      200    200  200   200     200      200
"""
(_, *CALLERS), *ROWS = (line.split() for line in TABLE.strip().splitlines())


@pytest.fixture(scope="module")
def strict(push_site):
    notifier = push_site.stack.add(
        "notifier",
        "strict-notifier",
        WARLOG_FEEDS_PER_ACCOUNT="2",
        WARLOG_ANONYMOUS_FEEDS_PER_ADDRESS="2",
        WARLOG_REQUESTS_PER_MINUTE="6",
        WARLOG_ANONYMOUS_REQUESTS_PER_MINUTE="6",
    )
    notifier.wait_until_listening()
    yield "strict-notifier"
    notifier.kill()


class Feeds(AsyncExitStack):
    """Opens feeds, tells their status, and holds them open."""

    def __init__(self, site, notifier="notifier", address="192.0.2.1"):
        super().__init__()
        self.url = f"{site.url(notifier)}/v1/feeds"
        self.headers = {"X-Forwarded-For": address}
        self.http = httpx.AsyncClient(headers=self.headers, timeout=60, verify=False)
        self.push_async_callback(self.http.aclose)

    async def silent_socket(self, path):
        socket = connect(f"ws{self.url[4:]}{path}", additional_headers=self.headers)
        return await self.enter_async_context(socket)

    async def socket(self, path, token=None, **more):
        return await self.answer_to(path, json.dumps({"token": token, **more}))

    async def answer_to(self, path, first_message):
        socket = await self.silent_socket(path)
        await socket.send(first_message)
        message = json.loads(await socket.recv())
        return message["status"] if message["type"].startswith("urn:") else 200

    async def events(self, path, token=None, headers=(), **params):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        stream = self.http.stream("GET", self.url + path, headers=headers, params=params)
        self.last = await self.enter_async_context(stream)
        return self.last.status_code


async def started(host, player, **terms):
    game = (await host.create_game("conquest", bots=[2], **terms)).game
    await host.invite(game, player.account)
    await player.join(game)
    await host.start(game)
    return game


async def test_each_feed_answers_each_role_as_the_table_says(site):
    callers = {name: site.client(roles=roles) for name, roles in ROLES.items()}
    host, player = callers["host"], callers["player"]
    games = {
        "open": await started(host, player),
        "private": await started(host, player, private=True),
    }
    tokens = [callers[name].token if name in callers else None for name in CALLERS]

    async with Feeds(site) as feeds:
        described = (await feeds.http.get(f"{feeds.url}/asyncapi.json")).json()["channels"]
        for template, *statuses in ROWS:
            path = template.format(**games)
            for way in [feeds.socket] if path.endswith("/live") else [feeds.socket, feeds.events]:
                answers = [str(await way(path, token)) for token in tokens]
                assert answers == statuses, (template, way.__name__)

    in_table = {"/v1/feeds" + row[0].format(open="{game}", private="{game}") for row in ROWS}
    assert {each.get("address") for each in described.values()} - {None} == in_table


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=20),
    lambda inner: st.dictionaries(st.sampled_from(["token", "cursor", "x"]), inner),
    max_leaves=3,
)
CURSORS = st.text(max_size=20) | st.from_regex(
    r"-?[0-9]{1,30}([.:-][0-9]{1,30}){0,2}", fullmatch=True
)


async def test_no_address_cursor_or_first_message_makes_the_notifier_fail(site):
    game, (me, _) = await site.started_game()
    paths = [f"/games/{game}", f"/games/{game}/chat", "/me"]
    cases = []

    @settings(max_examples=25, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.tuples(st.sampled_from(paths), CURSORS, JSON, st.text(max_size=20)))
    def collect(case):
        cases.append(case)

    collect()
    statuses = set()
    async with Feeds(site) as feeds:
        for path, cursor, first, text in cases:
            odd_game = "/games/x" + "".join(f"%{byte:02X}" for byte in text.encode())
            statuses.add(await feeds.events(path, me.token, cursor=cursor))
            statuses.add(await feeds.events(path, ticket=text))
            statuses.add(await feeds.events(odd_game))
            for message in (text, text.encode(), json.dumps(first and [first] * 2)):
                statuses.add(await feeds.answer_to(path, message))
            statuses.add(await feeds.answer_to("/me", json.dumps(first)))
            statuses.add(await feeds.socket(f"/games/{game}/live", me.token, cursor=cursor))

    assert {400, 401} <= statuses <= {200, 400, 401, 404}


async def test_an_account_holds_only_so_many_feeds_and_closing_one_frees_its_place(site, strict):
    token = site.token()
    async with Feeds(site, strict) as feeds:
        async with Feeds(site, strict, "192.0.2.2") as elsewhere:
            assert [await elsewhere.socket("/me", token), await feeds.events("/me", token)] == [
                200
            ] * 2
            assert [await feeds.socket("/me", token), await feeds.events("/me", token)] == [429] * 2
            assert feeds.last.headers["Retry-After"] == "5"
            assert await feeds.socket("/me", site.token()) == 200

        async def is_free():
            return await feeds.socket("/me", token) == 200

        await eventually(is_free)


async def test_an_address_full_of_spectators_locks_out_neither_players_nor_others(site, strict):
    game, (me, _) = await site.started_game()
    path = f"/games/{game}"

    async with Feeds(site, strict, "192.0.2.3") as feeds, Feeds(site, strict) as others:
        assert [await feeds.socket(path) for _ in range(3)] == [200, 200, 429]
        assert [await feeds.socket(path, me.token), await others.socket(path)] == [200, 200]


async def test_sockets_that_say_nothing_are_limited_too(site, strict):
    async with Feeds(site, strict, "192.0.2.4") as feeds:
        *_, third = [await feeds.silent_socket("/me") for _ in range(3)]

        assert json.loads(await third.recv())["code"] == "rate_limited"
        with pytest.raises(ConnectionClosed, match="4429"):
            await third.recv()


async def test_bad_tokens_and_cursors_use_up_a_minutes_requests(site, strict):
    token = site.token()
    async with Feeds(site, strict, "192.0.2.5") as feeds:
        guesses = [await feeds.events("/me", "guess") for _ in range(8)]
        retries = [await feeds.events("/me", token, cursor="lost") for _ in range(8)]

    assert (guesses[:6], retries[:6]) == ([401] * 6, [400] * 6)
    assert 429 in set(guesses) & set(retries)


async def test_the_python_client_waits_for_a_free_place(site, strict):
    token = site.token()
    async with Client(site.url(), token, feed_url=site.url(strict)) as me:
        async with Feeds(site, strict) as feeds:
            assert [await feeds.socket("/me", token) for _ in range(2)] == [200, 200]
            news = feed_of(site, me.notifications())
            first = asyncio.create_task(take(news, 1))
            assert not (await asyncio.wait([first], timeout=0.1))[0]

        assert await first
