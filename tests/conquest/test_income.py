import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    GREEN,
    NAMES,
    PERU,
    RED,
    Position,
    cards,
    draw_map,
    given,
    held,
    neutral,
)
from warlog_games.conquest.commerce import armies_for, price_of_armies
from warlog_games.conquest.events import (
    CitiesBuilt,
    GoldChanged,
)
from warlog_games.conquest.orders import BuildCities, Deploy, Move, Reinforcement, Sanctions
from warlog_games.conquest.views import LocalArmies

SOUTH = {"peru": held(RED, 1), "brazil": held(RED, 1), "egypt": held(BLUE, 1)}


def test_the_worked_example_of_every_step_comes_to_8():
    game_map = draw_map(list(range(1, 22)), bonuses=[(3, [1, 2]), (4, [2, 3]), (-2, [4])])
    red = [{"id": land, "armies": 85 if land == 1 else 1, "slot": RED} for land in range(1, 21)]
    settings = {
        "scenario": {"territories": [*red, {"id": 21, "armies": 1, "slot": BLUE}]},
        "territories_per_army": 3,
        "cards": cards("reinforcement", "sanctions"),
    }
    assert Position(game_map, settings, seats=2).player(RED).income == 11
    game = Position(game_map, settings | {"army_cap_percent": 1000}, seats=2)
    assert game.player(RED).income == 6

    game.when(blue=[Deploy(21, 5), Sanctions(RED)])

    assert game.faults(RED, Reinforcement(5), Deploy(1, 8)) == []


def test_the_base_income_counts_when_it_is_more_than_the_land_pays():
    assert given(**SOUTH, base_income=5, territories_per_army=1).player(RED).income == 5


def test_negative_bonuses_stop_at_no_income():
    assert given(**SOUTH, base_income=5, bonuses=[(-9, [PERU])]).player(RED).income == 0


def test_a_bonus_split_between_teammates_pays_nobody():
    game = given(peru=held(RED, 1), brazil=held(GREEN, 1), teams=2, bonuses=[(3, [PERU, BRAZIL])])

    assert (game.player(RED).income, game.player(GREEN).income) == (0, 0)


def test_the_hosts_value_replaces_a_bonuss_own():
    game = given(**SOUTH, bonuses=[(3, [PERU])], bonus_values=[{"bonus": 1, "value": 8}])

    assert game.player(RED).income == 8


def test_the_army_cap_takes_no_armies_away():
    game = given(peru=held(RED, 99), brazil=neutral(1), base_income=5, army_cap_percent=200)

    game.when(red=[])

    assert (game.player(RED).income, game.at(PERU).armies) == (0, 99)


def test_a_cut_of_3_leaves_3_free_armies_of_5_and_3_local_ones_of_4():
    bonuses = [(4, [PERU]), (-3, [BRAZIL])]

    options = given(**SOUTH, base_income=5, bonuses=bonuses, local_deployments=True).options(RED)

    assert (options.armies, options.local_armies) == (6, (LocalArmies(1, 3),))


def test_a_cut_goes_on_to_the_other_pools_when_one_is_empty():
    bonuses = [(9, [PERU]), (-6, [BRAZIL])]

    options = given(**SOUTH, base_income=1, bonuses=bonuses, local_deployments=True).options(RED)

    assert (options.armies, options.local_armies) == (4, (LocalArmies(1, 4),))


@pytest.mark.parametrize("cut", range(16))
def test_a_cut_comes_to_the_same_as_taking_one_army_at_a_time(cut):
    pools = [2, 5, 1, 4, 3]
    bonuses = [*((value, [land]) for land, value in enumerate(pools[1:], start=1)), (-cut, [5])]
    board = {name: held(RED, 1) for name in NAMES[:5]}
    game = given(**board, base_income=pools[0], bonuses=bonuses, local_deployments=True)
    payers = [at for lap in range(max(pools)) for at, armies in enumerate(pools) if armies > lap]
    for at in payers[:cut]:
        pools[at] -= 1

    options = game.options(RED)

    local = tuple(LocalArmies(bonus, left) for bonus, left in enumerate(pools) if bonus and left)
    assert (options.armies, options.local_armies) == (sum(pools), local)


def test_a_bonuss_armies_must_be_deployed_inside_it():
    game = given(**SOUTH, base_income=5, bonuses=[(4, [PERU])], local_deployments=True)

    assert game.faults(RED, Deploy(PERU, 9)) == []
    assert game.faults(RED, Deploy(PERU, 3), Deploy(BRAZIL, 6)) == [(None, "local_deployment")]


def test_the_gain_from_a_negative_sanction_is_free():
    sanctions = cards(sanctions={"percent": -100})
    game = given(**SOUTH, bonuses=[(4, [PERU])], local_deployments=True, cards=sanctions)

    game.when(blue=[Sanctions(RED)])

    assert (game.options(RED).armies, game.options(RED).local_armies) == (8, (LocalArmies(1, 4),))


def test_15_armies_cost_27_when_the_price_rises_after_every_6():
    game = given(**SOUTH, base_income=30, commerce={"armies_per_price_step": 6})

    game.when(red=[Deploy(PERU, 7), Deploy(BRAZIL, 8)])

    assert game.player(RED).gold == 30 - 27 + 30


def test_20_gold_buys_12_armies_and_the_2_left_carry_over():
    game = given(**SOUTH, base_income=20, commerce={"armies_per_price_step": 6})
    assert game.options(RED).armies == 12
    assert game.faults(RED, Deploy(PERU, 13)) == [(None, "not_enough_gold")]

    game.when(red=[Deploy(PERU, 12)])

    assert game.player(RED).gold == 22


@pytest.mark.parametrize("step", [0, 1, 6, 10])
def test_gold_buys_as_many_armies_as_pricing_them_one_by_one(step):
    commerce = given(**SOUTH, commerce={"armies_per_price_step": step}).settings.commerce
    prices = [1 + bought // step if step else 1 for bought in range(300)]

    for gold in range(200):
        armies = armies_for(gold, commerce)
        assert price_of_armies(armies, commerce) == sum(prices[:armies]) <= gold
        assert sum(prices[: armies + 1]) > gold


def test_reinforcements_are_free_and_do_not_raise_the_price():
    commerce = {"armies_per_price_step": 6}
    game = given(**SOUTH, base_income=6, commerce=commerce, cards=cards("reinforcement"))

    game.when(red=[Reinforcement(5), Deploy(PERU, 11)])

    assert (game.at(PERU).armies, game.player(RED).gold) == (12, 6)


def test_three_cities_cost_18_and_pay_from_the_next_round():
    game = given(**SOUTH, base_income=18, commerce={})
    assert game.faults(RED, BuildCities(PERU, 3), Deploy(PERU, 1)) == [(None, "not_enough_gold")]

    game.when(red=[BuildCities(PERU, 3)]).then(CitiesBuilt(RED, PERU, 3))

    assert game.player(RED).gold == 18 + 3
    assert game.options(RED).sources[0].city_price == 8


def test_each_city_that_a_seat_owns_can_raise_the_price_everywhere():
    game = given(**SOUTH, base_income=20, commerce={"city_price_per_owned_city": 10})

    game.when(red=[BuildCities(PERU), BuildCities(BRAZIL)])

    assert game.player(RED).gold == 20 - 5 - 15 + 22


def test_a_captured_city_pays_its_new_owner():
    game = given(peru=held(RED, 1), brazil=held(BLUE, 9), base_income=5, commerce={})

    game.when(red=[BuildCities(PERU)], blue=[Move(BRAZIL, PERU, 8)])

    assert (game.player(RED).income, game.player(BLUE).income) == (5, 6)


@pytest.mark.parametrize(("fog", "gold"), [("light", None), ("none", 5)])
def test_an_opponents_gold_shows_only_without_fog(fog, gold):
    game = given(**SOUTH, base_income=5, commerce={}, fog=fog)

    assert game.player(RED, viewer=BLUE).gold == gold
    assert len(game.told(BLUE).of(GoldChanged)) == (2 if gold else 1)
