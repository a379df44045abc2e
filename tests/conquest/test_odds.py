import random
from fractions import Fraction
from itertools import product
from math import floor, prod

import msgspec
import pytest

from tests.conquest.hooks.chaos import random_unit
from tests.conquest.kit import RED, given, held, neutral, refusal
from warlog_engine import Dice
from warlog_games.conquest.combat import Force, fight
from warlog_games.conquest.units import as_placed

DUEL = {"attackers": 1, "defenders": 1}
RAM = {"id": "ram", "owner": RED, "attack": 2, "health": 1}


def rules(**settings):
    return given(peru=held(RED, 1), brazil=neutral(1), **settings).rules


def blows(strength, rate, luck, rounding):
    """Every way that each die can fall, as (damage, chance)."""
    chances = {}
    for dice in product([True, False], repeat=strength):
        chance = prod((rate if hit else 1 - rate for hit in dice), start=Fraction(1))
        chances[sum(dice)] = chances.get(sum(dice), 0) + chance
    for hits, chance in chances.items():
        kills = (1 - luck) * strength * rate + luck * hits
        if rounding == "straight":
            yield floor(kills + Fraction(1, 2)), chance
        else:
            yield floor(kills), chance * (1 - kills % 1)
            yield floor(kills) + 1, chance * (kills % 1)


def brute_force(attackers, leads, defenders, guards, luck, rounding):
    totals = [Fraction(0)] * 5
    for (dealt, one), (taken, other) in product(
        blows(attackers + 7 * leads, Fraction(6, 10), luck, rounding),
        blows(defenders + 7 * guards, Fraction(7, 10), luck, rounding),
    ):
        fallen, killed = min(attackers, taken), min(defenders, dealt)
        leader_dies, guard_dies = leads and taken - fallen >= 7, guards and dealt - killed >= 7
        repelled = fallen == attackers and leader_dies == leads
        overrun = killed == defenders and guard_dies == guards
        if repelled and overrun:
            killed, guard_dies = killed - (not guards), False
        facts = overrun and not repelled, leader_dies, guard_dies, fallen, killed
        totals = [total + one * other * fact for total, fact in zip(totals, facts, strict=True)]
    return totals


@pytest.mark.parametrize("rounding", ["straight", "weighted_random"])
@pytest.mark.parametrize("luck", [0, 16, 100])
@pytest.mark.parametrize(
    "battle",
    [
        (1, 0, 0, 0),
        (1, 0, 1, 0),
        (3, 0, 2, 0),
        (7, 0, 4, 0),
        (9, 0, 0, 1),
        (1, 1, 1, 1),
        (0, 1, 9, 0),
    ],
)
def test_the_odds_are_those_of_counting_every_throw(battle, luck, rounding):
    attackers, leads, defenders, guards = battle
    question = {
        "attackers": attackers,
        "defenders": defenders,
        "attacking_commander": bool(leads),
        "defending_commander": bool(guards),
    }

    odds = rules(luck_percent=luck, rounding=rounding).odds(question)

    exact = [Fraction(getattr(odds, field).fraction) for field in odds.__struct_fields__[:5]]
    assert exact == brute_force(*battle, Fraction(luck, 100), rounding)


def test_three_take_two_four_times_in_five_under_weighted_rounding():
    odds = rules(rounding="weighted_random").odds({"attackers": "3", "defenders": "2"})

    assert (odds.capture.fraction, odds.capture.value) == ("4/5", 0.8)


def test_units_count_in_the_odds_and_each_has_its_chance_of_dying():
    wall = {"id": "wall", "owner": 0, "defense": 1, "health": 2}
    question = {"attackers": 0, "defenders": 0, "attacking_units": [RAM], "defending_units": [wall]}

    odds = rules(luck_percent=100).odds(question)

    # Both of the ram's dice must hit, at 60% each, and the wall's one must miss, at 30%.
    assert odds.capture.fraction == odds.unit_dies["wall"].fraction == "27/250"
    assert odds.unit_dies["ram"].fraction == "7/10"


def test_without_luck_the_odds_with_units_foretell_the_battle():
    rng, plain = random.Random(1), rules()
    for _ in range(300):
        units = [as_placed(random_unit(rng, f"u{number}", [RED])) for number in range(4)]
        attackers = Force(rng.randint(1, 12), rng.random() < 0.3, tuple(units[:2]))
        defenders = Force(rng.randint(0, 9), rng.random() < 0.3, tuple(units[2:]))
        names = "attackers", "attacking_commander", "attacking_units"
        names += "defenders", "defending_commander", "defending_units"

        both = msgspec.structs.astuple(attackers) + msgspec.structs.astuple(defenders)
        odds = plain.odds(dict(zip(names, msgspec.to_builtins(both), strict=True)))

        battle = fight(attackers, defenders, plain.settings, Dice(b""), "odds")
        dead = battle.attackers_killed.units + battle.defenders_killed.units
        assert odds.capture.value == battle.captured
        assert odds.defenders_killed.value == battle.defenders_killed.armies
        assert [odds.unit_dies[unit.id].value for unit in units] == [unit in dead for unit in units]


def test_the_largest_battle_with_luck_is_answered_exactly():
    lucky = rules(
        luck_percent=99,
        offense_kill_percent=97,
        defense_kill_percent=99,
        rounding="weighted_random",
    )
    commanders = {"attacking_commander": True, "defending_commander": True}

    odds = lucky.odds({"attackers": 1000, "defenders": 970, **commanders})

    assert 0 < Fraction(odds.capture.fraction) < 1


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ({"attackers": 1001, "defenders": 1}, "too_many_armies"),
        ({"attackers": 10**12, "defenders": 1}, "less_than_equal"),
        ({"attackers": 0, "defenders": 1}, "no_attackers"),
        ({"attackers": 1}, "missing"),
        (DUEL | {"attacking_units": [{"id": "a"}]}, "invalid_unit"),
        (DUEL | {"attacking_units": [RAM], "defending_units": [RAM]}, "unit_listed_twice"),
        (DUEL | {"defending_units": [RAM | {"defense": 1000}]}, "too_many_armies"),
    ],
)
def test_a_question_beyond_the_limits_is_refused(question, rule):
    assert refusal(rules(luck_percent=1).odds, question) == rule
