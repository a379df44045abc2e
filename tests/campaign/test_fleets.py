import pytest

from tests.campaign.kit import KNIGHT, LEGATE, SQUIRE, Scene
from warlog_games.campaign.decisions import SetHolder
from warlog_games.campaign.events import BattleFought


def off_the_coast(count=1):
    war = Scene().add("Spearmen", "Haven", count)
    return war.write(KNIGHT, "all: board Haven 1", "Haven 1: sail to East Sea").round()


def test_a_fleet_sails_its_speed_with_its_cargo():
    war = off_the_coast()

    assert (war["Haven 1"].area, war["1a"].area) == ("East Sea", "East Sea")
    assert (
        war.fault(KNIGHT, "Haven 1: sail to Haven, sail to Narrows")
        == "That is 5 areas, and it sails 3."
    )
    assert war.fault(KNIGHT, "1a: scout Beach") == "Aboard, a unit can only disembark."
    assert war.write(KNIGHT, "Haven 1: sail to Cove").round()["Haven 1"].area == "East Sea"


@pytest.mark.parametrize(("load", "aboard"), [("brigades", 3), ("division", 2)])
def test_a_fleet_carries_three_brigades_or_one_division(load, aboard):
    war = Scene(fleet_load=load).add("Spearmen", "Haven", 2).add("Rangers", "Haven", 2, SQUIRE)

    war.round("1a, 1b: board Haven 1", "5a, 5b: board Haven 1")

    assert sum(unit.aboard == "Haven 1" for unit in war.state.units) == aboard


def test_landing_on_an_empty_coast_is_a_move():
    war = off_the_coast().round("1a: disembark at Beach, fortify")

    assert (war["Beach"].holder, war.told(BattleFought)) == ("Knights", [])


def test_landing_on_an_occupied_coast_is_ambushed_and_the_beaten_go_back_aboard():
    war = off_the_coast().add("Archers", "Beach").round("1a: move to Beach")

    assert (war.battle.fixture.kind, war.powers) == ("ambush", {"Light": 4, "Dark": 9})
    assert (war["1a"].aboard, war["1a"].area) == ("Haven 1", "East Sea")


def test_those_who_landed_unopposed_are_not_ambushed_by_whoever_comes_later():
    war = off_the_coast().add("Cavalry", "March")

    war.round("1a: move to Beach", "2a: move to Tower, move to Beach")

    assert war.battle.fixture.kind == "wilderness"


def test_landing_at_a_port_ignores_its_walls():
    war = off_the_coast(3).add("Cavalry", "Cove", fortified=True)

    war.round("1a, 1b, 1c: move to Cove")

    assert (war.line("Light").toll, war.powers) == (0, {"Light": 12, "Dark": 7})
    assert war["2a"].area == "Tower"


def test_fleets_that_end_a_round_in_one_sea_fight_and_sink_with_all_aboard():
    war = off_the_coast()
    war["Haven 1"].depletions = 3
    holders = {area: land.holder for area, land in war.state.lands.items()}

    war.write(LEGATE, "Legion fleet 1: sail to East Sea").round()

    assert (war.battle.fixture.kind, war.powers) == ("naval", {"Light": 1, "Dark": 5})
    assert "Haven 1" not in war
    assert (war["1a"].area, war["1a"].depletions) == ("Keep", 4)
    assert {area: land.holder for area, land in war.state.lands.items()} == holders


def test_a_fleet_attacks_those_in_port():
    war = Scene().write(KNIGHT, "Haven 1: sail to East Sea, attack Cove").round()

    assert (war.battle.fixture.area, war.powers) == ("Cove", {"Light": 3, "Dark": 11})


def test_a_fleet_that_runs_a_blockade_is_stopped_and_fought():
    war = Scene().write(KNIGHT, "Haven 1: sail to East Sea, blockade Cove").round()

    war.write(LEGATE, "Cove 1: sail to West Sea").round(Light=1)

    assert (war.battle.fixture.area, war["Cove 1"].area) == ("East Sea", "Cove")
    assert war["Haven 1"].blockading == "Cove"


def test_a_ports_fleets_change_hands_once_they_are_empty():
    war = off_the_coast().rule(SetHolder("Haven", "Legion"))

    assert [war.round()[key].clan for key in ("Haven 1", "Haven 2")] == ["Knights", "Legion"]
    assert war.round("1a: move to Beach")["Haven 1"].clan == "Legion"


def test_the_leader_assigns_a_fleets_command():
    war = Scene()
    assert "Only a clan's leader" in war.fault(SQUIRE, "assign Haven 1 to me")

    war.write(KNIGHT, "assign Haven 1 to seat 5").round()

    assert "Start the line" in war.fault(KNIGHT, "Haven 1: sail to Narrows")
    assert war.write(SQUIRE, "Haven 1 sail Narrows").round()["Haven 1"].area == "Narrows"
