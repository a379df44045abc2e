from collections import Counter

import pytest
from msgspec.structs import replace

from tests.conquest.kit import BLUE, GREEN, NEUTRAL, RED, Position, draw_map, held, neutral, refusal
from warlog_engine import SPECTATOR, Commitment
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.events import BoardSetUp, MoveOrderSet, Picked
from warlog_games.conquest.maps.model import Distribution
from warlog_games.conquest.orders import Deploy, Pick

BONUSES = [(2, [1, 2, 3]), (3, [4, 5, 6]), (1, [7, 8, 9]), (0, [10, 11, 12])]
MAP = replace(
    draw_map(list(range(1, 13)), in_a_row=True, bonuses=BONUSES),
    distributions=(Distribution(5, "Coasts", (1, 6, 12)),),
)


def set_up(seats=2, seed="kit", taken=None, **settings):
    return Position(MAP, settings, seats, seed, taken=taken)


def stacks(game):
    return Counter((land.owner, land.armies) for land in game.view().territories)


def lands_of(game, seat):
    return {land.id for land in game.view().territories if land.owner == seat}


def picks(*territories):
    return [Pick(territory) for territory in territories]


def test_an_automatic_distribution_deals_each_seat_its_starts():
    game = set_up()

    assert stacks(game) == {(RED, 5): 4, (BLUE, 5): 4, (NEUTRAL, 2): 4}
    assert (game.prompt.round, game.prompt.phase) == (1, "orders")


def test_without_a_limit_every_start_is_dealt():
    assert stacks(set_up(seats=3, starts_per_seat=None)) == {(seat, 5): 4 for seat in (1, 2, 3)}


def test_the_deal_depends_on_the_dice():
    assert lands_of(set_up(seed=1), RED) != lands_of(set_up(seed=2), RED)


def test_random_warlords_offers_one_territory_of_each_bonus_that_pays():
    game = set_up(distribution="random_warlords", manual_picks=True, unpicked_armies=4)

    assert [(land - 1) // 3 for land in game.view().pickable] == [0, 1, 2]
    assert stacks(game) == {(NEUTRAL, 4): 3, (NEUTRAL, 2): 9}


def test_random_cities_offers_all_but_one_of_each():
    game = set_up(distribution="random_cities", manual_picks=True)

    assert [(land - 1) // 3 for land in game.view().pickable] == [0, 0, 1, 1, 2, 2]


def test_a_superbonus_gets_a_draw_of_its_own():
    game_map = draw_map([1, 2, 3, 4], bonuses=[(1, [1, 2]), (1, [3, 4]), (5, [1, 2, 3, 4])])

    game = Position(game_map, {"distribution": "random_warlords", "manual_picks": True}, seats=2)

    assert len(game.view().pickable) == 3


def test_an_authors_distribution_offers_its_own_list():
    assert set_up(distribution=5, manual_picks=True).view().pickable == (1, 6, 12)


def test_wastelands_are_public_and_never_starts():
    game = set_up(wastelands=3, wasteland_armies=11, starts_per_seat=None)

    [board] = game.told(SPECTATOR).of(BoardSetUp)
    assert [game.at(land) for land in board.wastelands] == [neutral(11)] * 3
    assert len(board.starts) == 9


@pytest.mark.parametrize("distribution", ["full", "random_warlords", "random_cities", 5])
def test_there_are_fewer_wastelands_if_a_seat_would_have_no_start(distribution):
    game = set_up(seats=3, wastelands=12, distribution=distribution)

    assert all(lands_of(game, seat) for seat in (1, 2, 3))
    assert game.view().wastelands


def test_picks_go_in_a_snake_to_the_best_free_choice():
    game = set_up(manual_picks=True, starts_per_seat=2, first_move_order=[1, 2], commanders=True)
    assert (game.prompt.round, game.prompt.phase, game.options(RED).starts) == (0, "picks", 2)

    game.when(red=picks(7, 3, 9, 4), blue=picks(7, 9, 3, 5))

    assert (lands_of(game, RED), lands_of(game, BLUE)) == ({7, 4}, {9, 3})
    assert (game.at(7), game.at(9)) == (held(RED, 5, True), held(BLUE, 5, True))
    game.when().then(MoveOrderSet(1, (BLUE, RED), ()))


def test_a_list_that_runs_out_is_filled_at_random():
    game = set_up(manual_picks=True)

    game.resolve({RED: Commitment(picks(7))})

    assert 7 in lands_of(game, RED)
    assert len(lands_of(game, RED)) == len(lands_of(game, BLUE)) == 4


def test_the_board_is_public_during_the_picks_and_the_picks_never_are():
    game = set_up(seats=3, teams=2, manual_picks=True, fog="complete")
    assert game.at(1, SPECTATOR) == neutral(2)

    game.when(red=picks(1), blue=picks(2), green=picks(3))

    game.told(GREEN).then(Picked(RED, (1,)), Picked(GREEN, (3,)))


def test_bad_picks_are_refused():
    game = set_up(manual_picks=True, distribution=5)

    faults = game.faults(RED, *picks(1, 1, 2), Deploy(1, 5))

    assert faults == [(1, "duplicate_pick"), (2, "not_pickable"), (3, "picks_only")]


def test_a_seat_that_leaves_during_the_picks_gets_no_start():
    game = set_up(seats=3, manual_picks=True)
    game.act(GREEN, Surrender())

    game.resolve({GREEN: Commitment(picks(1))})

    assert (lands_of(game, GREEN), game.prompt.round) == (set(), 1)


SCENARIO = {
    "territories": [{"id": slot, "armies": 10 * slot, "slot": slot} for slot in (1, 2, 3)],
    "slots": [3, 1],
}


def test_a_scenario_gives_each_seat_its_slot_and_leaves_an_empty_slot_neutral():
    game = set_up(scenario=SCENARIO)

    assert [game.at(land) for land in (1, 2, 3, 4)] == [
        held(BLUE, 10),
        neutral(20),
        held(RED, 30),
        neutral(2),
    ]


def test_with_picks_anyone_may_take_any_slotted_territory_of_a_scenario():
    game = set_up(scenario=SCENARIO, manual_picks=True, starts_per_seat=1)

    game.when(red=picks(1), blue=picks(2))

    assert [game.at(land) for land in (1, 2, 3)] == [held(RED, 10), held(BLUE, 20), neutral(30)]


def test_a_game_starts_with_the_seats_that_were_taken():
    game = set_up(seats=5, taken=[2, 5], first_move_order=[5, 4, 3, 2, 1])

    assert [due.seat for due in game.prompt.awaited] == [2, 5]
    game.when().then(MoveOrderSet(1, (5, 2), ()))


def test_a_game_does_not_start_with_one_side():
    assert refusal(set_up, seats=4, teams=2, taken=[1, 3]) == "one_side"
