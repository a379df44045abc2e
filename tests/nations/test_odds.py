"""The chances of a battle."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.nations.kit import Scene, declare, march, table
from warlog_engine import RefusalError


@table("""
    from margin | percent for each side
    1           | 17
    3           | 13
    5           | 9
    7           | 5
    9           | 1
""")
def test_the_chances_at_equal_bp(from_margin, percent_for_each_side):
    odds = Scene().rules.odds({})

    chances = [each.chance.fraction for each in odds.outcomes if each.from_margin == from_margin]
    assert chances == [str(Fraction(percent_for_each_side, 100))] * 2
    assert (odds.win.fraction, odds.tie.fraction, odds.loss.fraction) == ("9/20", "1/10", "9/20")


def test_the_odds_before_an_attack_are_those_of_its_hundred_rolls():
    def front():
        scene = Scene().at_war().give("Red", guns=5)
        scene.put("Blue", "tank", "Bridge", short_of=["fuel"])
        return scene, scene.put("Red", "shock troops", "Ridge")

    results = Counter()
    for dice in product(range(1, 11), repeat=2):
        scene, red = front()
        battle = scene.play(Red=[march(red, "Bridge")], dice=dice).battle
        results[battle.winner != "attacker", battle.fate, battle.eco] += Fraction(1, 100)

    (attack,) = front()[0].options("Red").attacks
    promised = {
        (each.loser == "attacker", each.fate, each.eco): Fraction(each.chance.fraction)
        for each in attack.odds.outcomes
    }
    assert results == {**promised, (True, None, 0): Fraction(attack.odds.tie.fraction)}
    assert attack.odds.attacker == battle.attacker.modifiers


def test_advice_covers_a_battle_further_along_the_path_of_a_new_war():
    scene = Scene().give("Red", ammo=3)
    first, second = (scene.put("Red", "paratroopers", "Rome") for _ in range(2))
    scene.put("Blue", "infantry", "Berg")
    orders = [declare(), *(march(unit, "Ridge", "Bridge", "Berg") for unit in (first, second))]

    advice = scene.rules.advise(scene.state, 1, orders)

    (attack,) = advice.forecast.attacks
    assert (attack.unit, attack.province, attack.odds.win.fraction) == (first, "Berg", "16/25")
    assert advice.warnings[0].message == "Unit 2 will have no ammunition left for Berg."


def test_an_imagined_battle_names_its_units():
    rules = Scene().rules
    question = {
        "attacker": {"unit_type": "heavy_tank", "bonus": 3},
        "defender": {"short_of": ["ammo"]},
    }

    assert rules.odds(question).win.fraction == "1"
    with pytest.raises(RefusalError, match='Did you mean "tank"'):
        rules.odds({"attacker": {"unit_type": "tanks"}})
