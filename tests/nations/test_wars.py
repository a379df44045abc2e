"""Declaring, exhaustion, stability, and the ways in which a war ends."""

from tests.nations.kit import Scene, declare, march, table
from warlog_games.nations.decisions import Approve, Reject, SettleAim
from warlog_games.nations.events import WarEnded
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import (
    Disband,
    Invade,
    JoinWar,
    LeaveAlliance,
    OfferAlliance,
    OfferPeace,
    Surrender,
)


def holders(scene, *provinces):
    return [(scene[name].controller, scene[name].status) for name in provinces]


def nearly_won(aim="puppet", **settings):
    scene = Scene(**settings).at_war(aim=aim).occupy("Red", "Bridge", "Berg", "Barn")
    scene.state.wars[0].units_lost["Blue"] = 1
    return scene


@table("""
    stability | there is war
    44.9      | no
    45        | yes
""")
def test_a_declaration_needs_a_stability_of_45(stability, there_is_war):
    scene = Scene().give("Red", stability=stability)

    assert scene.faults("Red", declare()) == ([] if there_is_war else ["unstable"])
    assert bool(scene.play(Red=[declare()]).state.wars) == there_is_war


@table("""
    stability | may attack abroad
    44.9      | no
    45        | yes
""")
def test_a_nation_may_always_retake_its_own_land(stability, may_attack_abroad):
    scene = Scene().at_war().occupy("Red", "Bridge").give("Blue", stability=stability)
    blue = scene.put("Blue", "infantry", "Berg")

    faults = scene.faults("Blue", march(blue, "Bridge", "Ridge"))

    assert faults == ([] if may_attack_abroad else ["unstable"])
    assert holders(scene.play(Blue=[march(blue, "Bridge")]), "Bridge") == [("Blue", "core")]


@table("""
    stability | must withdraw
    44.9      | yes
    45        | no
""")
def test_an_attacker_below_45_withdraws(stability, must_withdraw):
    scene = Scene().at_war().occupy("Red", "Bridge")
    abroad, at_sea = scene.put("Red", "tank", "Bridge"), scene.put("Red", "tank", "Ridge")
    scene.play(Red=[Invade((at_sea,), "sea", "Bay")]).give("Red", stability=stability)

    scene.play()

    found = (scene.where(abroad), scene.where(at_sea), scene["Bridge"].controller)
    assert found == (("Rome", "Rome", "Blue") if must_withdraw else ("Bridge", "at sea", "Red"))
    assert [end.winners for end in scene.told(WarEnded)] == [("Blue",)] * must_withdraw


def test_a_defender_below_45_goes_home_but_fights_on():
    scene = Scene().at_war().occupy("Blue", "Ridge").give("Blue", stability=44.9)
    blue = scene.put("Blue", "tank", "Ridge")

    scene.play()

    assert (scene.where(blue), scene["Ridge"].controller, len(scene.state.wars)) == (
        "Berg",
        "Red",
        1,
    )


@table("""
    day of the war | eco lost | stability lost
    17             | 0        | 0
    18             | 1        | 0
    23             | 1        | 0
    24             | 1        | 1
    28             | 1        | 1
    29             | 1        | 4
    30             | 1        | 1
""")
def test_exhaustion_hits_both_sides(day_of_the_war, eco_lost, stability_lost):
    scene = Scene().at_war(day=day_of_the_war).play()

    for nation in ("Red", "Blue"):
        assert (scene[nation].eco, scene.stability(nation)) == (100 - eco_lost, 70 - stability_lost)
    assert (scene["Green"].eco, scene.stability("Green")) == (100, 70)


def test_thirty_days_of_war_cost_each_side_13_eco_and_10_stability():
    scene = Scene(supply={"upkeep_every_days": 99}).wait(4).play(Red=[declare()]).wait(29)

    assert [(scene[n].eco, scene.stability(n)) for n in ("Red", "Blue")] == [(87, 60), (87, 60)]


@table("""
    days fought | stability regained
    17          | 0
    18          | 2
""")
def test_exhausted_nations_regain_2_stability_at_the_end(days_fought, stability_regained):
    scene = Scene().at_war(day=days_fought).play()

    scene.play(Red=[OfferPeace(1)], Blue=[OfferPeace(1)])

    assert scene.stability("Red") == scene.stability("Blue") == 70 + stability_regained


def test_each_war_has_its_own_day_count():
    scene = Scene().at_war("Red", "Blue", day=18).at_war("Green", "Red", day=17)

    assert (scene.play()["Red"].eco, scene["Green"].eco) == (99, 100)
    assert (scene.play()["Red"].eco, scene["Green"].eco) == (97, 99)


def ten_provinces():
    rows = [f"B{number},Blue,Rome" for number in range(1, 11)]
    sheet = ["Nation,Size", "Red,small", "Blue,small", "Province,Owner,Borders", "Rome,Red,", *rows]
    return NATIONS.read_map("\n".join(sheet).encode()).map


@table("""
    days in the capital | provinces of 10 | enemy units lost | attacker wins
    3                   | 7               | 1                | yes
    2                   | 7               | 1                | no
    3                   | 6               | 1                | no
    3                   | 7               | 0                | no
    0                   | 9               | 1                | no
""")
def test_the_attacker_needs_all_three(
    days_in_the_capital, provinces_of_10, enemy_units_lost, attacker_wins
):
    scene = Scene(ten_provinces()).at_war()
    first = 1 if days_in_the_capital else 2
    scene.occupy("Red", *(f"B{number}" for number in range(first, first + provinces_of_10)))
    scene.state.wars[0].units_lost["Blue"] = enemy_units_lost

    scene.wait(days_in_the_capital or 5)

    assert scene.state.winners == ["Red"] * attacker_wins


def test_the_days_in_the_capital_must_be_running():
    scene = nearly_won().wait(2)
    blue, red = scene.put("Blue", "tank", "Bay"), scene.put("Red", "tank", "Barn")

    scene.play(Blue=[march(blue, "Berg", "Bay")]).play(Red=[march(red, "Berg")])

    assert scene.play().state.winners == []
    assert scene.play().state.winners == ["Red"]


def test_disbanding_the_army_does_not_dodge_defeat():
    scene = Scene().at_war().occupy("Red", "Bridge", "Berg", "Barn")

    scene.play(Blue=[Disband((scene.put("Blue", "tank", "Bay"),))]).wait(2)

    assert scene.state.winners == ["Red"]


@table("""
    aim         | Bridge is    | the base is  | Bay is       | Blue answers to
    puppet      | Blue puppet  | Blue puppet  | Blue puppet  | Red
    seize_bases | Blue core    | Red core     | Blue core    | nobody
    annex       | Red occupied | Red occupied | Red occupied | nobody
""")
def test_the_aim_is_carried_out(aim, bridge_is, the_base_is, bay_is, blue_answers_to):
    scene = nearly_won(aim).wait(3)

    found = [" ".join(holder) for holder in holders(scene, "Bridge", "Barn", "Bay")]
    assert found == [bridge_is, the_base_is, bay_is]
    assert (scene["Blue"].overlord or "nobody", scene["Bay"].owner) == (blue_answers_to, "Blue")


@table("""
    judge decides | Bridge is held by | Bay is held by
    keep          | Red               | Blue
    release       | Blue              | Blue
    annex         | Red               | Red
""")
def test_a_free_text_aim_goes_to_the_judge(judge_decides, bridge_is_held_by, bay_is_held_by):
    scene = nearly_won("other", ends_with_first_war=True).wait(3)
    (question,) = scene.questions

    scene.rule(SettleAim(judge_decides), question)

    assert scene["Bridge"].controller == bridge_is_held_by
    assert scene["Bay"].controller == bay_is_held_by
    assert scene.play().prompt is None


def test_allies_join_and_their_provinces_count():
    scene = Scene().play(Red=[OfferAlliance("Green")]).play(Green=[OfferAlliance("Red")])
    assert scene.faults("Red", declare("Green")) == ["friend"]
    assert scene.faults("Red", LeaveAlliance("Green"), declare("Green")) == []
    scene.at_war()
    assert scene.faults("Isles", JoinWar(1, "attackers")) == ["no_ally"]

    scene.play(Green=[JoinWar(1, "attackers")]).occupy("Green", "Berg", "Bay")
    scene.occupy("Red", "Bridge").state.wars[0].units_lost["Blue"] = 1

    assert scene.wait(3).state.winners == ["Red", "Green"]


def test_an_ally_wins_land_back_for_its_owner():
    scene = Scene().allied("Isles", "Blue").at_war().occupy("Red", "Bridge")
    unit = scene.put("Isles", "tank", "Berg")

    scene.play(Isles=[JoinWar(1, "defenders"), march(unit, "Bridge")])

    assert (holders(scene, "Bridge"), scene.where(unit)) == ([("Blue", "core")], "Bridge")


def test_the_defender_wins_once_every_attacker_has_withdrawn_or_been_beaten():
    scene = Scene().allied("Red", "Green").at_war()
    green = scene.put("Green", "infantry", "Ridge")
    scene.put("Blue", "infantry", "Bridge")

    scene.play(Green=[JoinWar(1, "attackers")]).play(Red=[Surrender(1)])
    assert scene.state.wars[0].attackers == ["Green"]

    scene.play(Green=[march(green, "Bridge")], dice=[1, 10])
    assert scene.state.winners == ["Blue"]


def test_a_surrender_carries_out_the_aim():
    scene = Scene().at_war().play(Blue=[Surrender(1)])

    assert (scene["Blue"].overlord, scene.faults("Blue", declare("Red"))) == ("Red", ["friend"])
    ranks = [(each.seat, each.rank, each.status) for each in scene.standings()]
    assert ranks == [(1, 1, "at_peace"), (3, 2, "at_peace"), (4, 2, "at_peace"), (2, 4, "puppet")]


@table("""
    Red keeps conquests | Blue agrees to that | days later | peace | Bridge is held by
    no                  | no                  | 6          | yes   | Blue
    yes                 | yes                 | 1          | yes   | Red
    yes                 | no                  | 1          | no    | Red
    no                  | no                  | 7          | no    | Red
""")
def test_peace_needs_the_same_terms_within_a_week(
    red_keeps_conquests, blue_agrees_to_that, days_later, peace, bridge_is_held_by
):
    scene = Scene().at_war().occupy("Red", "Bridge")

    scene.play(Red=[OfferPeace(1, red_keeps_conquests)]).wait(days_later - 1)
    scene.play(Blue=[OfferPeace(1, blue_agrees_to_that)])

    assert (not scene.state.wars, scene["Bridge"].controller) == (peace, bridge_is_held_by)


@table("""
    judge approves | stability by then | there is war
    yes            | 70                | yes
    no             | 70                | no
    yes            | 44.9              | no
""")
def test_a_declaration_can_need_a_judges_approval(judge_approves, stability_by_then, there_is_war):
    scene = Scene(approve_declarations=True).play(Red=[declare()])
    assert scene.state.wars == []

    scene.give("Red", stability=stability_by_then)
    scene.rule(Approve() if judge_approves else Reject(), *scene.questions)

    assert bool(scene.state.wars) == there_is_war
