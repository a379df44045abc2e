import asyncio
import json
from contextlib import aclosing

from tests.services.site import ALL_GAME_TYPES, bid, eventually, reaches_turn, refusal, running_site
from warlog_client import GameChanged, bot, judge, play
from warlog_engine.verify import verify
from warlog_streams.layout import HEARTBEAT_EXPIRY_S

COUNCIL = "judged-council"
DAY_MS = 86_400_000


def grant(seat, points, **more):
    return {"type": "grant", "seat": seat, "points": points, **more}


def petition(points=5, **more):
    return {"type": "petition", "points": points, **more}


async def judged_game(site, host=None, players=None, **terms):
    """The host judges, and seat 3 is free."""
    host = host or site.client()
    players = players or [site.client(), site.client()]
    game = (await host.create_game(COUNCIL, seats=3, **terms)).game
    for player in players:
        await player.join(game, entropy="")
    await host.start(game)
    return game, host, *players


async def first_update(client, game, is_wanted):
    async with asyncio.timeout(60), aclosing(client.updates(game, "start")) as updates:
        async for update in updates:
            if isinstance(update, GameChanged) and is_wanted(update):
                return update
    raise AssertionError("the game ended first")


async def test_a_question_is_pushed_to_the_judge_and_its_ruling_to_the_player(site):
    game, host, red, _ = await judged_game(site)
    await red.act(game, 1, petition(secret=True))

    (asked,) = (await first_update(host, game, lambda each: each.view.questions)).view.questions
    answer = await host.rule(game, 1, asked.choices[0], "Well put.", question=asked.id, key="once")
    again = await host.rule(game, 1, asked.choices[0], "Well put.", question=asked.id, key="once")

    (ruling,) = (await first_update(red, game, lambda each: each.rulings)).rulings
    assert (ruling.id, ruling.judge, ruling.reason) == (answer.ruling, host.account, "Well put.")
    assert (asked.details, again) == ({"asked": 5}, answer)
    assert (await red.docket(game)).rulings == [ruling]
    assert (await host.standings(game)).standings[0].figures == {"score": 5}


async def test_those_who_may_not_judge_are_refused_without_a_trace_in_the_log(site):
    game, host, red, _ = await judged_game(site)
    before = await site.input_count(game)

    for client in (red, site.client()):
        attempts = [
            client.rule(game, 1, grant(1, 5), "Mine."),
            client.vote(game, 1, "petition-1", grant(1, 5), "Mine."),
            client.pause(game, 1, "Mine."),
            client.change_settings(game, 1, {"rounds": 9}, "Mine."),
            client.commit(game, 1, bid(1), seat=2, reason="Mine."),
            client.commit_note(game, 1, "bid 1", seat=2, reason="Mine."),
            client.withdraw(game, 1, seat=2, reason="Mine."),
            client.preview_import(game, b"charter\n1=9"),
        ]
        assert {(await refusal(each)).code for each in attempts} == {"not_a_judge"}
        looks = [client.view(game, seat=2), client.options(game, seat=2)]
        looks += [client.check_orders(game, [], seat=2), client.offer_seat(game, 2, "me")]
        assert {(await refusal(each)).code for each in looks} <= {"not_seated", "not_your_seat"}
    assert (await refusal(red.appoint(game, red.account, "referee"))).code == "not_the_host"
    assert (await refusal(host.appoint(game, "a@b.example", "referee"))).code == "invalid_request"
    assert (await refusal(host.rule(game, 1, {"type": "smite"}, "Why."))).code == "ruling_refused"
    assert (await refusal(host.rule(game, 1, grant(1, 5), ""))).code == "reason_needed"
    assert await site.input_count(game) == before


async def test_a_default_comes_by_the_timer(site):
    game, host, red, _ = await judged_game(site)

    await red.act(game, 1, petition(limit_ms=200))

    (ruling,) = (await first_update(host, game, lambda each: each.rulings)).rulings
    assert (ruling.how, ruling.decision) == ("default", grant(1, 0))


async def test_a_turn_that_waits_for_the_calendar_ends_by_the_timer(site):
    game, host, *_ = await judged_game(site, settings={"day_ms": 400, "waits": True, "rounds": 1})

    await eventually(lambda: is_over(host, game))

    assert (await host.turn(game, 0)).view.deadline_ms % 400 == 0


async def test_midnight_is_the_games_own_and_stays_so_through_a_restart(tmp_path):
    with running_site(tmp_path, TZ="Pacific/Kiritimati") as site:
        async with site.closing:
            # Ten years to the day, so that the test never runs across a deadline.
            game, host, red, _ = await judged_game(site, settings={"day_ms": 3650 * DAY_MS})
            deadline_ms = (await red.view(game)).deadline_ms
            for name in ("orders", "resolver"):
                site.process(name).kill()
            await asyncio.sleep(HEARTBEAT_EXPIRY_S + 0.2)
            for name in ("orders", "resolver"):
                site.restart(name)

            await red.commit(game, 1, bid(1))

            assert deadline_ms % DAY_MS == 7 * 3_600_000
            assert (await host.view(game)).deadline_ms == deadline_ms


async def test_a_game_of_months_changes_its_seats_judges_and_settings_and_verifies(site):
    arbiter, heir, late = site.client(), site.client(), site.client()
    game, host, red, blue = await judged_game(site, settings={"rounds": 2})
    await host.appoint(game, arbiter.account, "arbiter", "For disputes.")
    await host.change_settings(game, 1, {"multiplier": 10}, "Too slow.", from_turn=3)
    first = (await host.rule(game, 1, grant(1, 7), "A fine speech.")).ruling
    await red.act(game, 1, petition(by_vote=True))
    await host.vote(game, 1, "petition-1", grant(1, 5), "Deserved.")
    await host.pause(game, 1, "A holiday.")
    assert (await refusal(red.commit(game, 1, bid(1)))).code == "game_paused"
    await host.commit(game, 1, bid(1), seat=1, reason="Sent by post.")
    assert (await host.view(game, seat=1)).orders == bid(1)
    await host.resume(game, 1, reason="We are back.")
    await blue.commit(game, 1, bid(2))
    await reaches_turn(host, game, 3)

    await arbiter.rule(game, 3, grant(1, 2), "Too much.", overturns=first)
    await red.offer_seat(game, 1, heir.account)
    assert [(await each.join(game)).seat for each in (heir, late)] == [1, 3]
    assert [len((await each.turn(game, 1)).events) for each in (heir, red)] == [3, 0]
    for player in (heir, blue, late):
        await player.commit(game, 3, bid(1))
    await eventually(lambda: is_over(host, game))

    assert (await host.view(game)).state == {"1": 18, "2": 12, "3": 10}
    assert [notice.kind for notice in (await red.docket(game)).notices] == [
        *("appointed", "settings", "paused", "stood_in", "resumed", "seat_offered")
    ]
    assert verify(await host.export(game), ALL_GAME_TYPES).notes == []


async def is_over(client, game):
    return (await client.game(game)).status == "finished"


async def test_bots_play_and_judge_a_game(site, monkeypatch):
    monkeypatch.setattr(bot, "Catalog", lambda: ALL_GAME_TYPES)
    game, host, *players = await judged_game(site, settings={"hears_bids": True})

    async with asyncio.timeout(50):
        await asyncio.gather(judge(host, game), *(play(each, game) for each in players))

    rulings = (await host.docket(game)).rulings
    assert [(each.judge, each.reason) for each in rulings] == [
        (host.account, "The bot is generous.")
    ] * 4


async def test_a_note_is_tried_out_and_then_committed_once(site):
    game, _, red, _ = await judged_game(site)

    tried = await red.check_orders(game, "bid 2\nbdi 3")
    refused = await refusal(red.commit_note(game, 1, "bid 2\nbdi 3"))
    answers = [await red.commit_note(game, 1, "bid 2", key="same") for _ in range(2)]

    assert (tried.ok, tried.faults[0].line, refused.faults[0].line) == (False, 2, 2)
    assert [each.reply for each in answers] == [
        {"orders": bid(2), "understood": ["a bid of 2"]}
    ] * 2
    assert (await red.check_orders(game, bid(3))).forecast == {"score": 3}
    assert (await red.check_orders(game, [{"type": "beg"}])).faults[0].rule == "malformed"


async def test_a_document_comes_as_a_download_that_no_browser_runs(site):
    game, host, red, blue = await judged_game(site)
    await host.rule(game, 1, grant(1, 1), "<script>née</script>")
    for player in (red, blue):
        await player.commit(game, 1, bid(2))

    response = await site.http(red).get(f"/games/{game}/documents/minutes", params={"turn": 1})

    assert response.text == "# Round 1, bids, turn 1\n<script>née</script>"
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    assert response.headers["content-disposition"] == 'attachment; filename="minutes-turn-1.md"'
    assert response.headers["x-content-type-options"] == "nosniff"
    assert await red.document(game, "scores") == b"1,3\n"
    assert json.loads(await host.document(game, "record", turn=1))["scores"] == {"1": 3, "2": 2}
    assert (await refusal(red.document(game, "diary"))).code == "unknown_document"


async def test_files_are_read_with_options_and_an_import_lands_as_one_ruling(site):
    host, colons = site.client(), {"separator": ":"}
    uploaded = await host.upload_map(COUNCIL, b"charter\n1:one", b"charter\n2:two", colons)
    game, *_ = await judged_game(site, host, map=uploaded.map)

    preview = await host.preview_import(game, b"charter\n1:0\n2:40", options=colons)
    await host.rule(game, preview.turn, preview.decision, "The sheet of record.")

    assert await host.map(game) == {"mottos": {"1": "one", "2": "two"}}
    assert (preview.changes, (await host.view(game)).state["2"]) == (["seat 2: 0 to 40"], 40)
    assert (await refusal(host.preview_import(game, b"charter\n1:0"))).faults[0].line == 2
    assert (
        "without options"
        in (await refusal(host.upload_map("council", b"hall ", None, colons))).detail
    )
    path, files = f"/game-types/{COUNCIL}/maps", {"map": b"charter\n1:one"}
    for options, status in (('{"separator": ":"}', 201), ("[]", 400), ("{", 400)):
        sent = await site.http(host).post(path, files=files, data={"options": options})
        assert sent.status_code == status
