import asyncio
import hashlib
import json

from tests.services.site import ALL_GAME_TYPES, bid, deploy_all, eventually, reaches_turn, refusal
from warlog.local.stack import SERVICES
from warlog_client import Client, play
from warlog_engine.verify import verify
from warlog_events.outcomes import Committed, ModsRequested

SURRENDER = {"type": "surrender"}


async def test_a_guest_plays_a_game_from_the_lobby_to_a_verified_export(site):
    async with await Client.guest(site.url(), feed_url=site.url("notifier")) as red:
        game, (_, blue) = await site.started_game(players=[red, site.client()])
        orders = await deploy_all(red, game)

        answer = await red.commit(game, 1, orders)
        assert (await red.view(game)).orders == orders
        assert (await blue.view(game)).orders is None
        assert [each.committed for each in (await blue.view(game)).awaited] == [True, False]

        await red.withdraw(game, 1)
        await blue.commit(game, 1, await deploy_all(blue, game))
        assert (await red.view(game)).turn == 1

        await red.commit(game, 1, orders)
        await blue.act(game, 2, SURRENDER)

        standings = await red.standings(game)
        assert [(row.seat, row.result) for row in standings.standings] == [(1, "won"), (2, "lost")]
        keys, log = await red.public_keys(), await red.export(game)
    assert verify(log, trusted_keys=keys, receipts=[answer.receipt]).receipts_matched == 1


async def test_a_player_can_work_out_the_digest_that_their_receipt_signs(site):
    game, (red, _) = await site.started_game()
    orders = await deploy_all(red, game)

    receipt = (await red.commit(game, 1, orders)).receipt

    command = {"type": "commit", "turn": 1, "orders": orders}
    canonical = json.dumps(command, sort_keys=True, separators=(",", ":"))
    assert receipt.request_digest == hashlib.sha256(canonical.encode()).hexdigest()
    assert receipt.is_genuine()


async def test_the_fog_covers_a_past_turn_until_the_game_is_over(site):
    game, players = await site.started_game()
    for player in players:
        await player.commit(game, 1, await deploy_all(player, game))

    async def deployers():
        events = (await site.client().turn(game, 1)).events
        return sorted(event["seat"] for event in events if event["type"] == "deployed")

    assert await deployers() == []
    assert (await refusal(players[0].turn(game, 2))).code == "unknown_turn"
    await players[0].act(game, 2, SURRENDER)
    assert await deployers() == [1, 2]


async def test_a_refused_list_names_every_bad_order_and_its_rule(site):
    game, (red, _) = await site.started_game()
    good = (await deploy_all(red, game))[0]
    nowhere = {"type": "move", "source": good["territory"], "target": 9999, "armies": 1}
    to_itself = {**nowhere, "target": good["territory"]}

    by_the_rules = await refusal(red.commit(game, 1, [good, nowhere, to_itself]))
    with_a_typo = await refusal(red.commit(game, 1, [good, {"type": "mvoe"}, nowhere, 7]))

    assert (by_the_rules.status, by_the_rules.code) == (422, "orders_refused")
    assert [fault.index for fault in by_the_rules.faults] == [1, 2]
    assert by_the_rules.receipt.is_genuine()
    assert [(fault.index, fault.rule) for fault in with_a_typo.faults] == [
        (1, "malformed"),
        (2, by_the_rules.faults[0].rule),
        (3, "malformed"),
    ]


async def test_bots_play_a_modded_game_with_one_round_trip_a_turn(site):
    mods = [{"name": "safe-start", "settings": {"turns": 12}}]
    game, players = await site.started_game(mods=mods, seed="truce")

    await asyncio.gather(*(play(player, game, seed="truce") for player in players))

    verified = verify(await players[0].export(game), deep=True)
    requests = [f for each in verified.outcomes for f in each.facts if isinstance(f, ModsRequested)]
    assert len(requests) == verified.transcripts_rerun == verified.game.turn.number
    truce = [await players[0].turn(game, turn) for turn in range(1, 13)]
    assert any(event["type"] == "order_skipped" for turn in truce for event in turn.events)


async def test_the_mods_service_plays_a_seat_that_an_ai_took_over_until_it_is_taken_back(site):
    settings = {"ai_replaces_surrendered": True}
    game, (red, blue, green) = await site.started_game(seats=3, settings=settings)
    await green.act(game, 1, SURRENDER)

    for turn in (1, 2):
        await reaches_turn(red, game, turn)
        for player in (red, blue):
            await player.commit(game, turn, await deploy_all(player, game))
    await reaches_turn(red, game, 3)
    assert (await refusal(green.commit(game, 3, []))).code == "seat_played_by_bot"
    await green.act(game, 3, {"type": "return_from_ai"})
    await green.commit(game, 3, await deploy_all(green, game))

    facts = [fact for outcome in await site.outcomes(game) for fact in outcome.facts]
    own = [fact for fact in facts if isinstance(fact, Committed) and fact.seat == 3]
    assert [(fact.by_bot, bytes(fact.orders) != b"[]") for fact in own[:2]] == [(True, True)] * 2
    assert not own[-1].by_bot


async def test_a_third_partys_game_type_runs_with_its_phases_its_judge_and_its_mod(site):
    terms = {"settings": {"rounds": 1, "ruling_ms": 100}, "mods": [{"name": "generous"}]}
    game, (judge, red, blue) = await site.started_game("council", seats=3, **terms)

    whispered = await red.act(game, 1, {"type": "whisper", "text": "four"})
    await judge.act(game, 1, {"type": "award", "seat": 2, "points": 5000})
    await asyncio.gather(red.commit(game, 1, bid(1)), blue.commit(game, 1, bid(2)))
    views = [update.view async for update in judge.updates(game, "1-0") if hasattr(update, "view")]

    assert whispered.reply == 4
    assert [view.phase for view in views] == ["bids", "bids", "ruling", None]
    assert views[-1].state["2"] >= 5005
    assert verify(await judge.export(game), ALL_GAME_TYPES, deep=True).transcripts_rerun == 2


async def test_the_host_resumes_a_game_that_a_mod_paused(site):
    terms = {"mods": [{"name": "clumsy"}], "on_mod_failure": "pause"}
    game, (host, red) = await site.started_game("council", **terms)
    await red.commit(game, 1, bid(7))

    async def is_paused():
        return (await red.game(game)).status == "paused"

    await eventually(is_paused)
    await host.resume(game, 1, skip_failed=True)

    assert [failure.mod for failure in (await red.turn(game, 1)).mod_failures] == ["clumsy"]


async def test_a_game_is_played_on_an_uploaded_map(site):
    host = site.client()
    lines = "[continents]\nAll 3 red\n[countries]\n1 A 1 0 0\n2 B 1 9 9\n[borders]\n1 2\n2 1\n"

    uploaded = await host.upload_map("conquest", lines.encode())
    as_the_body = await site.http(host).post("/game-types/conquest/maps", content=lines)
    game, _ = await site.started_game(map=uploaded.map, settings={"starts_per_seat": 1})

    assert as_the_body.json()["map"] == uploaded.map
    assert [each["name"] for each in (await host.map(game))["territories"]] == ["A", "B"]
    broken = await refusal(host.upload_map("conquest", lines.replace("2 1\n", "2 7\n").encode()))
    assert (broken.code, broken.faults[0].line) == ("invalid_map", 8)


async def test_a_running_game_is_exported_by_an_auditor_without_a_seat_and_that_is_recorded(site):
    seated_auditor = site.client(roles=["auditor"])
    game, players = await site.started_game(players=[seated_auditor, site.client()])
    for turn, committing in ((1, players), (2, players[:1])):
        for player in committing:
            await player.commit(game, turn, await deploy_all(player, game))

    for refused in (*players, site.client()):
        assert (await refusal(refused.export(game))).code == "export_forbidden"
    verified = verify(await site.client("an-auditor", roles=["auditor"]).export(game))

    assert (verified.game.turn.number, verified.game.turn.commitments) == (2, {})
    assert verified.game.seed is None
    assert (await site.outcomes(game))[-1].facts[0].account == "an-auditor"


async def test_anyone_exports_a_running_game_that_hides_nothing(site):
    game, _ = await site.started_game(settings={"fog": "none"})

    assert not verify(await site.client().export(game)).game.finished


async def test_every_service_logs_nothing_but_json_lines(site):
    game, (_, red) = await site.started_game("council", mods=[{"name": "generous"}])
    await red.commit(game, 1, bid(1))
    await reaches_turn(red, game, 2)

    for service in SERVICES:
        lines = site.process(service).log_file.read_text().splitlines()
        assert {json.loads(line)["service"] for line in lines} == {service}
