"""Each seat's dice against their expected values."""

from itertools import product

import pytest

from tests.audit.logs import GAMES, new_game, play, played
from warlog.commands.luck import bar
from warlog_engine import Luck
from warlog_engine.audit.explanations import EVERY_TURN, explained
from warlog_engine.audit.luck import luck_of, totals
from warlog_games.campaign.events import BattleFought as CampaignBattle
from warlog_games.conquest.events import Attacked
from warlog_games.nations.events import BattleFought

MEASURES = {
    "conquest": {"armies killed", "armies lost", "battles won", "first moves"},
    "nations": {"battle dice", "battles won"},
    "campaign": {"quest points", "battles won"},
    "arena": {"good flags"},
}


def entries_with(kind, game, turn):
    entries = [entry for step in explained(game.export(), turn)[1].steps for entry in step.entries]
    found = [(entry, each) for entry in entries for each in entry.events if isinstance(each, kind)]
    assert found
    return found


@pytest.mark.parametrize("name", GAMES)
def test_each_game_type_measures_what_its_dice_decide(name):
    _, rows = luck_of(played(name).export(), EVERY_TURN)

    assert {row.measure for row in rows} == MEASURES[name]
    assert all(abs(row.z) < 4 for row in rows)


def test_a_game_without_luck_has_none_in_its_battles():
    game = play(new_game("conquest", settings={"luck_percent": 0, "rounding": "straight"}), 3)

    assert {row.measure for row in luck_of(game.export(), EVERY_TURN)[1]} == {"first moves"}


def test_the_expected_captures_of_conquest_are_its_exact_odds():
    game = play(new_game("conquest", settings={"luck_percent": 75}), 2)

    for entry, attack in entries_with(Attacked, game, 2):
        defenders = int(next(w.text for w in entry.working if w.rule == "defenders").split()[-2])
        odds = game.rules.odds({"attackers": attack.armies, "defenders": defenders})
        own = {each.measure: each for each in entry.luck if each.seat == attack.seat}
        if 0 < odds.capture.value < 1:
            assert own["battles won"].expected == pytest.approx(odds.capture.value)
            assert own["battles won"].actual == attack.captured
        assert own["armies lost"].expected == pytest.approx(odds.attackers_killed.value)


def test_the_dice_of_nations_add_up_to_those_in_its_reports():
    game = played("nations")
    reports = (game.report(turn).events for turn in range(game.turn))
    battles = [each for events in reports for each in events if isinstance(each, BattleFought)]

    rows = [row for row in luck_of(game.export(), EVERY_TURN)[1] if row.measure == "battle dice"]

    assert sum(row.actual for row in rows) == sum(b.attacker.die + b.defender.die for b in battles)
    assert sum(row.expected for row in rows) == 11 * len(battles)


def test_the_chance_of_winning_a_campaign_battle_counts_every_pair_of_dice():
    for entry, battle in entries_with(CampaignBattle, played("campaign"), 13):
        chances = set()
        for line, enemy in (battle.fixture.lines, battle.fixture.lines[::-1]):
            pairs = [*product(*(range(each.most_quest_points + 1) for each in (line, enemy)))]
            defends = line.side == battle.fixture.defender
            wins = sum((line.power + a, defends) > (enemy.power + b, False) for a, b in pairs)
            chances.add(wins / len(pairs))
        assert {each.expected for each in entry.luck if each.measure == "battles won"} <= chances


def test_losing_less_than_expected_is_good_luck():
    [row] = totals([Luck(1, "lost", 1, 3.0, 1.0, False), Luck(1, "lost", 2, 4.0, 3.0, False)])

    assert (row.samples, row.actual, row.expected, row.deviation, row.z) == (2, 3, 7, 2, 2)


def test_a_bar_grows_from_the_expected_value_and_shows_when_it_is_cut():
    assert [bar(0), bar(1), bar(-2), bar(9)] == [
        ".  .  .  |  .  .  .",
        ".  .  .  |###  .  .",
        ".  ######|  .  .  .",
        ".  .  .  |########>",
    ]
