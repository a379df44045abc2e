"""Motion, the modes, and what players are told."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.arena.kit import FIRE, Given, near, tank, world_of
from warlog_engine import SPECTATOR, OfflineGame, RefusalError, Viewer
from warlog_games.arena.controls import Control, Surrender, VoteToEnd
from warlog_games.arena.game_type import ARENA

BASES = "base;pos 100 0 0;size 9 9 0;color 1;end;base;pos -100 0 0;size 9 9 0;color 2;oncap SW;end"
GATES = "teleporter A;pos 10 0 0;end;teleporter B;pos 100 0 0;rot 90;end;link;from A:b;to B:f;end"


def platform(physics):
    return f"physics;name p;{physics};end;box;size 50 50 1;phydrv p;end"


def test_a_tank_slides_along_a_wall_steps_onto_a_kerb_and_lands_on_a_roof():
    sliding = Given(tank(heading=45), world="box;pos 20 0 0;size 10 99 9;end").run(40, speed=1000)
    kerb = Given(tank(), world="box;pos 40 0 0;size 30 30 0.3;end").run(20, speed=1000)
    roof = Given(tank(), world="box;pos 70 0 0;end", jumping=True).run(70, speed=1000, jump=True)

    assert sliding[1].position == near(10 - 4.4 / 2**0.5, 50 / 2**0.5, 0)
    assert (kerb[1].position, roof[1].z, roof[1].footing) == (near(25, 0, 0.3), near(9.42), "flat")


def test_a_ceiling_ends_a_jump_and_a_tank_perches_on_a_pyramid():
    low = Given(tank(), world="box;pos 0 0 5;end", jumping=True).run(4, jump=True)
    perched = Given(tank(6, z=12), world="pyramid;end").run(40)

    assert (low[1].z, low[1].vz) == near(2.95, 0)
    assert (perched[1].footing, perched[1].z) == ("slope", near(6.5))


def test_a_tank_teleports_unless_the_exit_is_blocked():
    through = Given(tank(0.5, 2), world=GATES).run(8, speed=1000)
    blocked = Given(tank(0.5, 2), world=f"{GATES};box;pos 100 4 0;size 5 2 5;end").run(
        20, speed=1000
    )

    assert (*through[1].position, through[1].heading) == near(98, 0.56, 0, 0.25)
    assert (blocked[1].x, blocked.told("teleported")) == (near(9.25), [])


def test_surfaces_carry_spin_and_kill():
    carried = Given(tank(z=1), world=platform("linear 0 10 0")).run(21)
    spun = Given(tank(z=1), world=platform("angular 0.25 0 0")).run(21)
    burnt = Given(tank(z=1), world=platform("death Too hot")).run(1)
    drowned = Given(tank(), world="waterLevel;height 1;end").run(1)

    assert (carried[1].y, spun[1].heading) == near(10, 0.25)
    assert burnt.told("player_died")[0].message == "Too hot"
    assert drowned.told("player_died")[0].cause == "water"


def test_a_flooded_world_spawns_tanks_on_its_roofs():
    game = OfflineGame(ARENA, world_of("waterLevel;height 1;end;box;size 200 200 5;end"))

    assert [each.z for each in game.state.tanks] == near(5, 5)


def test_a_barrel_in_a_wall_does_not_fire_through_it():
    game = Given(tank(), tank(30), world="box;pos 3.5 0 0;size 0.2 9 9;end").run(20, **FIRE)

    assert (game.alive, game.told("shot_ended")[0].position[0]) == ([True, True], near(3.3))


def test_a_world_weapon_cycles_through_its_delays_and_credits_nobody():
    game = Given(tank(50), world="weapon;pos 0 0 1;initdelay 1;delay 1 0.01 2;end").run(101)

    assert [each.tick for each in game.told("shot_fired")] == [20, 40, 80, 100]
    assert (game.told("player_died")[0].killer, game.scores) == (None, [(0, 1)])


@pytest.mark.parametrize(
    ("victim", "settings", "scores", "team_scores"),
    [
        ("green", {}, [(1, 0), (0, 1)], {"red": 1, "green": -1}),
        ("red", {}, [(0, 1), (0, 1)], {"red": -3}),
        ("red", {"team_killer_dies": False}, [(0, 1), (0, 1)], {"red": -2}),
        ("red", {"friendly_fire": False}, [(0, 0), (0, 0)], {"red": 0}),
        ("red", {"mode": "open"}, [(1, 0), (0, 1)], {}),
    ],
)
def test_what_a_kill_scores(victim, settings, scores, team_scores):
    game = Given(tank(team="red"), tank(50, team=victim), **settings).run(20, **FIRE)

    assert (game.scores, game.state.team_scores) == (scores, team_scores)


def test_a_dead_shooters_shot_still_kills_and_both_respawn_after_five_seconds():
    game = Given(tank(), tank(50, 0, 180)).run(1, **FIRE).run(120, 2, **FIRE)

    died, spawned = ([e.tick for e in game.told(kind)] for kind in ("player_died", "spawned"))
    assert (game.scores, spawned) == ([(1, 1), (1, 1)], [tick + 100 for tick in died])


def test_a_capture_kills_the_flags_team_without_losses_and_sends_them_home():
    red, green = tank(-100, team="red"), tank(0, 200, team="green")
    game = Given(red, green, world=BASES, mode="ctf").run(170, speed=1000).run(100, speed=0)

    assert (game.state.team_scores, game.scores) == ({"red": 1, "green": -1}, [(0, 0), (0, 0)])
    assert game.told("spawned")[0].position[0] == pytest.approx(-100, abs=9)
    assert game.told("shot_fired")[0].flag == "SW"


def test_the_rabbits_killer_is_next_and_the_old_rabbit_may_still_kill():
    game = Given(tank(), tank(50, 0, 180), tank(-200), mode="rabbit", rabbit_choice="killer").run(1)
    assert [each.team for each in game.state.tanks] == ["rabbit", "hunter", "hunter"]
    game[1].heading = 0.5

    game.run(1, **FIRE).run(50, 2, **FIRE)

    assert [each.team for each in game.state.tanks] == ["hunter", "rabbit", "hunter"]
    assert game.scores == [(1, 1), (1, 0), (0, 1)]


def test_only_the_shooter_is_told_the_temporary_id_and_spectators_see_no_tank():
    game = Given(tank(), tank(0, 90), flags={"L": 1}).run(1, fire=77).run(1, fire=78)

    own, other = (game.told("shot_fired", Viewer(seat))[0] for seat in (1, 2))
    assert (own.shot, own.temporary_id, other.shot, other.temporary_id, other.seat) == (
        1,
        77,
        1,
        None,
        None,
    )
    assert game.told("rejected", Viewer(2)) == game.told("shot_fired", SPECTATOR) == []
    public = game.rules.view(game.state, SPECTATOR)
    assert (public.radar, public.sight, public.tanks, public.flags[0].flag) == (
        None,
        None,
        (),
        None,
    )


def test_a_seat_with_no_plan_stops_and_a_plan_must_fit_its_turn():
    game = OfflineGame(ARENA, world_of("world;nowalls;end"), {"turn_ms": 1000})
    game.commit(1, [Control(0, 1000), Control(0, turn=5), Control(0, speed=400)])
    game.advance(1000)
    assert (game.view(Viewer(1)).me.speed, game.view(Viewer(1)).me.turn) == (400, 5)

    with pytest.raises(RefusalError) as refusal:
        game.commit(1, [Control(60)])
    game.advance(1000)

    assert (refusal.value.faults[0].rule, game.view(Viewer(1)).me.speed) == ("tick_outside_turn", 0)
    game.advance(60_000)
    assert game.state.ending.reason == "abandoned"


def test_a_match_ends_by_surrender_by_vote_or_by_score():
    left, voted = (OfflineGame(ARENA, world_of("world;end")) for _ in range(2))
    left.act(1, Surrender())
    for seat in (1, 2):
        voted.act(seat, VoteToEnd())
        voted.commit(seat, [])
    scored = Given(tank(), tank(50), player_score_limit=1).run(60, **FIRE)

    assert [(row.seat, row.result) for row in left.standings()] == [(2, "won"), (1, "lost")]
    assert [(row.rank, row.result) for row in voted.standings()] == [(1, "drawn")] * 2
    assert (scored.state.ending.best, scored.state.tick) == ((1,), 9)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"mode": "ctf"}, "mode"),
        ({"teams": ["red"]}, "teams"),
        ({"variables": {"_shotSpeed": "_reloadTime"}}, "variables._shotSpeed"),
        ({"variables": {"_gravity": "1 / 0"}}, "variables._gravity"),
        ({"flags": {"good": 1000}}, "flags"),
        ({"player_limit": 1}, "seats"),
    ],
)
def test_settings_that_cannot_be_played_name_their_field(typed, field):
    with pytest.raises(RefusalError) as refusal:
        ARENA.read_settings(typed, world_of("world;end"), 2)

    assert refusal.value.faults[0].field == field


def test_a_tank_holds_its_fire_while_the_air_is_full_of_shots():
    weapons = "weapon;pos 0 0 50;initdelay 0;delay 0.1;end;" * 500

    game = Given(tank(), world=weapons).run(10).run(1, **FIRE)

    assert (len(game.state.shots), game.told("rejected")[0].reason) == (2000, "holding_fire")


def test_a_world_full_of_lasers_has_a_bounded_number_of_bounces_in_a_tick():
    lasers = "weapon;pos 0 0 3;rot 10;type L;initdelay 0;delay 0.1;end;" * 30

    game = Given(tank(), world=f"{lasers}world;size 50;end", ricochet=True).run(3)

    assert Counter(each.tick for each in game.told("shot_ricochet")) == {0: 2000, 2: 2000}


def test_flags_that_found_no_place_are_tried_again_one_each_second():
    game = Given(tank(), flags={"V": 3})
    for flag in game.state.flags:
        flag.position = None

    assert [len(game.run(20).frame().flags) for _ in range(3)] == [1, 2, 3]


def test_a_chain_of_deep_formulas_does_not_depend_on_the_room_left_on_the_stack():
    names = "_tankSpeed _jumpVelocity _flagAltitude _flagHeight _velocityAd _angularAd _boxBase"
    chain = {name: "+" * 180 + later for name, later in pairwise(names.split())}

    assert Given(tank(), variables=chain).run(20, speed=1000)[1].x == near(30)
