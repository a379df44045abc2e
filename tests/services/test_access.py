"""A gateway and a notifier outside local mode: sign-in, API keys, limits, ETags and CORS."""

import asyncio
import re
from contextlib import aclosing

import pytest

from tests.services.lua_mods import COUNTER, at_turn_start
from tests.services.mock_provider import AUDIENCE, running_provider
from tests.services.site import bid, refusal
from warlog_client import Client, ProblemError
from warlog_streams.api_keys import MAX_KEYS, ApiKeys
from warlog_streams.layout import API_KEYS
from warlog_streams.problems import TooSoonError
from warlog_streams.rates import Rates, network_of

OUR_PAGE = "https://games.invalid"
A_MINUTE = 120


@pytest.fixture(scope="module")
def provider(shared_site):
    with running_provider() as mock:
        variables = {
            "WARLOG_LOCAL_MODE": "false",
            "WARLOG_OIDC_ISSUER": mock.issuer,
            "WARLOG_OIDC_AUDIENCE": AUDIENCE,
            "WARLOG_ACCOUNT_SECRET": "a" * 32,
            "WARLOG_CORS_ORIGINS": OUR_PAGE,
            "WARLOG_REQUESTS_PER_MINUTE": str(A_MINUTE),
            "WARLOG_GAMES_PER_DAY": "2",
            "WARLOG_MAPS_PER_DAY": "1",
            "WARLOG_UPLOAD_MIB_PER_DAY": "1",
        }
        added = [
            shared_site.stack.add(service, f"guarded-{service}", **variables)
            for service in ("orders", "notifier")
        ]
        try:
            for process in added:
                process.wait_until_listening()
            yield mock
        finally:
            for process in added:
                process.kill()


@pytest.fixture
def signed_in(site, provider):
    def client(token=None, **options):
        url, feed_url = site.url("guarded-orders"), site.url("guarded-notifier")
        made = Client(url, token or site.token(), feed_url=feed_url, **options)
        site.closing.push_async_callback(made.close)
        return made

    return client


async def test_a_providers_user_plays_and_is_pushed_to_under_an_opaque_account(
    site, provider, signed_in
):
    red = signed_in(provider.token(sub="red@example.org", roles=["warlog:auditor"]))
    with pytest.raises(LookupError, match="identity"):
        _ = red.account
    identity = await red.identity()
    game, _ = await site.started_game("council", players=[site.client(), red])

    await red.commit(game, 1, bid(3))

    async with aclosing(red.updates(game)) as updates:
        assert (await anext(updates)).view.seat == 2
    assert identity.roles == ["spectator", "player", "host", "judge", "auditor"]
    log = await site.client(roles=["auditor"]).export(game)
    assert red.account.encode() in log
    assert b"example.org" not in log
    assert "example.org" not in site.logs()


async def test_an_api_key_acts_for_its_account_on_every_gateway_until_it_is_revoked(
    site, signed_in
):
    owner = site.client()
    game, _ = await site.started_game("council", players=[site.client(), owner])
    key = await owner.create_api_key("night bot", expires_in_days=2)
    bot = signed_in(key.token)

    assert (await bot.commit(game, 1, bid(3))).seat == 2
    identity = await bot.identity()
    assert (identity.account, identity.api_key) == (owner.account, key.id)
    assert identity.expires_ms == key.expires_ms == key.created_ms + 2 * 86_400_000
    assert [(each.id, each.name) for each in await owner.api_keys()] == [(key.id, "night bot")]
    async with asyncio.timeout(60), aclosing(bot.updates(game)) as updates:
        await anext(updates)
        await owner.revoke_api_key(key.id)
        assert (await refusal(bot.view(game))).code == "invalid_token"
        with pytest.raises(ProblemError, match="revoked"):
            _ = [update async for update in updates]
    assert await owner.api_keys() == []
    assert (await refusal(owner.revoke_api_key(key.id))).code == "unknown_api_key"


async def test_only_a_hash_of_a_key_is_kept_and_only_the_whole_key_works(site, signed_in):
    owner = site.client()
    key = await owner.create_api_key("bot")
    secret = key.token.rpartition(".")[2]

    async with site.store() as store:
        stored = await store.connection.last(f"KV_{API_KEYS}", f"$KV.{API_KEYS}.{owner.account}")
        expired = await ApiKeys(store.connection).issue(owner.account, "old", ["player"], -1)

    assert key.id.encode() in stored.data
    assert secret.encode() not in stored.data
    assert secret not in (await site.http(owner).get("/api-keys")).text + site.logs()
    near_misses = [key.token.replace(secret, "0" * 64), key.token[:-1], "wlk.*.>", expired.token]
    for token in near_misses:
        assert (await refusal(signed_in(token).identity())).code == "invalid_token"


async def test_a_key_has_no_more_power_than_it_was_given(site, signed_in):
    owner = site.client()
    game, _ = await site.started_game("council", players=[site.client(), owner])
    key = await owner.create_api_key("scoreboard", ["spectator"])
    reader = signed_in(key.token)

    assert (await reader.view(game)).seat == 2
    assert (await refusal(reader.commit(game, 1, bid(1)))).code == "role_needed"
    assert (await refusal(reader.create_api_key("more", ["spectator"]))).code == "token_needed"
    assert (await refusal(owner.create_api_key("more", ["auditor"]))).code == "role_needed"
    await reader.revoke_api_key(key.id)
    assert await owner.api_keys() == []
    hosting = signed_in((await owner.create_api_key("organiser", ["host"])).token)
    assert (await refusal(hosting.open_mod_session(game, "any"))).code == "role_needed"


async def test_an_operator_gives_bots_accounts_and_revokes_anybodys_keys(site, signed_in):
    operator, player = site.client(roles=["operator"]), site.client()
    leaked = await player.create_api_key("leaked")

    for_bot = await operator.create_api_key("ladder", account="bot-ladder")
    await operator.revoke_api_key(leaked.id, account=player.account)

    assert signed_in(for_bot.token).account == "bot-ladder"
    assert (await signed_in(for_bot.token).identity()).account == "bot-ladder"
    assert await operator.api_keys(account=player.account) == []
    posing = operator.create_api_key("posing", account=player.account)
    assert (await refusal(posing)).code == "not_your_account"
    assert (await refusal(player.api_keys(account="bot-ladder"))).code == "role_needed"


async def test_racing_requests_get_no_more_keys_than_the_limit(site):
    owner = site.client()
    tries = [owner.create_api_key(f"bot {n}") for n in range(MAX_KEYS + 3)]

    results = await asyncio.gather(*tries, return_exceptions=True)

    assert [each.code for each in results if isinstance(each, Exception)] == [
        "too_many_api_keys"
    ] * 3
    assert len(await owner.api_keys()) == MAX_KEYS


async def test_the_clock_cannot_be_advanced_outside_local_mode(signed_in):
    assert (await refusal(signed_in().advance_clock(1))).code == "local_mode_only"
    assert (await signed_in().clock()).ahead_ms == 0


async def test_an_account_that_is_too_fast_is_told_how_long_to_wait(site, signed_in):
    hasty = signed_in()
    http = site.http(hasty, "guarded-orders")
    statuses = []
    while 429 not in statuses and len(statuses) < 10 * A_MINUTE:
        statuses.append((answer := await http.get("/identity")).status_code)

    assert statuses[:A_MINUTE] == [200] * A_MINUTE
    assert (answer.json()["code"], answer.headers["retry-after"]) == ("rate_limited", "1")
    assert await signed_in(patience_s=0).identity()
    assert (await hasty.identity()).account == hasty.account


def test_a_rate_refills_evenly_and_never_past_a_minutes_worth():
    rates = Rates(per_minute=2)
    for at_s in (0, 0, 30, 1000, 1000):
        rates.spend("red", at_s)

    with pytest.raises(TooSoonError, match="in 15 s"):
        rates.spend("red", 1015)
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") == "192.0.2.1"


async def test_games_are_counted_by_the_day_and_a_retry_or_a_refusal_is_free(site, signed_in):
    host = signed_in()
    await refusal(host.create_game("conquest", settings={"no_such": 1}))
    for key in ("first", "first", "second", "first"):
        await host.create_game("council", key=key)

    answer = await site.http(host, "guarded-orders").post("/games", json={"game_type": "council"})

    assert (answer.status_code, answer.json()["code"]) == (429, "daily_quota_exceeded")
    assert 80_000 < int(answer.headers["retry-after"]) <= 86_400
    assert await signed_in().create_game("council")
    game, _ = await site.started_game("nations")
    forked = await site.http(host, "guarded-orders").post(f"/games/{game}/forks")
    assert forked.json()["code"] == "daily_quota_exceeded"


async def test_uploads_are_counted_by_number_and_by_size(signed_in):
    host = signed_in()
    small, other = b"world\n size 30\nend\n", b"world\n size 40\nend\n"
    assert await host.upload_map("arena", small) == await host.upload_map("arena", small)
    await host.upload_mod("conquest", at_turn_start("--" + "a" * 500_000))

    too_many = await refusal(host.upload_map("arena", other))
    too_much = await refusal(host.upload_mod("conquest", at_turn_start("--" + "b" * 600_000)))
    never = await refusal(host.upload_mod("conquest", at_turn_start("--" + "c" * 1_100_000)))

    assert [each.status for each in (too_many, too_much, never)] == [429, 429, 413]
    await host.upload_mod("conquest", COUNTER)
    assert len((await host.mods("conquest")).uploaded) == 2


async def test_an_etag_changes_only_with_what_its_caller_sees(site):
    game, (_, red, blue) = await site.started_game("council", seats=3)
    await blue.commit(game, 1, bid(1))
    http, path = site.http(red), f"/games/{game}/view"
    first = await http.get(path)
    known = {"If-None-Match": f'"other", W/{first.headers["etag"]}'}

    await blue.commit(game, 1, bid(2))
    unchanged = await http.get(path, headers=known)
    await red.commit(game, 1, bid(3))
    changed = await http.get(path, headers=known)

    assert (unchanged.status_code, unchanged.content, changed.status_code) == (304, b"", 200)
    assert unchanged.headers["etag"] == first.headers["etag"] != changed.headers["etag"]
    assert first.headers["cache-control"] == "private, no-cache"
    assert await red.view(game) == await red.view(game)


@pytest.mark.usefixtures("provider")
@pytest.mark.parametrize(
    ("service", "origin", "is_allowed"),
    [
        ("guarded-orders", OUR_PAGE, True),
        ("guarded-notifier", OUR_PAGE, True),
        ("guarded-orders", "http://localhost:5173", False),
        ("orders", "http://localhost:5173", True),
        ("orders", "http://localhost.games.invalid", False),
        ("notifier", OUR_PAGE, False),
    ],
)
async def test_only_the_allowed_pages_may_call_from_a_browser(site, service, origin, is_allowed):
    http, path = site.http(gateway=service), "/feeds/me" if "notifier" in service else "/identity"
    asked = {
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization, idempotency-key, if-none-match",
    }

    preflight = await http.options(path, headers={"Origin": origin, **asked})
    refused = await http.get(path, headers={"Origin": origin})

    assert (preflight.is_success, refused.status_code) == (is_allowed, 401)
    for answer in (preflight, refused):
        assert answer.headers.get("access-control-allow-origin") == (origin if is_allowed else None)
    assert "Retry-After" in refused.headers["access-control-expose-headers"]


async def test_the_reference_page_has_every_route_and_fetches_nothing(site):
    page = (await site.http().get("/docs")).text
    paths = (await site.http().get("/openapi.json")).json()["paths"]

    assert all(f"{verb.upper()} {path}<" in page for path in paths for verb in paths[path])
    anchors = {f"#{name}" for name in re.findall(r' id="([^"]+)"', page)}
    assert set(re.findall(r'(?:href|src)="([^"]*)"', page)) - anchors == {"openapi.json"}
    assert "<script" not in page
