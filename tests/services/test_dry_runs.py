"""A dry run gives a commit's verdict, and leaves no trace."""

import copy
import random
from collections import Counter

import jsonschema_rs
import pytest

from tests.services.site import bid, reaches_turn
from tests.services.test_judges import judged_game
from warlog_client import ProblemError, judge
from warlog_client.bot import LocalRules
from warlog_events.record import recast
from warlog_streams.running import in_background

LISTS_OF_EACH_TYPE = 250
LISTS_A_TURN = 42
GAMES = {
    "conquest": (3, {}),
    "nations": (3, {"day_seconds": None}),
    "campaign": (4, {"fast": True}),
    "arena": (2, {"time_limit_s": 600}),
}
ODD_VALUES = [None, -1, 0, 1, 2, 7, 10**6, 2**70, 1.5, "", "nowhere", True, [], {}]


def spoiled(rng, legal, foreign):
    """The bot's orders, with up to three of a player's or a program's mistakes."""
    orders = copy.deepcopy(rng.sample(legal, len(legal)) if rng.random() < 0.2 else legal)
    for _ in range(rng.randrange(4)):
        order = rng.choice(orders) if orders else None
        match rng.randrange(7):
            case 0 if orders:
                orders.remove(order)
            case 1 if orders:
                orders += [order] * rng.choice([1, 5])
            case 2 if foreign:
                orders.append(copy.deepcopy(rng.choice(foreign)))
            case 3 if isinstance(order, dict) and order:
                order[rng.choice(sorted(order))] = rng.choice(ODD_VALUES)
            case 4 | 5 if isinstance(order, dict):
                for name in [name for name, value in order.items() if type(value) is int][-1:]:
                    order[name] += rng.choice([-1, 1, 50, 5000])
            case 6 if rng.random() < 0.3:
                orders.append(rng.choice(ODD_VALUES))
    return orders


async def verdicts(client, game, turn, given, **more):
    """That of a dry run and that of a commit, each as a code and its faults."""
    refused = "note_refused" if isinstance(given, str) else "orders_refused"
    try:
        check = await client.check_orders(game, given, turn=turn, **more)
        tried = ("accepted" if check.ok else refused, tuple(check.faults))
    except ProblemError as problem:
        tried = (problem.code, problem.faults)
    try:
        commit = client.commit_note if isinstance(given, str) else client.commit
        return tried, ((await commit(game, turn, given, **more)).status, ())
    except ProblemError as problem:
        return tried, (problem.code, problem.faults)


async def agreed(client, game, turn, given, **more):
    tried, committed = await verdicts(client, game, turn, given, **more)
    assert tried == committed, given
    return tried[0]


async def bot_orders(client, game):
    view, local = await client.view(game), LocalRules(client, game, "dry runs")
    rules, shapes = await local.in_turn(view.turn)
    options = recast(await client.options(game), shapes.options)
    return recast(rules.bot(recast(view.state, shapes.view), options, local.dice), object)


async def started(site, game_type):
    """A campaign's questions hold its turns, so a bot judges it."""
    seats, settings = GAMES[game_type]
    bench = site.client()
    terms = {"judges": {bench.account: "judge"}} if game_type == "campaign" else {}
    game, players = await site.started_game(
        game_type, seats, settings=settings, seed="dry runs", **terms
    )
    if terms:
        await site.closing.enter_async_context(in_background(judge(bench, game)))
    return game, players


@pytest.mark.parametrize("game_type", GAMES)
async def test_dry_run_and_commit_agree_on_generated_lists(site, game_type):
    """On the way, what is sent and told must fit the schemas that the game type serves."""
    game, players = await started(site, game_type)
    served = (await site.http().get(f"/game-types/{game_type}")).json()["schemas"]
    fits = {
        name: jsonschema_rs.validator_for(each).validate for name, each in served.items() if each
    }
    fits["settings"](GAMES[game_type][1])
    rng, seen, everybodys = random.Random(game_type), Counter(), []

    while seen.total() < LISTS_OF_EACH_TYPE:
        view = await players[0].view(game)
        assert view.turn < 30, seen
        awaited = [players[each.seat - 1] for each in view.awaited]
        legal = [await bot_orders(player, game) for player in awaited]
        everybodys += [order for orders in legal for order in orders]
        # The last seat holds the turn open.
        for _ in range(LISTS_A_TURN if everybodys and len(awaited) > 1 else 0):
            at = rng.randrange(len(awaited) - 1)
            turn = view.turn + rng.choice([0] * 30 + [-1, 1])
            seen[await agreed(awaited[at], game, turn, spoiled(rng, legal[at], everybodys))] += 1
        for player in awaited:
            await player.commit(game, view.turn, await bot_orders(player, game))
        await reaches_turn(players[0], game, view.turn + 1)
        report = await players[0].turn(game, view.turn)
        fits["view"](report.view.state)
        for event in report.events:
            fits["report"](event)
            assert event["type"].isidentifier()

    for order in everybodys:
        fits["order"](order)
    assert min(seen["accepted"], seen["orders_refused"]) >= 25, seen


async def test_they_agree_on_notes_on_judges_and_on_a_game_that_takes_no_orders_now(site):
    game, host, red, _ = await judged_game(site)
    standing_in = {"seat": 1, "reason": "Away."}

    assert await agreed(red, game, 1, "bid 3") == "accepted"
    assert await agreed(red, game, 1, "bdi 3") == "note_refused"
    assert await agreed(site.client(), game, 1, bid(1)) == "not_seated"
    assert await agreed(red, game, 1, bid(1), seat=2, reason="Mine.") == "not_a_judge"
    await host.pause(game, 1, "A break.")
    assert await agreed(red, game, 1, bid(1)) == "game_paused"
    assert await agreed(host, game, 1, bid(1), **standing_in) == "accepted"

    lobby = (await red.create_game("conquest")).game
    await red.join(lobby)
    assert await agreed(red, lobby, 1, []) == "not_started"


async def test_they_agree_on_a_seat_that_a_bot_has_taken_over(site):
    game, (red, *_) = await site.started_game(
        "conquest", 3, settings={"ai_replaces_surrendered": True}
    )
    await red.act(game, 1, {"type": "surrender"})

    assert await agreed(red, game, 1, []) == "seat_played_by_bot"


async def test_a_dry_run_writes_nothing_and_shows_nobody_anything(site):
    game, (_, red, blue) = await site.started_game("council", seats=3)
    before = await site.input_count(game), await red.view(game), await blue.view(game)

    checks = [await red.check_orders(game, orders) for orders in (bid(1), bid(99), ["bid"])]

    assert [check.ok for check in checks] == [True, False, False]
    assert (await site.input_count(game), await red.view(game), await blue.view(game)) == before
