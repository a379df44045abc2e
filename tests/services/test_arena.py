"""A planned arena match through the services, with an uploaded world and a mod."""

from tests.services.site import eventually, reaches_turn, refusal
from warlog_engine.verify import verify

WORLD = b"world\n size 30\nend\noptions\n +r -offa -ms 2\nend\n"


async def test_plans_are_played_with_a_mod_and_the_log_verifies_deeply(site):
    pen = await site.client().upload_map("arena", WORLD)
    terms = {"map": pen.map, "settings": {"time_limit_s": 3}, "mods": [{"name": "trick-shots"}]}
    game, (shooter, other) = await site.started_game("arena", **terms)
    await reaches_turn(shooter, game, 1)

    assert (await refusal(shooter.commit(game, 1, [{"speed": 1001}]))).code == "orders_refused"
    await shooter.commit(game, 1, [{"tick": 2, "fire": 41}])
    await other.commit(game, 1, [])
    await eventually(lambda: is_over(other, game))

    events = (await shooter.turn(game, 1)).events
    fired = next(event for event in events if event["type"] == "shot_fired")
    assert (fired["tick"], fired["shot"], fired["temporary_id"]) == (2, 1, 41)
    assert any(event["type"] == "shot_ricochet" for event in events)
    assert verify(await shooter.export(game), deep=True).transcripts_rerun == 1


async def is_over(client, game):
    return (await client.view(game)).status == "finished"
