"""Checked against geometry that is worked out here, apart from the arena's own."""

import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.arena.kit import FIRE, Given, tank
from tests.arena.shapes import AXES, BLOCKS, Solid, between, mirrored, unit
from warlog_engine import Viewer
from warlog_games.arena.events import ShotEvent
from warlog_games.arena.space.angles import bearing, direction

angles = st.sampled_from([0, 45, 90, 180]) | st.floats(0, 360)
places = st.integers(-45, 45)
sizes = st.tuples(st.sampled_from([0.3, 3, 12]), st.sampled_from([4, 25]), st.sampled_from([2, 9]))
kinds = st.sampled_from(list(BLOCKS))
solids = st.builds(Solid, kinds, places, places, st.sampled_from([0, 0, 0, 4]), angles, sizes)
yards = st.lists(solids, min_size=4, max_size=9).map(
    lambda found: [solid for solid in found if not solid.is_near((0, 0, 0), 6)]
)


def yard(found):
    return "world;size 50;end;" + "".join(map(str, found))


@settings(max_examples=40)
@given(yards, angles, st.sampled_from([None, "F", "L", "SP"]))
def test_no_shot_passes_through_a_solid_and_a_ricochet_keeps_speed_and_angle(found, heading, flag):
    game = Given(tank(0, 0, heading, flag), world=yard(found), ricochet=True).run(70, **FIRE)

    for fired in game.told("shot_fired"):
        start, before = fired.position, fired.velocity
        for bounce in [each for each in game.told("shot_ricochet") if each.shot == fired.shot][:12]:
            for point in between(
                start, bounce.position, 1 + int(3 * math.dist(start, bounce.position))
            ):
                assert not any(solid.holds(point) for solid in found)
            assert math.hypot(*bounce.velocity) == pytest.approx(math.hypot(*before))
            normals = found[bounce.obstacle].normals() if bounce.obstacle >= 0 else AXES
            assert any(math.dist(bounce.velocity, mirrored(before, n)) < 1e-4 for n in normals)
            assert bounce.velocity != before
            start, before = bounce.position, bounce.velocity
        if flag != "L" and len(game.told("shot_ricochet")) <= 12:
            (end,) = [each.position for each in game.told("shot_ended") if each.shot == fired.shot]
            assert not any(s.holds(point) for point in between(start, end, 400) for s in found)


def hull_of(me):
    across = [complex(x, y) * unit(me.heading * 360) for x in (-3, 0, 3) for y in (-1.4, 1.4)]
    return [(me.x + at.real, me.y + at.imag, me.z + up) for at in across for up in (0, 2.05)]


moves = st.tuples(
    st.sampled_from([1000, 1000, -500]), st.sampled_from([0, 1000, -400]), st.booleans()
)


@settings(max_examples=25)
@given(yards, angles, st.lists(moves, min_size=5, max_size=5), st.sampled_from([25, 300]))
def test_no_tank_enters_a_solid_or_leaves_the_walls(found, heading, script, top_speed):
    game = Given(
        tank(0, 0, heading), world=yard(found), jumping=True, variables={"_tankSpeed": top_speed}
    )
    me = game[1]

    for speed, turn, jump in script:
        for tick in range(20):
            start = (me.x, me.y, me.z + 1)
            game.run(1, speed=speed, turn=turn, jump=jump and tick == 0)
            hull = hull_of(me)
            assert all(max(abs(x), abs(y)) < 50.0001 and z >= 0 for x, y, z in hull)
            assert not any(solid.holds(point) for point in hull for solid in found)
            thin = [
                solid for solid in found if solid.kind in ("box", "faces") and solid.size[0] < 1
            ]
            for solid in thin:
                (x0, y0, z0), (x1, y1, z1) = solid.local(start), solid.local((me.x, me.y, me.z + 1))
                is_abreast = (
                    max(abs(y0), abs(y1)) < solid.size[1]
                    and 0 < min(z0, z1) <= max(z0, z1) < solid.size[2]
                )
                assert not (is_abreast and x0 * x1 < 0)


@pytest.mark.parametrize("kind", BLOCKS)
@settings(max_examples=4)
@given(angles, st.integers(-4, 4))
def test_each_shape_turns_back_a_shot_and_keeps_out_a_tank_that_head_for_it(kind, angle, aside):
    solid = Solid(kind, 30, 0, 0, angle, (12, 16, 9))
    core = complex(30, 0) + 12j * solid.facing * (kind == "ring")
    heading = math.degrees(math.atan2(core.imag + aside / 4, core.real))
    game = Given(tank(0, 0, heading), world=str(solid), ricochet=True).run(10, **FIRE)
    driving = Given(tank(0, 0, heading), world=str(solid))

    (fired,), (bounce, *_) = game.told("shot_fired"), game.told("shot_ricochet")
    assert not any(solid.holds(point) for point in between(fired.position, bounce.position, 200))
    assert any(
        math.dist(bounce.velocity, mirrored(fired.velocity, n)) < 1e-4 for n in solid.normals()
    )
    for _ in range(40):
        assert not any(solid.holds(point) for point in hull_of(driving.run(1, speed=1000)[1]))


held = st.sampled_from([None, "ST", "CL", "IB", "CS", "SE", "B", "JM", "MQ", "RD", "SW", "MY"])


def is_on_radar(me, point, limit):
    reach = max(100, limit) if me.effect == "RD" else 0 if me.effect == "JM" else limit
    return 0 < reach >= math.dist(point[:2], (me.x, me.y)) - 0.002


def is_in_sight(me, point, found):
    ahead = complex(point[0] - me.x, point[1] - me.y) * unit(-me.heading * 360)
    line = between((me.x, me.y, me.z + 1.57), point, 80)
    is_faced = me.effect != "B" and ahead.real >= abs(ahead) / 2 - 0.002
    return is_faced and not any(solid.holds(each, 0.002) for each in line for solid in found)


@settings(max_examples=50)
@given(
    yards,
    st.lists(st.builds(tank, places, places, angles, held), min_size=3, max_size=4),
    st.sampled_from([0, 30, 200]),
)
def test_no_player_is_sent_a_tank_or_shot_that_radar_and_sight_would_hide(found, tanks, limit):
    found = [s for s in found if not any(s.is_near(t["at"], 5) for t in tanks)]
    assume(len({each["at"] for each in tanks}) == len(tanks))
    game = Given(
        *tanks,
        world=yard(found),
        variables={"_radarLimit": limit},
        never_drawn=["EC", "L", "TH", "HL", "BU", "DS", "SH"],
    )

    for seat in range(1, len(tanks) + 1):
        game.run(1, seat, **FIRE)
    for me in game.state.tanks:
        frame = game.frame(me.seat)
        if not me.alive:
            assert (frame.me, frame.radar, frame.sight) == (None, None, None)
            continue
        for contact in (*frame.radar.tanks, *frame.radar.shots) if frame.radar else ():
            assert is_on_radar(me, contact.position, limit)
        for contact in (*frame.sight.tanks, *frame.sight.shots) if frame.sight else ():
            x, y, z = contact.position
            assert is_in_sight(me, (x, y, z + 1.025 * hasattr(contact, "handle")), found)
        for told in game.rules.report(game.events, Viewer(me.seat)):
            if isinstance(told, ShotEvent) and told.seat != me.seat:
                hider = None if me.effect == "SE" else told.flag
                assert (hider != "IB" and is_on_radar(me, told.position, limit)) or (
                    hider != "CS" and is_in_sight(me, told.position, found)
                )
        for sense, hides_tank, hides_shot in ((frame.radar, "ST", "IB"), (frame.sight, "CL", "CS")):
            if sense and me.effect != "SE":
                hidden = [
                    pytest.approx(t.position, abs=0.001)
                    for t in game.state.tanks
                    if t.effect == hides_tank and t is not me
                ]
                assert not any(each.position in hidden for each in sense.tanks)
                hidden = {
                    s.id for s in game.state.shots if s.effect == hides_shot and s.seat != me.seat
                }
                assert not hidden & {each.shot for each in sense.shots}


@given(st.sampled_from(["ST", "IB"]), places, places, angles)
@settings(max_examples=25)
def test_where_a_hidden_tank_is_and_what_it_fires_changes_nothing_that_is_sent(flag, x, y, heading):
    def sent(*pose):
        game = Given(tank(200), tank(*pose, flag), radar=flag == "ST")
        game.run(5, 2, speed=1000, fire=1 if flag == "IB" else None)
        return game.frame(), game.rules.report(game.events, Viewer(1))

    assert sent(x, y, heading) == sent(0, 0, 0)


@given(st.floats(-3, 3))
def test_our_trigonometry_agrees_with_the_platforms(turns):
    cosine, sine = direction(turns)

    assert (cosine, sine) == pytest.approx(
        (math.cos(turns * math.tau), math.sin(turns * math.tau)), abs=4e-15
    )
    assert bearing(cosine, sine) * math.tau == pytest.approx(math.atan2(sine, cosine), abs=4e-15)
