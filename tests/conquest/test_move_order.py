from tests.conquest.kit import (
    ALASKA,
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    JAPAN,
    PERU,
    RED,
    SIAM,
    cards,
    given,
    held,
    neutral,
)
from warlog_games.conquest.events import Attacked, Deployed, MoveOrderSet
from warlog_games.conquest.orders import CustomOrder, Deploy, Move, OrderDelay, OrderPriority

A1, A2, A3 = (Move(PERU, target, 1) for target in (INDIA, SIAM, JAPAN))
B1, B2, B3 = (Move(BRAZIL, target, 1) for target in (INDIA, SIAM, JAPAN))
C1, C2 = (Move(EGYPT, target, 1) for target in (INDIA, SIAM))


def three_sieges(**settings):
    walls = dict.fromkeys(("india", "siam", "japan"), neutral(99))
    homes = {"peru": held(RED, 9), "brazil": held(BLUE, 9), "egypt": held(GREEN, 9)}
    return given(**homes, **walls, alaska=held(RED, 1), **settings)


def attacks(told):
    return [Move(battle.source, battle.target, 1) for battle in told.of(Attacked)]


def order_of(told):
    [announced] = told.of(MoveOrderSet)
    return announced.seats


def test_moves_run_in_a_snake():
    told = three_sieges().when(red=[A1, A2, A3], blue=[B1], green=[C1, C2])

    assert attacks(told) == [A1, B1, C1, C2, A2, A3]


def test_a_move_that_sends_nothing_keeps_its_seats_slot():
    told = three_sieges().when(red=[Move(ALASKA, INDIA, 1), A2, A3], blue=[B1], green=[C1, C2])

    assert attacks(told) == [A2, B1, C1, C2, A3]


def test_a_custom_order_takes_no_slot():
    told = three_sieges().when(red=[CustomOrder(in_phase="moves"), A1], blue=[B1])

    assert attacks(told) == [A1, B1]


def test_every_deploy_runs_before_any_move_and_each_phase_starts_forwards():
    game = three_sieges(base_income=2)

    told = game.when(red=[Deploy(PERU, 2), A1], blue=[Deploy(BRAZIL, 1), Deploy(BRAZIL, 1), B1])

    ran = [(type(each), each.seat) for each in told.of(Deployed, Attacked)]
    assert ran == [
        (Deployed, RED),
        (Deployed, BLUE),
        (Deployed, BLUE),
        (Attacked, RED),
        (Attacked, BLUE),
    ]


def test_a_cycle_reverses_each_round():
    game = three_sieges(first_move_order=[2, 3, 1])

    assert [order_of(game.when()) for _ in range(3)] == [(2, 3, 1), (1, 3, 2), (2, 3, 1)]


def test_a_random_order_is_drawn_anew_each_round():
    game = three_sieges(move_order="random")

    assert len({order_of(game.when()) for _ in range(40)}) == 6


def test_a_no_luck_cycle_starts_with_the_fastest_and_breaks_ties_by_seat():
    game = three_sieges(move_order="no_luck_cycle", first_move_order=None)

    first = game.play({}, elapsed_ms={RED: 900, BLUE: 900, GREEN: 20})
    second = game.play({}, elapsed_ms={RED: 1, BLUE: 900, GREEN: 900})

    first.then(MoveOrderSet(1, (GREEN, RED, BLUE), times_ms=(20, 900, 900)))
    assert order_of(second) == (BLUE, RED, GREEN)


def test_teams_take_turns_in_a_drawn_order():
    game = three_sieges(seats=6, teams=2, move_order="random", first_move_order=None)

    sides = {tuple(seat % 2 for seat in order_of(game.when())) for _ in range(20)}

    assert sides == {(0, 1, 0, 1, 0, 1), (1, 0, 1, 0, 1, 0)}


def test_more_priority_cards_go_first_for_one_round():
    game = three_sieges(cards=cards("order_priority"))
    priority = OrderPriority()

    told = game.when(red=[A1], blue=[priority, B1], green=[priority, priority, C1])

    assert attacks(told) == [C1, B1, A1]
    assert order_of(game.when()) == (GREEN, BLUE, RED)


def test_the_moves_after_a_delay_wait_for_everyone_else():
    game = three_sieges(cards=cards("order_delay"))

    told = game.when(red=[A1, OrderDelay(), A2], blue=[B1, B2, B3])

    assert attacks(told) == [A1, B1, B2, B3, A2]


def test_two_delays_outwait_one():
    game = three_sieges(cards=cards("order_delay"))
    delay = OrderDelay()

    told = game.when(red=[delay, delay, A1], blue=[delay, B1, B2], green=[C1])

    assert attacks(told) == [C1, B1, B2, A1]


def test_equal_delays_cancel_and_leave_the_snake_as_it_was():
    game = three_sieges(cards=cards("order_delay"))

    told = game.when(red=[A1, OrderDelay(), A2], blue=[B1, OrderDelay(), B2])

    assert attacks(told) == [A1, B1, B2, A2]
