import pytest

from tests.campaign.kit import KNIGHT, LEGATE, ROGUE, Scene, edited
from warlog_games.campaign.decisions import AdjustUnit, Award
from warlog_games.campaign.events import AreaChanged, OrderSettled, Scouted


@pytest.mark.parametrize(
    ("area", "cost"),
    {"Peak": 4, "Hills": 3, "Waste": 3, "Ice": 2, "Wood": 2, "Field": 1, "Sands": 1}.items(),
)
def test_a_move_costs_its_terrain_or_one_into_friendly_land(area, cost):
    war = Scene().add("Cavalry", "March").add("Spearmen", "March", fortified=True)

    for seat, expected in ((LEGATE, cost), (KNIGHT, 1)):
        (offer,) = war.rules.options(war.state, seat, {}).units
        assert [p.cost for p in offer.actions if getattr(p.action, "to", "") == area] == [expected]


def test_a_partly_paid_action_carries_over_and_those_after_it_are_dropped():
    war = Scene().add("Cavalry", "Tower")
    war.write(LEGATE, "2a: move to March, move to Wood, fortify")
    advice = war.rules.advise(war.state, LEGATE, war.orders[LEGATE])

    war.round()

    assert [(each.index, each.rule) for each in advice.warnings] == [
        (1, "carried_over"),
        (2, "dropped"),
    ]
    assert war.results("2a") == ["done", "carried_over", "dropped"]
    assert war.round("2a: fortify")["Wood"].holder == "Legion"


def test_unspent_points_are_lost():
    war = Scene().add("Cavalry", "March").round()

    assert war.round("2a: move to Hills")["2a"].area == "March"


def test_a_carried_action_can_be_cancelled():
    war = Scene().add("Cavalry", "March").round("2a: move to Peak")

    assert war.round("2a: cancel, move to Tower")["2a"].area == "Tower"


def test_a_battle_takes_the_remaining_points_and_needs_none():
    war = Scene().add("Spearmen", "Field", depletions=1).add("Cavalry", "March")

    war.round("1a: rest", "2a: move to Field, move to Keep")

    assert (war.results("1a"), war.results("2a")) == (["dropped"], ["done", "dropped"])
    assert war.battle.fixture.area == "Field"


def test_enemies_that_swap_areas_fight_where_the_worse_scouts_stand():
    war = Scene().add("Rangers", "Field").add("Cavalry", "March")

    war.round("1a: move to March", "2a: move to Field")

    assert (war.battle.fixture.area, war.battle.fixture.defender) == ("March", "Dark")


def test_fortifying_takes_empty_walls_and_not_manned_or_neutral_ones():
    war = Scene().add("Spearmen", "Field", 2).add("Spearmen", "Tower")
    war.add("Archers", "Tower", fortified=True)

    war.round("1a: move to March, fortify", "1b: move to Vale, fortify", "1c: fortify")

    assert war.told(AreaChanged) == [AreaChanged("March", "Light", "Knights")]
    assert (war.results("1b"), war.results("1c")) == (["done", "failed"], ["failed"])


def test_a_besieged_garrison_cannot_leave_or_rest():
    war = Scene().add("Spearmen", "Field", 2, fortified=True, depletions=1).add("Archers", "Field")

    war.round("1a: move to Keep, fortify", "1b: rest")

    assert (war.results("1a"), war.results("1b")) == (["failed", "dropped"], ["failed"])


def test_retraining_heals_in_full_and_activates_upgrades_but_only_at_home():
    war = Scene().add("Spearmen", "Keep", depletions=3, elite="earned")
    war.add("Spearmen", "Field", depletions=3).rule(AdjustUnit("1a", upgrade={"attack": 2}))
    assert war["1a"].upgrades == {}

    war.round("1a, 1b: retrain")

    assert (war.depletions("1a", "1b"), war["1a"].elite) == ([0, 3], "active")
    assert war.view(KNIGHT).units[0].figures.ratings["attack"] == 7


@pytest.mark.parametrize(
    ("area", "cover"),
    {"Wood": 6, "Peak": 3, "Hills": 2, "Waste": 2, "Ice": 0, "Sands": 0, "Field": 0}.items(),
)
@pytest.mark.parametrize("shortfall", [0, 1])
def test_a_scout_finds_an_ambush_whose_stealth_is_at_most_its_rating(area, cover, shortfall):
    keenness = 2 + cover - shortfall
    war = Scene(edited(("ambush = 7, scout = 3", f"ambush = 7, scout = {keenness}")))
    war.add("Spearmen", area, in_ambush=True).add("Clerics", area).add("Cavalry", "March")

    (report,) = war.round(f"2a: scout {area}").told(Scouted, LEGATE)

    assert [each.unit for each in report.found] == ([] if shortfall else ["1a"])


def test_a_scout_finds_any_brigade_in_transit():
    war = Scene().add("Rangers", "March").add("Archers", "Tower")
    war["Peak"].side = war["Peak"].holder = None

    (report,) = war.round("1a: move to Peak", "2a: scout March").told(Scouted)

    assert [(each.unit, each.bound_for) for each in report.found] == [("1a", "Peak")]


def test_a_side_sees_only_where_it_holds_or_stands():
    war = Scene().add("Cavalry", "Field").add("Cavalry", "March").add("Thieves", "Field")
    war.add("Archers", "Keep", in_ambush=True)

    view = war.view(KNIGHT)

    assert [each.unit for each in view.sightings] == ["2a"]
    assert (view.areas["March"].holder, view.areas["March"].fortification) == ("Legion", None)


def test_a_special_unit_has_the_points_that_the_guide_gives_it():
    war = Scene().add("Cavalry", "March").rule(Award(LEGATE, "dragon", "March"))

    assert war.round("2b: move to Peak")["2b"].area == "Peak"


def test_an_order_is_refused_with_its_reason():
    war = Scene().add("Spearmen", "Field").add("Thieves", "March").add("Cavalry", "March")

    assert "does not border on Field" in war.fault(KNIGHT, "1a: move to Tower")
    assert war.fault(KNIGHT, "1a: cast Bless") == "1a is not a caster."
    assert war.fault(KNIGHT, "1a: board") == "Field is not a port."
    assert "support unit" in war.fault(ROGUE, "4a: fortify")
    assert war.close().fault(KNIGHT, "1a: rest") == "Units take orders on the report days."


def test_orders_that_a_ruling_has_overtaken_fail_and_the_player_is_told():
    war = Scene().add("Spearmen", "Field").write(KNIGHT, "1a: move to March")

    war.rule(AdjustUnit("1a", area="Haven")).round()

    (told,) = war.told(OrderSettled, KNIGHT)
    assert (told.result, told.rule) == ("failed", "out_of_reach")
