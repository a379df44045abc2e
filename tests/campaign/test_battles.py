import pytest

from tests.campaign.kit import KNIGHT, LEGATE, STRANGER, Scene, edited, refusal
from warlog_engine import Table
from warlog_games.campaign.decisions import AdjustUnit, QuestPoints, SetHolder
from warlog_games.campaign.events import BattleFought, Blockaded, Champion
from warlog_games.campaign.orders import SignUp


def ratings(war):
    return {line.side: line.fighters[0].rating for line in war.battle.fixture.lines}


@pytest.mark.parametrize(
    ("light", "dark", "expected"),
    [
        ("Rangers", "Cavalry", {"Light": "attack", "Dark": "defend"}),
        ("Spearmen", "Cavalry", {"Light": "defend", "Dark": "attack"}),
        ("Spearmen", "Archers", {"Light": "attack", "Dark": "attack"}),
    ],
)
def test_when_both_arrive_together_the_better_scouts_choose(light, dark, expected):
    war = Scene().add(light, "Field").add(dark, "Tower")

    assert ratings(war.round("1a: move to March", "2a: move to March")) == expected


def test_the_ambushed_use_their_lower_rating_less_the_terrain():
    war = (
        Scene().add("Rangers", "Wood").add("Cavalry", "March").add("Archers", "March", depletions=3)
    )

    war.round("1a: prepare ambush", "2a, 2b: move to Wood")

    assert (war.battle.fixture.kind, war.powers["Light"]) == ("ambush", 11)
    assert [each.value for each in war.line("Dark").fighters] == [4, 0]
    assert all(sum(t.amount for t in f.working) == f.value for f in war.line("Dark").fighters)


def test_an_ambush_that_scouts_have_found_is_an_ordinary_battle():
    war = Scene().add("Spearmen", "Field", in_ambush=True).add("Cavalry", "March")

    assert war.round("2a: scout Field, move to Field").battle.fixture.kind == "wilderness"


def test_engines_pay_for_the_walls_and_damage_them_and_their_crews_do_not_fight():
    war = Scene().add("Spearmen", "Field", fortified=True).add("Archers", "Field", 4)

    war.round("2a, 2b: build engine", "2a, 2b, 2c, 2d: assault")

    assert (war.line("Dark").engine_crews, war.line("Dark").toll) == (("2a", "2b"), 1)
    assert (war.powers, war["Field"].rating) == ({"Light": 9, "Dark": 18}, 2)
    assert (war["1a"].area, war["Field"].holder, war["Field"].contested_by) == (
        "Keep",
        "Knights",
        "Dark",
    )
    assert (war.round("2a: fortify")["Field"].holder, war["Field"].contested_by) == ("Legion", None)


def test_a_beaten_garrison_with_no_friendly_neighbour_is_out():
    war = Scene().add("Rangers", "Peak", fortified=True).add("Archers", "Peak", 2)

    war.round("2a, 2b: assault")

    assert (war["1a"].area, war["1a"].depletions, war["1a"].out_since) == ("Keep", 4, 1)


def test_a_sally_pays_half_the_walls_and_falls_back_behind_them():
    war = Scene().add("Spearmen", "Field", fortified=True).add("Cavalry", "Field")

    war.round("1a: sally")

    assert (war.battle.fixture.kind, war.line("Light").toll) == ("sally", 1)
    assert (war.powers, war["1a"].fortified) == ({"Light": 4, "Dark": 6}, True)


def test_a_relief_army_turns_an_assault_into_a_battle_in_the_field():
    war = Scene().add("Spearmen", "Field", fortified=True).add("Rangers", "Haven")
    war.add("Archers", "Field")

    war.round("2a: assault", "1b: move to Keep, move to Field")

    assert (war.battle.fixture.kind, war.powers) == ("wilderness", {"Light": 7, "Dark": 5})


def test_elites_take_depletions_last_and_lend_their_effect():
    war = Scene().add("Spearmen", "Field", elite="active").add("Rangers", "Field")
    war.add("Cavalry", "March")

    war.round("2a: move to Field", Dark=4)

    assert (war.powers["Light"], war.depletions("1a", "1b")) == (16, [0, 1])


def beaten_out(**fields):
    war = Scene().add("Rangers", "Field", depletions=3, elite="active", **fields)
    return war.add("Cavalry", "March")


def test_a_brigade_that_is_out_loses_elite_and_retrains_at_home():
    war = beaten_out(home="Haven").round("2a: move to Field")

    assert (war["1a"].area, war["1a"].elite) == ("Haven", "no")
    assert war.fault(KNIGHT, "1a: move to Keep") == "1a is out until it has healed."
    assert (war.round("1a: retrain")["1a"].depletions, war["1a"].out_since) == (0, None)


def test_with_its_home_fallen_it_heals_one_a_round_in_the_capital():
    war = beaten_out(home="Haven").rule(SetHolder("Haven", "Legion")).round("2a: move to Field")

    assert war["1a"].area == "Keep"
    assert [war.round()["1a"].depletions for _ in range(4)] == [3, 2, 1, 0]


@pytest.mark.parametrize("last_city", ["Ice", None])
def test_without_a_capital_it_returns_to_any_city_of_its_side_or_is_gone(last_city):
    war = beaten_out()
    for area, land in war.state.lands.items():
        if land.side == "Light" and area != last_city:
            land.side, land.holder = "Dark", "Legion"

    war.round("2a: move to Field")

    assert (war["1a"].area if "1a" in war else None) == last_city


def test_quest_points_are_at_most_twice_the_power():
    war = Scene().add("Spearmen", "Field").add("Cavalry", "March")
    war.write(LEGATE, "2a: move to Field").until("battles")

    too_many = refusal(war.rule, QuestPoints("Field", {"Light": 17}))
    war.rule(QuestPoints("Field", {"light": 16})).close()

    assert too_many.detail == "Light can win at most 16 quest points here."
    assert (war.battle.winner, war.line("Light").victory_points) == ("Light", 24)


def test_the_dice_can_stand_in_for_the_quests():
    war = Scene(quest_points="dice").add("Spearmen", "Field").add("Cavalry", "March")

    assert war.write(LEGATE, "2a: move to Field").until("battles").questions == {}
    assert all(0 < x.quest_points <= 2 * x.power for x in war.close().battle.fixture.lines)


def test_anybody_signs_up_for_one_side_with_at_most_one_charmed_creature():
    war = Scene().add("Spearmen", "Field").add("Cavalry", "March")
    war.write(LEGATE, "2a: move to Field").until("battles")

    assert "at most 1 charmed" in war.fault(STRANGER, "fight at Field for Dark with 2 charmed")
    war.rules.act(war.state, STRANGER, SignUp("1-field", "Light"), Table(None))
    assert war.view(None).schedule[0].champions == (Champion(STRANGER, "Light"),)
    war.write(STRANGER, "fight at Field for Dark with a charmed creature").close()

    assert war.battle.fixture.champions == (Champion(STRANGER, "Dark", 1),)
    assert war.state.players[STRANGER].wins == 1


def test_a_tie_with_no_defender_sends_both_back():
    war = Scene(edited(("attack = 5", "attack = 7"), ('Dark = "hostile"', 'Dark = "friendly"')))
    war.add("Spearmen", "Field").add("Archers", "March")

    war.round("1a: move to Vale", "2a: move to Vale")

    assert (war.battle.winner, war["1a"].area, war["2a"].area) == (None, "Field", "March")


def besieged(**settings):
    return Scene(**settings).add("Spearmen", "Field", 2, fortified=True).add("Archers", "Field", 3)


BLOCKADE = "2a, 2b, 2c: blockade"


@pytest.mark.parametrize(("who", "hunger"), [("one_brigade", [0, 2]), ("all_brigades", [2, 2])])
def test_stocks_last_as_many_rounds_as_the_rating_and_then_the_garrison_starves(who, hunger):
    war = besieged(starvation=who).write(KNIGHT, "1b: starve first")

    assert [war.round(BLOCKADE).told(Blockaded)[0].stocks for _ in range(3)] == [2, 1, 0]
    assert war.depletions("1a", "1b") == [0, 0]
    assert war.round(BLOCKADE).round(BLOCKADE).depletions("1a", "1b") == hunger
    assert war.told(BattleFought) == []


def test_one_round_with_too_few_blockaders_restocks_the_fortification():
    war = besieged().round(BLOCKADE).round(BLOCKADE)

    assert war.round("2a, 2b: blockade").told(Blockaded) == [Blockaded("Field", 2, 3, 3)]


def test_support_units_hasten_and_slow_a_siege():
    war = besieged().add("Thieves", "March", skills={"Spoil": 1})
    war.add("Clerics", "Field", spells=["Feast"])

    assert war.round(BLOCKADE, "4a: use Spoil on Field").told(Blockaded)[0].stocks == 1
    assert war.round(BLOCKADE, "3a: cast Feast").told(Blockaded)[0].stocks == 1


def test_a_battle_that_a_ruling_dissolves_takes_its_question_with_it():
    war = Scene().add("Spearmen", "Field").add("Cavalry", "March")
    war.write(LEGATE, "2a: move to Field").until("battles")

    war.rule(AdjustUnit("2a", area="Tower"))

    assert (war.questions, war.close().told(BattleFought)) == ({}, [])


def test_nobody_musters_into_a_battle_that_is_on_the_schedule():
    war = Scene().add("Spearmen", "Field", fortified=True).add("Archers", "Field", 2)
    war.write(2, "both: assault").until("battles")

    assert war.fault(5, "muster 2 Rangers at Field") == "Nobody musters in Field before its battle."
    assert "Field" not in war.rules.options(war.state, 5, {}).muster[0].homes
