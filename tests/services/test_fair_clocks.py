"""No clock counts the time for which an input waited for a resolver."""

from datetime import datetime

from tests.services.site import bid, eventually, reaches_turn
from warlog_engine.requests import request_of
from warlog_events.inputs import Commit, Input
from warlog_events.record import embed
from warlog_streams.follow_ups import Timers
from warlog_streams.layout import TIMERS
from warlog_streams.running import now_ms

HOUR_MS = 3_600_000


async def bid_an_hour_ago(store, game, player):
    command = Commit(1, embed(bid(1)))
    asked = Input(1, now_ms() - HOUR_MS, command, request_of(player.account, "old", command))
    await store.log.append_input(game, asked, "old")


async def test_a_turn_that_opens_late_gets_all_its_time(site):
    game, (judge, red) = await site.started_game("council", settings={"ruling_ms": HOUR_MS // 2})

    async with site.store() as store:
        await bid_an_hour_ago(store, game, red)
    await reaches_turn(judge, game, 2)

    async def is_extended():
        view = await judge.view(game)
        assert view.turn == 2
        return view.deadline_ms > now_ms() + HOUR_MS // 4

    await eventually(is_extended)


async def test_mods_that_are_asked_late_get_all_their_time(site, tmp_path):
    mods = [{"name": "gated", "settings": {"folder": str(tmp_path)}}]
    game, (judge, red) = await site.started_game("council", mods=mods, mod_timeout_seconds=1800)

    async with site.store() as store:

        async def timer_was_put_off():
            assert (await judge.view(game)).turn == 1
            timer = await store.connection.last(TIMERS, f"t.set.{game}")
            return timer and due_ms(timer) > now_ms() and int(timer.data) > before

        before = (await store.current(game)).place
        await bid_an_hour_ago(store, game, red)
        await eventually(timer_was_put_off)
    (tmp_path / "open").touch()
    await reaches_turn(judge, game, 2)

    assert (await judge.turn(game, 1)).mod_failures == []


async def test_a_stale_resolver_cannot_put_a_games_timer_off(site):
    game, soon_ms = "0-" + "stale" * 4 + "2345", now_ms() + HOUR_MS

    async with site.store() as store:
        stale, current = Timers(store.connection), Timers(store.connection)
        await stale.set(game, soon_ms, outcome_place=1)
        await current.set(game, soon_ms, outcome_place=3)
        await stale.set(game, soon_ms + HOUR_MS, outcome_place=2)

        timer = await store.connection.last(TIMERS, f"t.set.{game}")

    assert abs(due_ms(timer) - soon_ms) <= 1


def due_ms(timer):
    due = datetime.fromisoformat(timer.headers["Nats-Schedule"].removeprefix("@at "))
    return due.timestamp() * 1000
