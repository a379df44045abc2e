"""Each flag's effect, as a trial that goes one way with the flag and another without it."""

import pytest

from tests.arena.kit import FIRE, Given, flight, near, tank
from warlog_engine import REFEREE
from warlog_games.arena.flags.built_in import FLAGS

WALL = "box;pos 30 0 0;size 5 50 10;end"
GATE = "teleporter;pos 10 0 0;end"
BASES = "".join(f"base;pos {100 * n} 0 0;size 9 9 0;color {n};end;" for n in (1, 2, 3)) + (
    "base;pos -100 0 0;size 9 9 0;color 4;end"
)
COLOURS = ["red", "green", "blue", "purple"]


def drive(speed=0, turn=0, ticks=20, **given):
    def trial(flag):
        driven = Given(tank(flag=flag), **given).run(ticks, speed=speed, turn=turn)[1]
        return driven.x if speed or not turn else driven.heading * 360

    return trial


def gun(flag):
    """The shot's range, its life in ticks, and the ticks until the next."""
    game = Given(tank(flag=flag), world="world;size 1000;end").run(1, **FIRE)
    reload = game.frame().me.slots[0] + 1
    (fired, *_), (ended, *_) = game.run(200).told("shot_fired"), game.told("shot_ended")
    return ended.position[0] - fired.position[0], ended.tick + 1, reload


def shoots(*others, ticks=40, lock=None, **given):
    return lambda flag: Given(tank(flag=flag), *others, **given).run(ticks, lock=lock, **FIRE).alive


def is_shot(aside=0, by=None):
    return lambda flag: Given(tank(-50, aside, flag=by), tank(flag=flag)).run(20, **FIRE)[2].alive


def contacts(frame, kind="tanks"):
    return [len(getattr(sense, kind)) if sense else None for sense in (frame.radar, frame.sight)]


def sees(other=None, **given):
    return lambda flag: contacts(Given(tank(flag=flag), tank(50, flag=other), **given).frame())


def is_seen(kind):
    return lambda flag: contacts(
        Given(tank(), tank(90, 20, 180, flag)).run(1, 2, **FIRE).frame(), kind
    )


def colours(mine, other):
    game = Given(
        tank(flag=mine, team="red"), tank(50, flag=other, team="green"), tank(60, team="red")
    )
    senses = game.frame().radar, game.frame().sight
    return [[t.team for t in sorted(each.tanks, key=lambda t: t.position)] for each in senses]


def identified(flag):
    game = Given(tank(flag=flag))
    game.lay("L", 49), game.lay("GM", 30), game.lay("V", -51)
    return game.frame().me.identified


def held_after_shooting(victims):
    return lambda flag: [
        each.effect
        for each in Given(tank(flag=flag), tank(50, flag=victims)).run(20, **FIRE).state.tanks
    ]


def zoned(flag):
    game = Given(tank(flag=flag), tank(90, 0, 180), world=f"{GATE};{WALL}").run(50, speed=1000)
    return game[1].x > 40, game.run(20, 2, **FIRE)[1].alive


def shots_fired(flag, pulls=1, ticks=1):
    game = Given(tank(flag=flag))
    for _ in range(pulls):
        game.run(1, **FIRE)
    return [each.tick for each in game.run(ticks).told("shot_fired")]


def effects_over_time(flag):
    game = Given(tank(flag=flag), never_drawn=["good"])
    effects = [game.run(100).rules.view(game.state, REFEREE).tanks[0].effect for _ in range(4)]
    return (
        game.frame().players[0].flag,
        len(set(effects)) > 1,
        all(e and e != flag for e in effects),
    )


def captures(code):
    def trial(flag):
        mine = "green" if code == "R*" else "red"
        others = [tank(0, 50 + 20 * n, team=team) for n, team in enumerate(COLOURS)]
        carrier = tank(200 if mine == "green" else 100, flag=flag, team=mine)
        game = Given(carrier, *others, world=BASES, mode="ctf")
        for each in game.state.flags:
            each.position = None
        return [each.team for each in game.run(1).state.tanks if not each.alive]

    return trial


def bounces(**given):
    return lambda flag: len(
        Given(tank(0, 0, 30, flag), world=WALL, **given).run(10, **FIRE).told("shot_ricochet")
    )


def steers_in_the_air(flag):
    return Given(tank(flag=flag), jumping=True).run(5, jump=True).run(20, speed=1000)[1].x


def dropped_by_its_holder(flag):
    game = Given(tank(flag=flag)).run(1, drop=True)
    return [each.flag for each in game.told("flag_dropped")], game.told("rejected") == []


def borrowed(flag):
    games = [Given(tank(flag=flag), seed=seed) for seed in range(8)]
    effects = {game[1].effect for game in games}
    told = {(game.frame().players[0].flag, game.frame().me.effect) for game in games}
    return len(effects) > 3 and not effects & {"MY", "NG"}, told


TRIALS = {
    **{f"{c[0].upper()}*": (captures(f"{c[0].upper()}*"), [c]) for c in COLOURS},
    "V": (drive(1000), near(37.5)),
    "QT": (drive(turn=1000), near(67.5)),
    "A": (drive(1000, ticks=40), near(56.25 + 25)),
    "OO": (drive(1000, ticks=40, world=WALL), near(50)),
    "F": (gun, near(262.5, 35, 35)),
    "MG": (gun, near(52.5, 7, 7)),
    "L": (shoots(tank(200), tank(390), ticks=1), [True, False, False]),
    "GM": (shoots(tank(150, 18), lock=True), [True, False]),
    "R": (bounces(), 1),
    "SB": (shoots(tank(100), world=WALL), [True, False]),
    "SW": (shoots(tank(-50), tank(0, 50)), [True, False, False]),
    "IB": (is_seen("shots"), [0, 1]),
    "ST": (is_seen("tanks"), [0, 1]),
    "CL": (lambda flag: (is_seen("tanks")(flag), is_shot(by="L")(flag)), ([1, 0], True)),
    "MQ": (lambda flag: colours(None, flag), [["green", "red"], ["red", "red"]]),
    "SE": (lambda flag: [sees("ST")(flag), sees("CL")(flag)], [[1, 1], [1, 1]]),
    "ID": (identified, "GM"),
    "T": (is_shot(aside=2), True),
    "N": (is_shot(aside=0.6), True),
    "SH": (is_shot(), True),
    "SR": (
        lambda flag: Given(tank(flag=flag), tank(12.9), tank(-13)).run(1).alive,
        [True, False, True],
    ),
    "PZ": (zoned, (True, True)),
    "G": (shoots(tank(50, team="red"), tank(0, 99, team="red")), [True, False, False]),
    "JP": (lambda flag: flight(flag, jumping=False)[2], 78),
    "WG": (steers_in_the_air, near(25)),
    "TH": (held_after_shooting("V"), ["V", ""]),
    "BU": (is_shot(), True),
    "US": (dropped_by_its_holder, (["US"], True)),
    "B": (sees(), [1, None]),
    "JM": (sees(), [None, 1]),
    "CB": (lambda flag: colours(flag, None), [["rogue", "rogue"]] * 2),
    "WA": (lambda flag: Given(tank(flag=flag)).frame().me.field_of_view, 100),
    "O": (is_shot(aside=10), False),
    "LT": (drive(turn=-1000), 0),
    "RT": (drive(turn=1000), 0),
    "FO": (drive(-1000), 0),
    "RO": (drive(1000), 0),
    "RC": (lambda flag: (drive(-1000)(flag), drive(turn=1000)(flag)), near(25, -45)),
    "M": (drive(1000), near(10.5)),
    "NJ": (lambda flag: flight(flag)[0], 0),
    "TR": (lambda flag: shots_fired(flag, 0, 141), [0, 70, 140]),
    "BY": (lambda flag: Given(tank(flag=flag)).run(8)[1].z > 0, True),
    "CS": (is_seen("shots"), [1, 0]),
    "LG": (lambda flag: flight(flag)[2], 104),
    "LS": (gun, near(525, 105, 70)),
    "BF": (shoots(tank(50), tank(-50)), [True, True, False]),
    "ES": (lambda flag: shots_fired(flag, 3), [0, 1]),
    "LR": (gun, near(350, 70, 140)),
    "DS": (drive(0), near(12.5)),
    "EC": (sees(), [2, 1]),
    "DL": (lambda flag: shots_fired(flag, 2, 60), [40]),
    "SM": (lambda flag: (drive(1000)(flag), drive(turn=1000)(flag)), near(12.5, 22.5)),
    "HG": (lambda flag: flight(flag)[2], 52),
    "DZ": (lambda flag: colours(flag, None), [["green", "green"]] * 2),
    "SP": (shoots(tank(54, 50), tank(54, -50), tank(50)), [True, False, False, False]),
    "RD": (sees(radar=False), [1, 1]),
    "BR": (shoots(tank(38, 32), tank(7, 63), ticks=45), [True, False, False]),
    "MY": (borrowed, (True, {("MY", None)})),
    "SS": (gun, near(175, 70, 70)),
    "NG": (effects_over_time, ("NG", True, True)),
    "HL": (
        lambda f: (held_after_shooting("O")(f), held_after_shooting(None)(f)),
        (["HL", ""], ["HL", "SH"]),
    ),
    "NR": (bounces(ricochet=True), 0),
}


@pytest.mark.parametrize("code", FLAGS)
def test_a_flag_has_its_effect(code):
    trial, expected = TRIALS[code]

    assert trial(code) == expected
    assert trial(None) != expected


def test_there_are_46_stock_flags_and_20_more():
    kinds = [flag.kind for flag in FLAGS.values()]

    assert [kinds[:46].count(kind) for kind in ("team", "good", "bad")] == [4, 28, 14]
    assert len(kinds) == 66


def test_a_bad_flag_sticks_until_it_is_shaken_off_by_time_a_kill_or_the_antidote():
    timed = Given(tank(flag="B"), shake_s=1).run(20, drop=True)
    killer = Given(tank(flag="B"), tank(20), shake_kills=1).run(5, **FIRE)
    cured = Given(tank(flag="B"), antidotes=True)
    cured[1].x, cured[1].y, _ = cured.frame().me.antidote

    assert (timed.told("rejected")[0].reason, timed[1].effect) == ("flag_sticks", "B")
    assert (timed.run(1)[1].effect, killer[1].effect, cured.run(1)[1].effect) == ("", "", "")


def test_a_flag_re_enters_elsewhere_after_its_fourth_drop_or_its_last_shot():
    worn, limited = Given(tank()), Given(tank(), shot_limits={"L": 2}, slots=2)
    flag, laser = worn.lay("V", 0), limited.lay("L", 0)

    stayed = [worn.run(61).run(1, drop=True) and flag.position == (0, 0, 0) for _ in range(4)]
    held = [limited.run(1, fire=n or None)[1].effect for n in range(3)]

    assert stayed == [True, True, True, False]
    assert (held, laser.position is not None) == (["L", "L", ""], True)


def test_an_overthruster_can_neither_fire_nor_reverse_inside_a_building():
    game = Given(tank(30, flag="OO"), world=WALL).run(5, speed=-1000, **FIRE)

    assert (game[1].x, game.told("rejected")[0].reason) == (30, "inside_building")


def test_any_tank_runs_a_burrowed_one_over_and_a_teammates_radar_reaches_the_jammed():
    assert Given(tank(flag="BU"), tank(12)).run(2).alive == [False, True]
    assert Given(tank(flag="JM", team="red"), tank(49, flag="RD", team="red")).frame().radar.tanks


def test_a_lock_never_takes_a_stealthy_tank_and_goes_with_the_flag():
    game = Given(tank(flag="GM"), tank(50, flag="ST"), tank(100)).run(1, lock=True)

    assert (game[1].lock, game.frame().me.lock) == (3, game.frame().radar.tanks[0].handle)
    assert game.run(1, drop=True)[1].lock is None
