"""Twelve situations whose numbers were worked out from the rules alone."""

import math

import pytest

from tests.arena.kit import FIRE, Given, flight, near, tank
from warlog_games.arena.rabbit import rank


def box(height):
    return f"box;pos 50 0 0;size 10 10 {height};end"


def test_1_jump():
    assert flight() == (pytest.approx(18.418, abs=0.001), 39, 78)
    # The tops of these two fall between ticks.
    assert flight("LG")[::2] == (pytest.approx(24.557, abs=0.002), 104)
    assert flight("HG")[::2] == (pytest.approx(12.279, abs=0.002), 52)


@pytest.mark.parametrize(("speed", "distance"), [(0, 350), (1000, 437.5), (-1000, 306.25)])
def test_2_range(speed, distance):
    game = Given(tank(), world="world;size 800;end").run(1, speed=speed).run(80, **FIRE)

    (fired,), (ended,) = game.told("shot_fired"), game.told("shot_ended")
    assert fired.position == near(4.42 + max(speed, -500) / 800, 0, 1.57)
    assert (ended.position[0] - fired.position[0], ended.tick - fired.tick + 1) == near(
        distance, 70
    )


def test_3_low_box():
    low = Given(tank(), world=box(1.5)).run(70, speed=1000, **FIRE)
    (stopped,) = Given(tank(), world=box(1.6)).run(70, **FIRE).told("shot_ended")

    assert (low.told("shot_ended")[0].reason, low[1].x) == ("expired", near(37))
    assert (stopped.position[0], stopped.tick) == near(40, 7)


def test_4_hit():
    game = Given(tank(), tank(100)).run(30, **FIRE)
    burrowed = Given(tank(), tank(100, flag="BU")).run(30, **FIRE)

    assert game.told("shot_ended")[0].position[0] == near(95.758)
    assert game.told("player_died")[0].tick == 18
    assert (burrowed[2].alive, burrowed[2].z + 2.05) == (True, near(0.73))


def test_5_ricochet():
    game = Given(tank(300, 0, 30), ricochet=True).run(70, **FIRE)

    (bounce,) = game.told("shot_ricochet")
    assert game.told("shot_fired")[0].position == near(303.828, 2.21, 1.57)
    assert (*bounce.position[:2], bounce.tick) == near(400, 57.735, 22)
    assert math.degrees(math.atan2(bounce.velocity[1], bounce.velocity[0])) == near(150)
    assert game.told("shot_ended")[0].position[:2] == near(193.063, 177.21)


def test_6_pyramid():
    game = Given(tank(), world="pyramid;pos 50 0 0;end", ricochet=True).run(10, **FIRE)

    (bounce,) = game.told("shot_ricochet")
    assert (bounce.position[0], *bounce.velocity) == near(43.056, -21.951, 0, 97.561)


def test_7_own_ricochet():
    game = Given(tank(), world="box;pos 50 0 0;end", ricochet=True).run(10, **FIRE)

    (death,), (ended,) = game.told("player_died"), game.told("shot_ended")
    assert (game.told("shot_ricochet")[0].tick, death.tick, death.killer) == (3, 6, 1)
    assert (ended.reason, ended.position[0], game.scores) == ("hit", near(4.242), [(0, 1)])


def test_8_turning():
    me = Given(tank()).run(40, speed=1000, turn=1000).frame().me

    assert (*me.position[:2], me.heading) == near(31.833, 31.833, 90)


def test_9_teleporter():
    world = "teleporter A;end;teleporter B;pos 100 0 0;rot 90;end;link;from A:b;to B:f;end"

    # The muzzle is 20 short of the opening, so the shot leaves as its fourth tick ends.
    game = Given(tank(-24.98, 2), world=world).run(5, **FIRE)

    (shot,), (through,) = game.state.shots, game.told("teleported")
    assert (*shot.position[:2], *shot.velocity) == near(98, 0.56 + 5, 0, 100, 0)
    assert (through.source, through.target) == ("a:b", "b:f")


def test_10_shock_wave():
    game = Given(tank(flag="SW"), tank(40), tank(-61)).run(8, **FIRE)

    assert game.frame().radar.shots[0].radius == near(36.857)
    assert game.run(1).frame().radar.shots[0].radius == near(40.714)
    assert (game.run(20).told("player_died")[0].tick, game.alive) == (8, [True, False, True])


def test_11_slots_and_ids():
    game = Given(tank(), world="box;pos 52 0 0;end", slots=2)

    game.run(10, fire=7).run(10, fire=8).run(49, fire=9).run(1, fire=10).run(1, fire=11)

    fired = [(each.tick, each.shot, each.temporary_id) for each in game.told("shot_fired")]
    assert fired == [(0, 1, 7), (10, 2, 8), (70, 3, 11)]
    assert [each.temporary_id for each in game.told("rejected")] == [9, 10]
    assert game.told("shot_ended")[0].tick == 3


def test_12_flag_flights_the_boomerang_and_the_rabbits_rank():
    dropped, shielded = Given(tank()), Given(tank(), tank(5))
    flag, shield = dropped.lay("V", 0), shielded.lay("SH", 10)
    dropped.run(1).run(1, drop=True)
    shielded.run(1).run(1, **FIRE)
    boomerang = Given(tank(flag="BR")).run(1, **FIRE)
    (shot,) = boomerang.state.shots
    path = [math.dist(boomerang.run(1) and shot.position, (4.42, 0, 1.57)) for _ in range(39)]

    assert (flag.lands_at - 1, shield.lands_at - 1) == (60, 99)
    assert (max(path), path[-1], len(boomerang.state.shots)) == near(63.727, 0, 0)
    assert (rank(10, 2), rank(3, 0)) == pytest.approx((0.7131, 0.7113), abs=0.0001)
