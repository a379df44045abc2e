"""The parts of conquest that take their own way through the services."""

import asyncio

from tests.conquest.maps.samples import SVG, WARZONE
from tests.services.site import ALL_GAME_TYPES, deploy_all, reaches_turn, refusal
from warlog_engine.verify import verify


async def test_every_hook_of_a_mod_runs_and_the_log_verifies_deeply(site):
    vale = await site.client().upload_map("conquest", WARZONE.encode())
    settings = {"manual_picks": True, "distribution": "full", "starts_per_seat": 1, "fog": "none"}
    game, players = await site.started_game(
        map=vale.map, settings=settings, mods=[{"name": "ubiquitous"}]
    )
    red, blue = players

    assert (await red.options(game))["pickable"] == [1, 3, 4]
    await red.commit(game, 1, [{"type": "pick", "territory": 1}])
    await blue.commit(game, 1, [{"type": "pick", "territory": 4}])
    await reaches_turn(red, game, 2)
    assert (await red.view(game)).state["territories"][1]["armies"] == 77

    message = {"type": "mod_message", "mod": "ubiquitous", "payload": {"word": "hello"}}
    assert (await blue.act(game, 2, message)).reply == {"heard": "hello", "from": 2}

    await asyncio.gather(*[each.commit(game, 2, await deploy_all(each, game)) for each in players])
    await reaches_turn(red, game, 3)
    report = await red.turn(game, 2)
    messages = [event["message"] for event in report.events if "message" in event]
    assert (messages, report.mod_failures) == (["dawn", "9 deployed", "dusk"], [])

    log = await site.client(roles=["auditor"]).export(game)
    assert verify(log, ALL_GAME_TYPES, deep=True).transcripts_rerun == 5


async def test_a_map_takes_its_shapes_from_the_drawing_uploaded_with_it(site):
    host = site.client()

    vale = await host.upload_map("conquest", WARZONE.encode(), companion=SVG.encode())

    game = (await host.create_game("conquest", seats=2, map=vale.map)).game
    territories = (await host.map(game))["territories"]
    assert [each["outline"].count("L") for each in territories] == [3, 3, 3, 3]
    assert territories[2]["neighbours"] == [1, 2, 4]


async def test_warzones_settings_and_our_own_are_laid_over_a_preset(site):
    host = site.client()
    given = {"Fog": "LightFog", "LuckModifier": 0.16, "base_income": 7}

    game = (await host.create_game("conquest", seats=2, preset="ladder-1v1", settings=given)).game

    settings = (await host.game(game)).settings
    names = "fog", "luck_percent", "base_income", "manual_picks"
    assert [settings[name] for name in names] == ["light", 16, 7, True]


async def test_odds_follow_the_games_own_settings(site):
    game, (red, _) = await site.started_game(settings={"luck_percent": 100})

    odds = await red.odds(game, {"attackers": 2, "defenders": 1})

    # At least one attacker must hit, at 60% each. One defender cannot kill both.
    assert odds["capture"] == {"fraction": "21/25", "value": 0.84}
    problem = await refusal(red.odds(game, {"attackers": 1001, "defenders": 1}))
    assert problem.code == "invalid_question"
