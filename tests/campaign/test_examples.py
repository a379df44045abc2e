"""The rulebook's worked examples, under our reading and as it prints them."""

import pytest

from tests.campaign.kit import KNIGHT, LEGATE, PRIEST, ROGUE, Scene, edited, either_reading
from warlog_games.campaign.events import RightsChanged


@either_reading
def test_two_cavalry_against_three_spearmen_are_even_and_the_defender_wins(as_printed):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field", 3).add("Cavalry", "March", 2)

    war.round("2a, 2b: move to Field")

    assert war.powers == {"Light": 24, "Dark": 24}
    assert (war.battle.winner, war.battle.margin_percent) == ("Light", 0)
    assert war["2a"].area == "March"


@either_reading
def test_an_archer_gives_the_cavalry_an_advantage_of_seven(as_printed):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field", 3)
    war.add("Cavalry", "March", 2).add("Archers", "March")

    war.round("2a, 2b, 2c: move to Field")

    assert war.powers == {"Light": 24, "Dark": 31}
    assert (war.battle.winner, war["Field"].contested_by) == ("Dark", "Dark")


@pytest.mark.parametrize(("as_printed", "attackers"), [(False, [0, 0, 1, 1]), (True, [0, 0, 2, 2])])
def test_four_brigades_against_two(as_printed, attackers):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field", 2)
    war.add("Archers", "March", 2).add("Cavalry", "March", 2)

    # The quests level the scores, so that no margin changes the losses.
    war.round("2a, 2b, 2c, 2d: move to Field", Light=22)

    assert war.depletions("1a", "1b") == [2, 2]
    assert war.depletions("2a", "2b", "2c", "2d") == attackers


@pytest.mark.parametrize(
    ("as_printed", "use", "percent", "winner_takes", "loser_takes"),
    [
        (False, "cut", 53, 1, 2),
        (False, "raise", 53, 2, 3),
        (True, "cut", 65, 1, 2),
        (True, "raise", 65, 2, 3),
    ],
)
def test_a_win_of_23_to_15(as_printed, use, percent, winner_takes, loser_takes):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field", 2).add("Archers", "March", 2)
    war.write(KNIGHT, f"margin {use}")

    war.round("2a, 2b: move to Field", Light=7, Dark=1)

    assert [war.line(side).victory_points for side in ("Light", "Dark")] == [23, 15]
    assert war.battle.margin_percent == percent
    assert sum(war.depletions("1a", "1b")) == winner_takes
    assert sum(war.depletions("2a", "2b")) == loser_takes


@either_reading
@pytest.mark.parametrize(("depletions", "attack"), [(0, 7), (1, 5), (2, 4), (3, 2), (4, 0)])
def test_a_rating_of_seven_wears_down_by_quarters(as_printed, depletions, attack):
    war = Scene(as_printed=as_printed).add("Archers", "March", depletions=depletions)

    assert war.view(LEGATE).units[0].figures.ratings["attack"] == attack


@either_reading
def test_a_brigade_reaches_the_mountains_at_the_end_of_the_second_round(as_printed):
    war = Scene(as_printed=as_printed).add("Cavalry", "March")

    assert war.round("2a: move to Peak")["2a"].area == "March"
    assert war.round()["2a"].area == "Peak"


@either_reading
@pytest.mark.parametrize(("area", "repaired"), [("Keep", 3), ("Field", 1)])
def test_three_repair_walls_of_six_and_one_walls_of_three(as_printed, area, repaired):
    war = Scene(as_printed=as_printed).add("Spearmen", area, 4)
    war[area].rating = 0

    war.round("1a, 1b, 1c, 1d: repair")

    assert war[area].rating == repaired


@either_reading
def test_an_assault_on_walls_of_six_first_costs_six_depletions(as_printed):
    war = Scene(as_printed=as_printed).add("Spearmen", "Keep", fortified=True)
    war.add("Archers", "Keep", 3)

    war.round("2a, 2b, 2c: assault")

    assert [each.toll for each in war.line("Dark").fighters] == [2, 2, 2]
    assert war.powers == {"Light": 9, "Dark": 15}


@either_reading
@pytest.mark.parametrize(
    ("wins", "losses", "elite"), [(7, 7, "earned"), (6, 7, "no"), (8, 0, "no"), (9, 0, "earned")]
)
def test_seven_wins_and_seven_losses_and_then_a_win_earn_elite(as_printed, wins, losses, elite):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field", wins=wins, losses=losses)
    war.add("Archers", "March")

    assert war.round("2a: move to Field")["1a"].elite == elite


@either_reading
def test_the_ranks_of_a_skill_cost_two_four_and_six(as_printed):
    war = Scene(as_printed=as_printed).add("Thieves", "March")
    assert war["4a"].experience == 2

    war.round("4a: learn Infest")
    assert war.fault(ROGUE, "4a: learn Infest") == "Infest costs 4 points, and 4a has 0."
    war["4a"].experience = 11
    war.round("4a: learn Infest, learn Infest")

    assert (war["4a"].skills, war["4a"].experience) == ({"Infest": 3}, 1)


@either_reading
def test_a_trespasser_may_stay_one_round_is_warned_in_the_second_and_fought_after_the_third(
    as_printed,
):
    war = Scene(as_printed=as_printed).add("Spearmen", "Field")

    assert war.round("1a: move to Vale")["Vale"].rights == ["Knights"]
    assert war.round()["Vale"].rights == ["Knights"]
    assert war.round().told(RightsChanged) == [RightsChanged("Vale", "Knights", "revoked")]
    assert war["Vale"].side is None
    assert war.round()["Vale"].side == "Dark"
    assert war.round().powers == {"Light": 5, "Dark": 16}


@either_reading
def test_resting_takes_two_rounds_in_the_wilderness_and_one_in_a_friendly_city(as_printed):
    war = Scene(as_printed=as_printed)
    war.add("Spearmen", "March", depletions=2).add("Spearmen", "Field", depletions=2)

    assert war.round("1a, 1b: rest").depletions("1a", "1b") == [2, 1]
    assert war.round().depletions("1a", "1b") == [1, 1]


@either_reading
def test_a_support_clan_may_start_in_its_allies_land_and_not_in_the_enemys(as_printed):
    war = Scene(as_printed=as_printed)

    assert "not neutral, or held by" in war.fault(PRIEST, "muster 2 Clerics at Tower")
    assert war.write(PRIEST, "muster 2 Clerics at Keep").close()["3b"].area == "Keep"


@either_reading
def test_a_port_gives_two_fleets_of_speed_capacity_and_power_three(as_printed):
    fleets = Scene(as_printed=as_printed).view(KNIGHT).fleets

    assert [(f.id, f.build.speed, f.build.capacity, f.build.power) for f in fleets] == [
        ("Haven 1", 3, 3, 3),
        ("Haven 2", 3, 3, 3),
    ]


@pytest.mark.parametrize(("as_printed", "percent"), [(False, 100), (True, 0)])
def test_the_margin_over_a_side_with_no_points(as_printed, percent):
    war = Scene(edited(("attack = 12", "attack = 0")), as_printed=as_printed)
    war.add("Spearmen", "Field").add("Cavalry", "March")

    assert war.round("2a: move to Field").battle.margin_percent == percent
