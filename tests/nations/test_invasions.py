"""Getting into Blue's country, and the bonuses for it.

Blue has 10 ships, 10 planes, and 3 in every rating.
"""
# ruff: noqa: E501

from tests.nations.kit import Scene, declare, listed, march, table, working
from warlog_games.nations.decisions import SetDistance
from warlog_games.nations.orders import Invade, Recall


def landing_day(scene, unit):
    while scene.where(unit) == "at sea":
        scene.play()
    return scene.state.day - 1


@table("""
    by  | far | days on the way
    sea | no  | 3
    air | no  | 3
    sea | yes | 5
    air | yes | 5
""")
def test_a_crossing_takes_3_days_or_5_if_far(by, far, days_on_the_way):
    scene = Scene().at_war("Isles").rule(SetDistance("Blue", "Isles", far))
    unit = scene.put("Isles", "infantry", "Island")

    scene.play(Isles=[Invade((unit,), by, "Bay")])

    assert landing_day(scene, unit) == 1 + days_on_the_way
    assert scene["Bay"].controller == "Isles"


def test_a_judge_can_overrule_the_distance_of_a_crossing_under_way():
    scene = Scene().at_war("Isles")
    unit = scene.put("Isles", "infantry", "Island")

    scene.play(Isles=[Invade((unit,), "sea", "Bay")]).rule(SetDistance("Isles", "Blue", far=True))

    assert landing_day(scene, unit) == 6


@table("""
    by  | ships | planes | beach | stability | refused for
    sea | 1     | 0      | Bay   | 45        | none
    air | 0     | 1      | Bay   | 45        | none
    sea | 0     | 9      | Bay   | 45        | no_ships
    air | 9     | 0      | Bay   | 45        | no_planes
    air | 9     | 9      | Berg  | 45        | not_a_beach
    sea | 9     | 9      | Bay   | 44.9      | unstable
""")
def test_what_a_crossing_needs(by, ships, planes, beach, stability, refused_for):
    scene = Scene().give("Isles", ships=ships, planes=planes, stability=stability)
    unit = scene.put("Isles", "infantry", "Island")

    assert scene.faults("Isles", Invade((unit,), by, beach)) == listed(refused_for)


def test_troops_sent_before_the_declaration_wait_offshore_for_it():
    scene = Scene()
    unit = scene.put("Isles", "infantry", "Island")

    assert scene.play(Isles=[Invade((unit,), "sea", "Bay")]).wait(6).where(unit) == "at sea"
    assert scene.play(Isles=[declare("Blue")]).where(unit) == "Bay"


def test_a_beaten_landing_goes_back_offshore_and_waits_for_orders():
    scene = Scene().at_war("Isles")
    unit = scene.put("Isles", "infantry", "Island")
    scene.put("Blue", "infantry", "Bay")
    scene.play(Isles=[Invade((unit,), "sea", "Bay")])
    assert scene.faults("Isles", march(unit, "Bay")) == ["on_its_way"]

    assert scene.wait(2).play(dice=[1, 4]).wait(2).where(unit) == "at sea"
    assert scene.faults("Isles", Recall((unit,))) == []
    assert scene.play(Isles=[march(unit, "Barn", "Berg")]).where(unit) == "Berg"


@table("""
    ships | navy | armor | guns | experience | BP | bonuses
    30    | 5    | 3     | 3    | 3          | 2  | command of the sea
    29    | 5    | 3     | 3    | 3          | 0  | none
    30    | 4    | 3     | 3    | 3          | 0  | none
    10    | 3    | 5     | 3    | 3          | 1  | better armor
    10    | 3    | 3     | 5    | 3          | 1  | better guns
    10    | 3    | 3     | 3    | 5          | 2  | trained troops
    10    | 3    | 4     | 4    | 4          | 0  | none
    30    | 5    | 5     | 5    | 5          | 4  | command of the sea, better armor, better guns
    30    | 5    | 3     | 5    | 5          | 5  | command of the sea, better guns, trained troops
""")
@table("""
    by
    sea
    air
""")
def test_bonuses_on_a_beach(by, ships, navy, armor, guns, experience, bp, bonuses):
    scene = Scene().at_war("Isles")
    scene.give("Isles", ships=ships, navy=navy, armor=armor, guns=guns, experience=experience)
    scene.give("Isles", planes=100, air_force=9)
    unit = scene.put("Isles", "infantry", "Island")
    scene.put("Blue", "infantry", "Bay")

    scene.play(Isles=[Invade((unit,), by, "Bay")]).wait(2).play(dice=[1, 1])

    assert [each.label for each in scene.battle.attacker.modifiers[1:]] == listed(bonuses)
    assert scene.battle.attacker.total == 1 + bp


@table("""
    planes | air force | armor | guns | experience | BP | bonuses
    60     | 5         | 3     | 3    | 3          | 2  | air superiority
    59     | 5         | 3     | 3    | 3          | 0  | none
    60     | 4         | 3     | 3    | 3          | 0  | none
    10     | 3         | 5     | 3    | 3          | 1  | better armor
    10     | 3         | 3     | 5    | 3          | 1  | better guns
    10     | 3         | 3     | 3    | 5          | 2  | trained troops
    10     | 3         | 4     | 4    | 4          | 0  | none
    60     | 5         | 5     | 5    | 5          | 4  | air superiority, better armor, better guns
    60     | 5         | 3     | 5    | 5          | 5  | air superiority, better guns, trained troops
""")
def test_bonuses_on_a_border(planes, air_force, armor, guns, experience, bp, bonuses):
    scene = Scene().at_war().give("Red", planes=planes, air_force=air_force, ships=100, navy=9)
    scene.give("Red", armor=armor, guns=guns, experience=experience)
    red = scene.put("Red", "infantry", "Ridge")
    scene.put("Blue", "infantry", "Bridge")

    scene.play(Red=[march(red, "Bridge")], dice=[1, 1])

    assert [each.label for each in scene.battle.attacker.modifiers[1:]] == listed(bonuses)
    assert scene.battle.attacker.total == 1 + bp


def test_there_are_no_bonuses_inland_and_none_for_a_defender():
    scene = Scene().at_war().occupy("Red", "Bridge").give("Red", armor=9).give("Blue", guns=9)
    red, blue = scene.put("Red", "infantry", "Bridge"), scene.put("Blue", "infantry", "Berg")

    scene.play(Red=[march(red, "Berg")], dice=[1, 1])
    assert working(scene.battle.attacker) == working(scene.battle.defender) == []

    scene.play(Blue=[march(blue, "Bridge")], dice=[1, 1])
    assert working(scene.battle.attacker) == []


@table("""
    attacker | has landed | refused for
    Green    | no         | none
    Isles    | no         | no_border
    Isles    | yes        | none
""")
def test_an_ally_must_border_both_unless_the_attacker_has_landed(attacker, has_landed, refused_for):
    scene = Scene().allied(attacker, "Red").at_war(attacker).occupy(attacker, *["Bay"] * has_landed)
    unit = scene.put(attacker, "infantry", "Ridge")

    assert scene.faults(attacker, march(unit, "Bridge")) == listed(refused_for)


def test_a_recall_is_no_short_cut_to_the_capital():
    scene = Scene()
    unit = scene.put("Blue", "heavy tank", "Barn")

    scene.play(Blue=[Invade((unit,), "sea", "Bay"), Recall((unit,))])

    assert scene.where(unit) == "Barn"


def test_a_recalled_unit_whose_port_has_fallen_goes_to_the_capital():
    scene = Scene().at_war()
    unit = scene.put("Blue", "infantry", "Barn")
    scene.play(Blue=[Invade((unit,), "sea", "Ridge")]).occupy("Red", "Barn")

    assert scene.play(Blue=[Recall((unit,))]).where(unit) == "Berg"
