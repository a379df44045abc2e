import json
from urllib.parse import quote

import jwt
import pytest

from tests.services.site import bid, deploy_all, refusal
from warlog_engine.sent_json import MAX_BODY_BYTES
from warlog_streams.tokens import Tokens

NO_SUCH_GAME = "3-" + "a" * 24


def problem(response, status, code):
    body = response.json()
    assert (response.status_code, body["status"], body["code"]) == (status, status, code), body
    assert response.headers["content-type"].startswith("application/problem+json")
    assert body["type"].endswith(code)
    return body["detail"]


def new_game(**fields):
    return json.dumps({"game_type": "conquest", **fields})


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        ('{"game_type": "conq', 400, "malformed_json", "truncated"),
        ("{'game_type': 1}", 400, "malformed_json", "malformed"),
        (b'{"game_type": "\xff"}', 400, "malformed_json", "UTF-8"),
        ('{"game_type": "\\ud800"}', 400, "malformed_json", "cannot be read"),
        ('{"seats": NaN}', 400, "malformed_json", "malformed"),
        ("[" * 100_000, 400, "malformed_json", "nested"),
        ("", 400, "invalid_request", "body"),
        ("[]", 400, "invalid_request", "Expected `object`"),
        ("{}", 400, "invalid_request", "game_type"),
        (new_game(colour="red"), 400, "invalid_request", "unknown field `colour`"),
        (new_game(seats="2"), 400, "invalid_request", "seats"),
        (new_game(seats=10**30), 400, "invalid_request", "seats"),
        ('{"seats": ' + "9" * 100_000 + "}", 400, "malformed_json", "out of range"),
        ('{"seats": 1e999}', 400, "malformed_json", "out of range"),
        (new_game(settings={"x": json.loads("[" * 40 + "]" * 40)}), 400, "invalid_request", "deep"),
        (new_game(seats=41), 422, "invalid_settings", "40"),
        (new_game(settings={"fogg": "none"}), 422, "invalid_settings", "fogg"),
        (new_game(settings={"base_income": 10**30}), 422, "invalid_settings", "base_income"),
        (new_game(preset="a.b"), 422, "invalid_settings", "preset"),
        (new_game(map="*.>"), 422, "unknown_map", "'*.>'"),
        (new_game(map="0" * 64), 422, "unknown_map", "no map"),
        (new_game(game_type="a b"), 404, "unknown_game_type", "'a b'"),
        (new_game(mods=[{"name": ">"}]), 422, "unknown_mod", "safe-start"),
        (new_game(mods=[{"name": "safe-start"}] * 2), 422, "invalid_mod_settings", "once"),
        (
            new_game(mods=[{"name": "safe-start", "settings": {"turns": 0}}]),
            422,
            "invalid_mod_settings",
            "safe-start: turns",
        ),
        (" " * (MAX_BODY_BYTES + 1), 413, "body_too_large", str(MAX_BODY_BYTES)),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_body_gets_a_problem_that_names_the_cause(site, body, status, code, cause):
    response = await site.http(site.client()).post("/games", content=body)

    assert cause in problem(response, status, code)


async def test_an_oversized_body_of_unstated_length_is_refused_too(site):
    async def chunks():
        for _ in range(20):
            yield b" " * 64 * 1024

    problem(await site.http(site.client()).post("/games", content=chunks()), 413, "body_too_large")


@pytest.mark.parametrize(
    "bad_id",
    ["a.b", "*", ">", "a b", f"{NO_SUCH_GAME}.in", f"{NO_SUCH_GAME}\n", "0" + NO_SUCH_GAME, "é"],
)
async def test_an_id_that_could_mean_something_in_a_subject_is_refused(site, bad_id):
    http, path = site.http(site.client()), f"/games/{quote(bad_id, safe='')}"

    for response in (
        await http.get(f"{path}/view"),
        await http.get(f"{path}/standings"),
        await http.get(f"{path}/export"),
        await http.post(f"{path}/join"),
        await http.put(f"{path}/turns/1/orders", json={"orders": []}),
        await http.get(f"/games/{NO_SUCH_GAME}/requests/{quote(bad_id, safe='')}"),
    ):
        assert " id is " in problem(response, 400, "invalid_id")


async def test_huge_numbers_in_orders_and_paths_are_refused(site):
    game, (red, _) = await site.started_game()
    http, order = site.http(red), (await deploy_all(red, game))[0]

    for armies in (10**18, 10**300, -1, 1.5):
        refused = await refusal(red.commit(game, 1, [{**order, "armies": armies}]))
        assert [(fault.index, "armies" in fault.message) for fault in refused.faults] == [(0, True)]
    assert "turn" in problem(
        await http.get(f"/games/{game}/turns/{10**30}"), 400, "invalid_request"
    )
    assert "turn" in problem(await http.get(f"/games/{game}/turns/one"), 404, "unknown_route")
    problem(await http.patch(f"/games/{game}"), 405, "method_not_allowed")
    assert (await refusal(red.act(game, 1, {"type": "win"}))).code == "action_refused"


async def test_a_request_needs_a_token_of_this_server(site):
    secret = site.stack.secrets["WARLOG_TOKEN_SECRET"]
    claims = {"sub": "x", "aud": "warlog", "exp": 2**40}
    bad_tokens = [
        "nonsense",
        Tokens("another secret" * 4).issue("x", 60),
        site.tokens.issue("x", -60),
        jwt.encode(claims, None, "none"),
        jwt.encode({"sub": "x", "aud": "warlog"}, secret),
        jwt.encode({**claims, "aud": "another"}, secret),
        jwt.encode({**claims, "sub": "a.b *"}, secret),
        jwt.encode({**claims, "roles": "auditor"}, secret),
    ]
    http, path = site.http(), "/me/games"

    anonymous = await http.get(path)
    problem(anonymous, 401, "missing_token")
    assert anonymous.headers["www-authenticate"] == "Bearer"
    for token in bad_tokens:
        problem(
            await http.get(path, headers={"Authorization": f"Bearer {token}"}), 401, "invalid_token"
        )


async def test_nobody_acts_for_a_seat_that_is_not_theirs_and_trying_adds_nothing_to_the_log(site):
    game, (red, blue) = await site.started_game()
    stranger, http = site.client(), site.http(blue)
    orders = await deploy_all(red, game)
    request = (await red.commit(game, 1, orders)).request
    inputs_before = await site.input_count(game)

    turn = f"/games/{game}/turns/1"
    problem(
        await http.put(f"{turn}/orders", json={"seat": 1, "orders": orders}), 403, "not_your_seat"
    )
    surrender = {"seat": 1, "action": {"type": "surrender"}}
    problem(await http.post(f"{turn}/actions", json=surrender), 403, "not_your_seat")
    attempts = {
        "not_seated": [
            stranger.commit(game, 1, orders),
            stranger.withdraw(game, 1),
            stranger.act(game, 1, {"type": "surrender"}),
            stranger.options(game),
        ],
        "already_started": [stranger.join(game)],
        "not_the_host": [blue.start(game), blue.resume(game, 1)],
        "unknown_request": [blue.answer(game, request)],
        "unknown_game": [stranger.join(NO_SUCH_GAME), stranger.view(NO_SUCH_GAME)],
    }
    for code, commands in attempts.items():
        assert [(await refusal(each)).code for each in commands] == [code] * len(commands)

    assert await site.input_count(game) == inputs_before
    assert await site.input_count(NO_SUCH_GAME) == 0
    assert (await refusal(blue.commit(game, 1, orders))).code == "orders_refused"


async def test_a_finished_game_is_closed_without_an_append(site):
    game, (red, blue) = await site.started_game()
    await red.act(game, 1, {"type": "surrender"})
    inputs_before = await site.input_count(game)

    assert (await refusal(blue.commit(game, 1, []))).code == "game_over"
    assert await site.input_count(game) == inputs_before


async def test_an_input_that_breaks_the_rules_is_reported_and_holds_nothing_up(site):
    game, (_, red) = await site.started_game("council")

    failed = await refusal(red.commit(game, 1, bid(13)))

    assert (failed.status, failed.code) == (500, "rules_failed")
    assert (await red.commit(game, 1, bid(1))).status == "accepted"
    alerts = [json.loads(line) for line in site.logs().splitlines() if "input failed" in line]
    assert any(each["game"] == game and "ZeroDivision" in each["exception"] for each in alerts)


async def test_a_gateway_outside_local_mode_has_no_guests_no_chosen_seeds_and_a_quota(site):
    variables = {"WARLOG_LOCAL_MODE": "false", "WARLOG_REQUESTS_PER_TURN": "3"}
    public = site.stack.add("orders", "public", **variables)
    try:
        public.wait_until_listening()
        red = site.client(gateway="public")
        game, _ = await site.started_game("council", players=[site.client(), red, site.client()])

        problem(await site.http(gateway="public").post("/tokens"), 403, "local_mode_only")
        assert (await refusal(red.create_game("conquest", seed="1"))).code == "local_mode_only"
        for amount in range(3):
            await red.commit(game, 1, bid(amount))
        inputs_before = await site.input_count(game)
        assert (await refusal(red.commit(game, 1, bid(4)))).code == "quota_exceeded"
        assert await site.input_count(game) == inputs_before
    finally:
        public.kill()


@pytest.mark.parametrize(
    "parts",
    [
        {"map": (None, b"caf\xe9")},
        {"map": (None, b"text", "text/plain; charset=nonsense")},
        {"drawing": ("a.svg", b"<svg/>")},
        {"map": ("a.map", b"x"), "other": ("b", b"y")},
    ],
)
async def test_a_form_that_is_not_a_map_file_is_refused(site, parts):
    response = await site.http(site.client()).post("/game-types/conquest/maps", files=parts)

    assert "the file `map`" in problem(response, 400, "invalid_request")


async def test_an_event_stream_of_an_unknown_game_is_refused_with_a_problem(site):
    response = await site.http(gateway="notifier").get(f"/feeds/games/{NO_SUCH_GAME}")

    assert problem(response, 404, "unknown_game")
