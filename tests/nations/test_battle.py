"""Battles. Red attacks Bridge from Ridge, and the dice are the attacker's, then the defender's."""

from tests.nations.kit import Scene, listed, march, table, working


def duel(attacker="infantry", defender="infantry", **settings):
    scene = Scene(**settings).at_war()
    return scene, scene.put("Red", attacker, "Ridge"), scene.put("Blue", defender, "Bridge")


MARGINS = table("""
    margin | unit is killed | nation loses eco
    1      | no             | 0
    2      | no             | 0
    3      | no             | 1
    4      | no             | 1
    5      | yes            | 3
    6      | yes            | 3
    7      | yes            | 4
    8      | yes            | 4
    9      | yes            | 5
""")


@MARGINS
def test_what_a_beaten_defender_suffers(margin, unit_is_killed, nation_loses_eco):
    scene, red, blue = duel(battle={"pay_for_killed_units": False})

    scene.play(Red=[march(red, "Bridge")], dice=[1 + margin, 1])

    assert scene.battle.margin == margin
    assert scene.where(blue) == ("dead" if unit_is_killed else "Berg")
    assert scene["Blue"].eco == 100 - nation_loses_eco
    assert (scene.where(red), scene["Bridge"].controller) == ("Bridge", "Red")


@MARGINS
def test_a_beaten_attacker_suffers_the_same(margin, unit_is_killed, nation_loses_eco):
    scene, red, blue = duel(battle={"pay_for_killed_units": False})

    scene.play(Red=[march(red, "Bridge")], dice=[1, 1 + margin])

    assert scene.where(red) == ("dead" if unit_is_killed else "Ridge")
    assert scene["Red"].eco == 100 - nation_loses_eco
    assert (scene.where(blue), scene["Bridge"].controller) == ("Bridge", "Blue")


def test_a_tie_costs_nothing_and_the_attack_fails():
    scene, red, blue = duel()

    scene.play(Red=[march(red, "Bridge")], dice=[6, 6])

    assert (scene.where(red), scene.where(blue)) == ("Ridge", "Bridge")
    assert (scene.battle.winner, scene["Red"].eco, scene["Blue"].eco) == (None, 100, 100)


def test_a_heavy_tank_beaten_by_7_costs_7():
    scene, red, _ = duel("tank", "heavy tank")

    scene.play(Red=[march(red, "Bridge")], dice=[10, 1])

    assert (scene.battle.attacker.total, scene.battle.defender.total) == (11, 4)
    assert scene.ledger("Blue") == [(-4, "eco", "defeat"), (-3, "eco", "unit_killed")]


@table("""
    margin | pushed unit ends up | eco lost
    8      | Berg                | 5
    9      | dead                | 7
""")
def test_a_win_by_9_also_kills_the_units_pushed_out(margin, pushed_unit_ends_up, eco_lost):
    scene, red, blue = duel()
    second = scene.put("Blue", "infantry", "Bridge")

    scene.play(Red=[march(red, "Bridge")], dice=[1 + margin, 1])

    assert (scene.where(blue), scene.where(second)) == ("dead", pushed_unit_ends_up)
    assert scene["Blue"].eco == 100 - eco_lost


@table("""
    older unit | it is short of | younger unit | who stands
    infantry   | none           | tank         | younger
    tank       | none           | mechanized   | older
    tank       | fuel           | mechanized   | younger
""")
def test_the_best_unit_stands_and_the_other_is_pushed(
    older_unit, it_is_short_of, younger_unit, who_stands
):
    scene = Scene().at_war()
    red = scene.put("Red", "infantry", "Ridge")
    older = scene.put("Blue", older_unit, "Bridge", listed(it_is_short_of))
    younger = scene.put("Blue", younger_unit, "Bridge")

    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])

    stands, pushed = (older, younger) if who_stands == "older" else (younger, older)
    assert (scene.where(stands), scene.where(pushed)) == ("Bridge", "Berg")


def test_units_with_nowhere_to_go_share_the_defenders_fate():
    scene, red, blue = duel()
    second = scene.put("Blue", "infantry", "Bridge")
    scene.occupy("Red", "Berg", "Barn")

    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])
    assert (scene.where(blue), scene.where(second)) == ("Bridge", "Bridge")

    scene.play(Red=[march(red, "Bridge")], dice=[6, 5])
    assert (scene.where(blue), scene.where(second)) == ("dead", "dead")


def test_empty_provinces_are_taken_without_a_roll():
    scene = Scene().at_war()
    red = scene.put("Red", "shock troops", "Ridge")

    scene.play(Red=[march(red, "Bridge", "Berg")])

    assert (scene["Bridge"].controller, scene["Berg"].controller) == ("Red", "Red")
    assert (scene["Berg"].owner, scene["Berg"].status, scene["Red"].ammo) == (
        "Blue",
        "occupied",
        100,
    )


def test_a_battle_ends_the_day_of_both_units():
    scene, red, blue = duel()

    scene.play(Red=[march(red, "Bridge", "Barn")], Blue=[march(blue, "Barn")], dice=[6, 5])

    assert (scene.where(red), scene.where(blue)) == ("Bridge", "Berg")


@table("""
    day | attacker
    1   | Red
    2   | Blue
    3   | Red
    6   | Blue
""")
def test_the_nation_that_moves_first_rotates_daily(day, attacker):
    scene, red, blue = duel()
    scene.wait(day - 1)

    scene.play(Red=[march(red, "Bridge")], Blue=[march(blue, "Ridge")], dice=[5, 5])

    assert scene.battle.attacker.nation == attacker


def test_units_take_one_step_at_a_time():
    scene = Scene().at_war()
    red, blue = scene.put("Red", "infantry", "Rome"), scene.put("Blue", "infantry", "Berg")

    scene.play(Red=[march(red, "Ridge", "Bridge")], Blue=[march(blue, "Bridge")], dice=[5, 5])

    assert (scene.battle.province, scene.battle.defender.unit) == ("Bridge", blue)


@table("""
    short of              | when attacked                                    | when attacking
    food                  | no food -2                                       | none
    fuel                  | no fuel -1                                       | cannot
    eco                   | no money -2                                      | no money -2
    ammo                  | no ammo -4                                       | cannot
    food, fuel, eco, ammo | no food -2, no fuel -1, no money -2, no ammo -4  | cannot
""")
def test_what_a_shortage_does_in_battle(short_of, when_attacked, when_attacking):
    def scene_with_blue_short():
        scene = Scene().at_war().give("Blue", ammo=0 if "ammo" in short_of else 100)
        stocks = [stock for stock in listed(short_of) if stock != "ammo"]
        red = scene.put("Red", "paratroopers", "Ridge")
        return scene, red, scene.put("Blue", "paratroopers", "Bridge", stocks)

    scene, red, blue = scene_with_blue_short()
    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])
    assert working(scene.battle.defender) == listed(when_attacked)
    assert scene.battle.defender.total == 7 + sum(int(p[-2:]) for p in listed(when_attacked))

    scene, red, blue = scene_with_blue_short()
    if when_attacking == "cannot":
        assert scene.faults("Blue", march(blue, "Ridge")) in (["no_fuel"], ["no_ammo"])
    else:
        scene.play(Blue=[march(blue, "Ridge")], dice=[5, 5])
        assert working(scene.battle.attacker) == listed(when_attacking)


def test_only_units_that_use_ammo_miss_it():
    scene, red, _ = duel()
    scene.give("Red", ammo=0).give("Blue", ammo=0)

    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])

    assert working(scene.battle.defender) == []


def test_the_last_round_of_ammo_goes_to_the_first_attack():
    scene, first, _ = duel("shock troops", "shock troops")
    second = scene.put("Red", "shock troops", "Ridge")
    scene.give("Red", ammo=1)

    scene.play(Red=[march(first, "Bridge"), march(second, "Bridge")], dice=[5, 5])

    assert (scene.battle.attacker.unit, scene.mishaps) == (first, ["no_ammo"])


def test_with_the_ammo_add_on_off_nobody_needs_any():
    scene, red, _ = duel("paratroopers", "paratroopers", ammo=False)
    scene.give("Red", ammo=1).give("Blue", ammo=0)

    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])

    assert (working(scene.battle.defender), scene["Red"].ammo) == ([], 1)


@table("""
    unit       | armor | guns | training | experience | add on | bonus
    infantry   | 5     | 5    | 5        | 5          | yes    | soldier stats +2
    infantry   | 4     | 5    | 5        | 5          | yes    | none
    infantry   | 5     | 4    | 5        | 5          | yes    | none
    infantry   | 5     | 5    | 4        | 5          | yes    | none
    infantry   | 5     | 5    | 5        | 4          | yes    | none
    infantry   | 5     | 5    | 5        | 5          | no     | none
    mechanized | 5     | 5    | 5        | 5          | yes    | none
""")
def test_fives_in_all_soldier_columns_help_infantry(
    unit, armor, guns, training, experience, add_on, bonus
):
    scene, red, _ = duel(unit, unit, soldier_stats=add_on)
    for nation in ("Red", "Blue"):
        scene.give(nation, armor=armor, guns=guns, training=training, experience=experience)

    scene.play(Red=[march(red, "Bridge")], dice=[5, 5])

    assert working(scene.battle.attacker) == working(scene.battle.defender) == listed(bonus)
