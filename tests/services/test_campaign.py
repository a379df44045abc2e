"""Campaigns through the services: bots, notes, a judge, and the calendar."""

import asyncio
from datetime import datetime, timedelta, timezone

from tests.campaign.kit import GUIDE_TEXT
from tests.services.site import eventually, reaches_turn, refusal, running_site
from warlog_client import judge, play
from warlog_engine.verify import verify
from warlog_streams.layout import TIMERS


async def started(site, seats, **terms):
    host, players = site.client(), [site.client() for _ in range(seats)]
    game = (await host.create_game("campaign", seats=seats, **terms)).game
    for player in players:
        await player.join(game, entropy="")
    await host.start(game)
    return game, host, players


async def write(game, players, *texts):
    turn = (await players[0].view(game)).turn
    for player, text in zip(players, texts, strict=True):
        await player.commit_note(game, turn, f"{{WWar{{x\n{text}")
    await reaches_turn(players[0], game, turn + 1)


async def test_a_bot_war_of_twenty_rounds_verifies(site):
    game, host, players = await started(
        site, 2, settings={"fast": True, "last_round": 20}, seed="a"
    )

    bots = (play(player, game, seed="bots") for player in players)
    await asyncio.gather(judge(host, game, seed="bots"), *bots)

    verified = verify(await host.export(game))
    state = verified.book.state(verified.game)
    assert state.round == 20
    assert any(player.wins for player in state.players.values())


async def test_a_week_by_notes_on_an_uploaded_guide_with_a_ruling_that_is_overturned(site):
    typo = GUIDE_TEXT.replace('"forest"', '"forrest"').encode()
    (fault,) = (await refusal(site.client().upload_map("campaign", typo))).faults
    assert (fault.field, fault.line) == ("areas.Wood.terrain", 61)
    guide = await site.client().upload_map("campaign", GUIDE_TEXT.encode())
    game, host, players = await started(site, 2, map=guide.map, preset="fast")
    knight, arbiter = players[0], site.client("arbiter")
    await host.appoint(game, "arbiter", "arbiter")

    await write(game, players, "enlist in Knights", "enlist in Legion")
    clans = (await knight.map(game))["clans"]
    assert ("units" in clans["Knights"], "units" in clans["Legion"]) == (True, False)
    await write(game, players, "muster 2 Rangers at Wood", "muster 2 Cavalry at March")
    misread = await refusal(knight.commit_note(game, 3, "WAR\n1a: ambush\n1b: ambsh"))
    assert [each.line for each in misread.faults] == [3]
    await write(game, players, "both: prepare ambush", "both: move to Wood")

    await reaches_turn(host, game, 5)
    points = {"type": "quest_points", "battle": "1-wood", "points": {"Dark": 16}}
    first = (await host.rule(game, 5, points, "As counted.", question="quests-1-wood")).ruling
    await arbiter.rule(game, 5, {**points, "points": {}}, "Miscounted.", overturns=first)
    await write(game, players, "fight at Wood for Light", "")

    old, new = (await knight.docket(game)).rulings
    assert (old.decision, old.reason, old.overturned_by) == (points, "As counted.", new.id)
    results = await site.client().document(game, "results", round_number=1)
    assert b"Wood (ambush): Light wins, 22 to 8" in results
    assert b"Dark: ambushed, so each value is 2 lower." in results


async def test_deadlines_fall_at_midnight_seven_hours_behind_utc_and_survive_a_restart(tmp_path):
    with running_site(tmp_path, TZ="Asia/Kathmandu") as site:
        async with site.closing:
            game, host, _ = await started(site, 1)
            deadline_ms = (await host.view(game)).deadline_ms
            deadline = datetime.fromtimestamp(deadline_ms / 1000, timezone(timedelta(hours=-7)))
            assert f"{deadline:%H:%M:%S.%f}" == "00:00:00.000000"

            for name in ("resolver", "orders", "nats"):
                site.process(name).kill()
            for name in ("nats", "orders", "resolver"):
                site.restart(name)

            async def answers():
                return await host.view(game)

            assert (await eventually(answers)).deadline_ms == deadline_ms
            async with site.store() as store:
                timer = await store.connection.js.get_last_msg(TIMERS, f"t.set.{game}")
            assert datetime.fromisoformat(timer.headers["Nats-Schedule"].split()[1]) == deadline
