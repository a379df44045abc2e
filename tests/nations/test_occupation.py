"""Holding land by force. Red holds Bridge and Barn, which are Blue's, and there is no war."""

from tests.nations.kit import Scene, table
from warlog_games.nations.decisions import Approve, Reject
from warlog_games.nations.orders import Annex, Oppress, Release


def occupation(**settings):
    return Scene(**settings).occupy("Red", "Bridge", "Barn")


@table("""
    days held | stability
    10        | 70
    11        | 69.5
    12        | 69
""")
def test_a_territory_costs_half_a_point_a_day_from_its_11th_day(days_held, stability):
    assert occupation().wait(days_held).stability("Red") == stability


def test_land_taken_from_two_nations_is_two_territories():
    assert occupation().occupy("Red", "Grove").wait(11).stability("Red") == 69


@table("""
    day of occupation | oppression replaces the cost | stability lost that day
    10                | no                           | 0.2
    11                | no                           | 0.7
    11                | yes                          | 0.2
""")
def test_oppression_costs_more_and_curbs_the_press(
    day_of_occupation, oppression_replaces_the_cost, stability_lost_that_day
):
    scene = occupation(occupation={"oppression_replaces_cost": oppression_replaces_the_cost})

    scene.wait(day_of_occupation - 1).play(Red=[Oppress("Blue")])
    assert (70 - scene.stability("Red"), scene["Red"].press_freedom) == (
        stability_lost_that_day,
        49,
    )

    assert scene.play().play(Red=[Oppress("Blue", oppressed=False)])["Red"].press_freedom == 48


@table("""
    status
    core
    colony
    puppet
    autonomous
""")
def test_land_that_is_not_held_by_force_costs_nothing(status):
    scene = Scene()
    scene["Bridge"].controller, scene["Bridge"].status = "Red", status

    assert scene.wait(15).stability("Red") == 70


def test_release_ends_the_cost_and_brings_the_garrison_home():
    scene = occupation().wait(11)
    red = scene.put("Red", "tank", "Barn")

    scene.play(Red=[Release("Blue")]).wait(3)

    assert (scene.stability("Red"), scene["Barn"].controller) == (69.5, "Blue")
    assert scene.where(red) == "Rome"


@table("""
    die | judges say | Bridge belongs to
    1   | nothing    | Blue
    5   | nothing    | Blue
    6   | no         | Blue
    6   | yes        | Red
    10  | yes        | Red
""")
def test_annexation_needs_a_6_and_the_judges(die, judges_say, bridge_belongs_to):
    scene = occupation().play(Red=[Annex("Blue")], dice=[die])

    if judges_say == "nothing":
        assert scene.questions == []
    else:
        scene.rule(Approve() if judges_say else Reject(), *scene.questions)

    assert scene["Bridge"].owner == bridge_belongs_to
    assert scene["Bridge"].status == ("core" if bridge_belongs_to == "Red" else "occupied")


def test_the_judges_are_shown_the_territorys_history():
    scene = occupation().wait(3).play(Red=[Oppress("Blue")]).wait(1)

    (question,) = scene.play(Red=[Annex("Blue", "autonomous")], dice=[6]).questions

    assert question.text.endswith("Provinces: 2. Days held: 5. Days oppressed: 2.")
    assert scene.faults("Red", Annex("Blue")) == ["already_asked"]
    assert scene.rule(Approve(), question)["Barn"].status == "autonomous"


@table("""
    days after the failure | may try again
    9                      | no
    10                     | yes
""")
def test_a_failed_annexation_waits_10_days(days_after_the_failure, may_try_again):
    scene = occupation().play(Red=[Annex("Blue")], dice=[5]).wait(days_after_the_failure - 1)

    assert scene.faults("Red", Annex("Blue")) == ([] if may_try_again else ["too_soon"])


def test_nothing_is_annexed_during_the_war_or_after_a_release():
    assert occupation().at_war().faults("Red", Annex("Blue")) == ["still_at_war"]

    scene = occupation().play(Red=[Annex("Blue")], dice=[6])
    (question,) = scene.questions
    assert scene.play(Red=[Release("Blue")]).rule(Approve(), question)["Barn"].owner == "Blue"


def test_a_nation_that_is_annexed_whole_is_out():
    scene = Scene().occupy("Red", "Grove").play(Red=[Annex("Green")], dice=[6])

    scene.rule(Approve(), *scene.questions)

    assert [due.seat for due in scene.prompt.awaited] == [1, 2, 4]
    assert [(each.seat, each.result) for each in scene.standings()][-1] == (3, "lost")
