"""The fence, gaps in delivery, projections and upgrades, on a real server."""

import asyncio
import signal

import pytest

from tests.services.site import bid, deploy_all, eventually, reaches_turn, running_site
from warlog_engine.requests import request_of
from warlog_events.inputs import Commit, Input
from warlog_events.outcomes import Committed, Failed
from warlog_events.record import embed, encode
from warlog_streams.errors import FenceError
from warlog_streams.layout import GAMES, JOBS, PROJECTIONS, TIMERS
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms


def commit_input(account, amount):
    command = Commit(1, embed(bid(amount)))
    return Input(1, now_ms(), command, request_of(account, str(amount), command))


async def projected(store, game):
    async def is_up_to_date():
        found, last = await store.projections.standings(game), await store.log.last_outcome(game)
        return found if found and found.place == last.place else None

    return await eventually(is_up_to_date)


async def test_the_fence_lets_no_second_outcome_follow_the_same_one(site):
    game, _ = await site.started_game()

    async with site.store() as store:
        *_, before_last, last = [stored async for stored in store.log.outcomes(game, after=0)]
        for stale in (0, before_last.place):
            with pytest.raises(FenceError):
                await store.log.append_outcome(game, last.sealed, last.input_place, after=stale)


async def test_the_log_refuses_deletion_and_purging(site):
    await site.started_game()

    async with site.store() as store:
        with pytest.raises(Exception, match="not permitted"):
            await store.connection.js.delete_msg(GAMES, 1)
        with pytest.raises(Exception, match="not permitted"):
            await store.connection.js.purge_stream(GAMES)


async def test_an_input_that_was_delivered_to_another_resolver_is_not_skipped(site):
    accounts = [f"gap-{seat}" for seat in range(4)]
    game, players = await site.started_game("council", players=[*map(site.client, accounts)])

    async with site.store() as store:
        client, taken = store.connection.client, []

        async def take(message):
            taken.append(message)

        # We pull as a second resolver would, and acknowledge without folding.
        await client.subscribe(inbox := client.new_inbox(), cb=take)
        await client.publish(f"$JS.API.CONSUMER.MSG.NEXT.GAMES.r{game.split('-')[0]}", b"1", inbox)
        amounts = []
        while not taken:
            amounts.append(len(amounts) % 12)
            assert len(amounts) < 12
            await store.log.append_input(game, commit_input(accounts[1], amounts[-1]), str(amounts))
            await asyncio.sleep(0.05)
        await taken[0].ack()
    await players[2].commit(game, 1, bid(20))

    facts = [fact for outcome in await site.outcomes(game) for fact in outcome.facts]
    logged = [bytes(fact.orders) for fact in facts if isinstance(fact, Committed)]
    assert logged == [encode(bid(amount)) for amount in (*amounts, 20)]


async def test_a_snapshot_and_the_tail_give_the_same_game_as_the_whole_log(site):
    game, players = await site.started_game(mods=[{"name": "safe-start"}])
    await players[0].commit(game, 1, await deploy_all(players[0], game))

    async with site.store() as store:
        await projected(store, game)
        assert (await store.projections.snapshot(game)).count == 5
        await players[0].withdraw(game, 1)
        await players[1].commit(game, 1, await deploy_all(players[1], game))
        whole = Replica.blank(game)
        async for stored in store.log.outcomes(game, after=0):
            whole = whole.after(stored)

        assert await store.current(game) == whole


async def test_with_every_projection_deleted_the_same_standings_come_back(own_site):
    site, spectator = own_site, own_site.client()
    games = [await site.started_game(seats=3, settings={"fog": "none"}) for _ in range(4)]
    for game, players in games:
        for player in players:
            await player.commit(game, 1, await deploy_all(player, game))
    for player in games[0][1][:2]:
        await player.act(games[0][0], 2, {"type": "surrender"})
    told = [await spectator.standings(game) for game, _ in games]

    async with site.store() as store:
        before = [await projected(store, game) for game, _ in games]
        for name in ("resolver", "orders"):
            site.process(name).kill()
        await store.connection.js.delete_key_value(PROJECTIONS)
        site.restart("orders")
        assert await store.projections.standings(games[0][0]) is None
        assert [await spectator.standings(game) for game, _ in games] == told

        site.restart("resolver")
        assert [await projected(store, game) for game, _ in games] == before
        await store.connection.js.delete_key_value(PROJECTIONS)
        assert [await projected(store, game) for game, _ in games] == before
    assert [each.standings for each in before] == told
    assert [each.status for each in told] == ["finished", "playing", "playing", "playing"]


async def test_a_resolver_records_nothing_for_rules_it_lacks_and_holds_up_no_other_game(tmp_path):
    with running_site(tmp_path, WARLOG_PARTITIONS="1") as site:
        async with site.closing:
            game, (_, red, _) = await site.started_game("council", seats=3)
            site.process("resolver").send(signal.SIGTERM)
            site.process("resolver").wait()
            older = site.stack.add("resolver", "older", PYTHONPATH="")
            waiting = asyncio.create_task(red.commit(game, 1, bid(1)))
            await eventually(lambda: "is not installed" in older.log_file.read_text())

            await site.started_game("conquest")
            assert len(await site.outcomes(game)) == await site.input_count(game) - 1

            older.kill()
            site.restart("resolver")
            assert (await waiting).status == "accepted"


async def test_a_deadline_that_failed_is_set_again_once_the_orders_have_changed(site):
    game, (_, red, _) = await site.started_game("council", seats=3, settings={"bid_ms": 3000})
    await red.commit(game, 1, bid(13))

    async def has_failed():
        return isinstance((await site.outcomes(game))[-1].verdict, Failed)

    await eventually(has_failed)
    await red.commit(game, 1, bid(1))
    await reaches_turn(red, game, 2)

    assert sum(isinstance(each.verdict, Failed) for each in await site.outcomes(game)) == 1


async def test_timers_and_jobs_that_were_lost_are_made_again_from_the_log(own_site):
    site = own_site
    site.process("mods").kill()
    modded, (_, red) = await site.started_game("council", mods=[{"name": "generous"}])
    await red.commit(modded, 1, bid(1))
    timed, _ = await site.started_game("council", settings={"bid_ms": 4000})

    async with site.store() as store:
        await projected(store, modded)
        site.process("resolver").send(signal.SIGTERM)
        site.process("resolver").wait()
        for stream in (TIMERS, JOBS):
            await store.connection.js.delete_stream(stream)
    for name in ("resolver", "mods"):
        site.restart(name)

    for game in (modded, timed):
        await reaches_turn(red, game, 2)
    assert (await red.turn(modded, 1)).mod_failures == []


async def test_mods_that_hang_time_out_and_hold_up_no_other_game(site, tmp_path):
    hanging = {"mods": [{"name": "gated", "settings": {"folder": str(tmp_path)}}]}
    try:
        stuck = [
            await site.started_game("council", mod_timeout_seconds=1, **hanging) for _ in range(20)
        ]
        sound = await site.started_game("council", mods=[{"name": "generous"}])
        for game, (_, red) in (*stuck, sound):
            await red.commit(game, 1, bid(1))

        failed = []
        for game, (_, red) in (*stuck, sound):
            await reaches_turn(red, game, 2, limit_s=30)
            failed += [failure.mod for failure in (await red.turn(game, 1)).mod_failures]
    finally:
        (tmp_path / "open").touch()

    assert failed == ["gated"] * 20
