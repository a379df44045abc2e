from tests.conquest.kit import BRAZIL, EGYPT, INDIA, PERU
from tests.conquest.mods.meddling import bonus_values
from warlog_games.conquest.mods.randomized_bonuses import RandomizedBonuses

BONUSES = [(5, [PERU]), (1, [BRAZIL]), (0, [EGYPT]), (-999, [INDIA])]


def values_seen(game_settings=None, **settings):
    mods = [(RandomizedBonuses, settings)]
    games = [bonus_values(mods, BONUSES, game_settings, str(seed)) for seed in range(25)]
    return [sorted(set(values)) for values in zip(*games, strict=True)]


def test_bonuses_that_pay_move_by_up_to_the_amount_and_not_below_0():
    assert values_seen() == [[3, 4, 5, 6, 7], [0, 1, 2, 3], [0], [-999]]


def test_the_host_may_let_all_move_as_far_down_as_minus_1000():
    assert values_seen(allow_negative=True)[1:] == [
        [-1, 0, 1, 2, 3],
        [-2, -1, 0, 1, 2],
        [-1000, -999, -998, -997],
    ]


def test_the_hosts_own_values_are_what_is_moved():
    own = {"bonus_values": [{"bonus": 1, "value": 40}, {"bonus": 2, "value": 0}]}

    assert values_seen(own, amount=1)[:2] == [[39, 40, 41], [0]]
