"""Two gateways and two resolvers, and callers who all arrive at once."""

import asyncio
import json
from collections import Counter

import pytest

from tests.services.site import PATIENT, bid, deploy_all, refusal, running_site
from warlog_client import ProblemError
from warlog_engine.verify import verify
from warlog_events.outcomes import Accepted, Committed, Resolved

GAMES = 200
GATEWAYS = ("orders", "orders-2")


@pytest.fixture(scope="module")
def doubled_site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("doubled"), **PATIENT) as site:
        site.stack.add("resolver", "resolver-2")
        site.stack.add("orders", "orders-2").wait_until_listening()
        yield site


@pytest.fixture
async def site(doubled_site):
    async with doubled_site.closing:
        yield doubled_site


def facts_of(outcomes, kind):
    return [fact for outcome in outcomes for fact in outcome.facts if isinstance(fact, kind)]


def partitions_of(site, resolver):
    lines = site.process(resolver).log_file.read_text().splitlines()
    return [json.loads(line) for line in lines if "partitions changed" in line][-1]["partitions"]


@pytest.mark.timeout(600)
async def test_all_seats_of_many_games_commit_at_once_and_each_turn_resolves_once(site):
    async def new_table():
        players = [site.client(gateway=GATEWAYS[seat % 2]) for seat in range(3)]
        return await site.started_game(players=players)

    tables = await asyncio.gather(*(new_table() for _ in range(GAMES)))
    seats = [(game, player) for game, players in tables for player in players]
    sent = {}
    for turn in (1, 2):
        lists = await asyncio.gather(*(deploy_all(player, game) for game, player in seats))
        answers = await asyncio.gather(
            *(
                player.commit(game, turn, orders)
                for (game, player), orders in zip(seats, lists, strict=True)
            )
        )
        for answer, orders in zip(answers, lists, strict=True):
            sent.setdefault(answer.game, []).append((turn, answer.seat, orders, answer.receipt))

    auditor = site.client(roles=["auditor"])
    for game, commits in sent.items():
        receipts = [receipt for *_, receipt in commits]
        outcomes = verify(await auditor.export(game), receipts=receipts).outcomes
        logged = [
            (outcome.turn, fact.seat, json.loads(bytes(fact.orders)))
            for outcome in outcomes
            for fact in facts_of([outcome], Committed)
        ]
        assert sorted(logged) == [commit[:3] for commit in commits]
        assert [fact.turn for fact in facts_of(outcomes, Resolved)] == [0, 1, 2]
    assert len(sent) == GAMES
    shares = [partitions_of(site, name) for name in ("resolver", "resolver-2")]
    assert sorted(shares[0] + shares[1]) == list(range(16))
    assert all(shares)


async def test_twenty_clients_race_for_four_seats_and_four_get_one(site):
    game = (await site.client().create_game("conquest", seats=4)).game
    clients = [site.client(gateway=GATEWAYS[number % 2]) for number in range(20)]

    results = await asyncio.gather(*(each.join(game) for each in clients), return_exceptions=True)

    told = Counter(each.code if isinstance(each, ProblemError) else each.seat for each in results)
    assert told == {1: 1, 2: 1, 3: 1, 4: 1, "game_full": 16}
    for client, result in zip(clients, results, strict=True):
        assert (await client.view(game)).seat == getattr(result, "seat", None)


async def six_times(site, client, method, path, body, key):
    gateways = [site.http(client, gateway) for gateway in GATEWAYS]

    def send(number):
        return gateways[number % 2].request(
            method, path, json=body, headers={"Idempotency-Key": key}
        )

    responses = [*await asyncio.gather(*map(send, range(4))), await send(4), await send(5)]
    return {(response.status_code, response.content) for response in responses}


@pytest.mark.parametrize(("amount", "status"), [(5, 200), (99, 422)])
async def test_a_request_sent_six_times_gives_one_event_and_six_equal_answers(site, amount, status):
    game, (_, red, _) = await site.started_game("council", seats=3)
    before = await site.input_count(game)

    path = f"/games/{game}/turns/1/orders"
    answers = await six_times(site, red, "PUT", path, {"orders": bid(amount)}, "once")

    assert [each for each, _ in answers] == [status]
    assert await site.input_count(game) == len(await site.outcomes(game)) == before + 1


async def test_a_creation_sent_six_times_makes_one_game(site):
    ((status, body),) = await six_times(
        site, site.client(), "POST", "/games", {"game_type": "conquest"}, "k"
    )

    outcomes = await site.outcomes(json.loads(body)["game"])
    assert (status, [outcome.verdict for outcome in outcomes]) == (201, [Accepted()])


async def test_of_two_bodies_under_one_key_one_is_taken(site):
    players = [site.client(), site.client("twice"), site.client()]
    game, _ = await site.started_game("council", players=players)
    senders = [site.client("twice", gateway=gateway) for gateway in GATEWAYS]

    commits = (each.commit(game, 1, bid(n), key="k") for n, each in enumerate(senders))
    results = await asyncio.gather(*commits, return_exceptions=True)

    assert {getattr(each, "code", "taken") for each in results} == {
        "taken",
        "idempotency_key_reused",
    }
    assert len(facts_of(await site.outcomes(game), Committed)) == 1


async def test_a_retry_is_answered_for_one_more_turn_and_orders_for_a_past_turn_are_refused(site):
    game, (red, blue) = await site.started_game()
    orders = await deploy_all(red, game)
    first = await red.commit(game, 1, orders, key="k")
    await blue.commit(game, 1, await deploy_all(blue, game))

    assert await red.commit(game, 1, orders, key="k") == first
    assert (await refusal(red.commit(game, 1, orders))).code == "stale_turn"

    for player in (red, blue):
        await player.commit(game, 2, await deploy_all(player, game))
    assert (await refusal(red.commit(game, 1, orders, key="k"))).code == "stale_request"
    assert await red.answer(game, first.request) == first
    assert (await refusal(blue.answer(game, first.request))).code == "unknown_request"

    reused = await red.commit(game, 3, await deploy_all(red, game), key="k")
    for player, turn in ((blue, 3), (red, 4), (blue, 4)):
        await player.commit(game, turn, await deploy_all(player, game))
    assert await red.answer(game, first.request) == reused
