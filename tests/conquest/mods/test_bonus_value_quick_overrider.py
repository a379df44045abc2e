import pytest

from tests.conquest.kit import BRAZIL, EGYPT, INDIA, PERU, refusal
from tests.conquest.mods.meddling import bonus_values
from warlog_games.conquest.mods.bonus_value_quick_overrider import BonusValueQuickOverrider

BONUSES = [(5, [PERU, BRAZIL]), (0, [EGYPT]), (-2, [INDIA, EGYPT]), (9, [PERU, BRAZIL, EGYPT])]


def values(game_settings=None, seed="offline", **settings):
    mods = [(BonusValueQuickOverrider, settings)]
    return bonus_values(mods, BONUSES, game_settings, seed)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [1, 0, -2, 2]),
        ({"amount": 3, "multiply": True}, [6, 0, -2, 9]),
        ({"from_value": True}, [4, 0, -2, 8]),
        ({"amount": 2, "change_non_positive": True}, [4, 3, 4, 5]),
        ({"super_bonus_size": 3}, [1, 0, -2, 9]),
        ({"super_bonus_size": 3, "change_super_bonuses": True}, [1, 0, -2, 2]),
        ({"super_bonus_size": 3, "small_super_bonuses": True}, [1, 0, -2, 9]),
        (
            {"super_bonus_size": 3, "change_super_bonuses": True, "small_super_bonuses": True},
            [1, 0, -2, 1],
        ),
        (
            {"amount": 900, "multiply": True, "from_value": True, "change_non_positive": True},
            [1000, 0, -1000, 1000],
        ),
    ],
)
def test_each_bonus_gets_its_value_from_the_formula(settings, expected):
    assert values(**settings) == expected


def test_the_random_shift_comes_after_the_formula_and_goes_both_ways():
    drawn = {
        values(seed=str(seed), amount=10, multiply=True, random_amount=1)[0] for seed in range(20)
    }

    assert drawn == {19, 20, 21}


def test_the_hosts_own_values_are_kept_or_built_on():
    own = {"bonus_values": [{"bonus": 1, "value": 40}]}

    assert values(own) == [40, 0, -2, 2]
    assert values(own, from_value=True) == [39, 0, -2, 8]


def test_overlapping_bonuses_are_not_made_to_pay_under_local_deployments():
    local = {"local_deployments": True, "bonus_values": [{"bonus": 4, "value": 0}]}

    assert values(local) == [1, 0, -2, 0]
    assert refusal(values, local, change_non_positive=True) == "overlapping_bonuses"
