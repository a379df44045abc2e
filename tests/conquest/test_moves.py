from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    PERU,
    RED,
    SIAM,
    given,
    held,
    neutral,
)
from warlog_games.conquest.events import (
    Attacked,
    Deployed,
    GameEnded,
    HandChanged,
    OrderFailed,
    OwnerChanged,
    SeatLeft,
    Transferred,
)
from warlog_games.conquest.orders import Deploy, Move


def test_a_move_is_skipped_when_its_source_fell_earlier_in_the_turn():
    game = given(peru=held(RED, 9), brazil=held(BLUE, 3), egypt=neutral(2))
    expedition = Move(BRAZIL, EGYPT, 2)

    game.when(red=[Move(PERU, BRAZIL, 8)], blue=[expedition]).then(
        Attacked(
            RED, PERU, BRAZIL, 8, False, attackers_killed=2, defenders_killed=3, captured=True
        ),
        OwnerChanged(BRAZIL, RED),
        OrderFailed(BLUE, expedition, "territory_lost"),
    )


def test_deployed_armies_may_move_and_one_army_stands_guard():
    game = given(peru=held(RED, 2), brazil=held(RED, 1), base_income=5)

    told = game.when(red=[Deploy(PERU, 5), Move(PERU, BRAZIL, 100)])

    told.then(Deployed(RED, PERU, 5), Transferred(RED, PERU, BRAZIL, 6, False))


def test_without_a_guard_an_empty_territory_keeps_its_owner_and_its_bonus():
    game = given(
        peru=held(RED, 3),
        brazil=held(RED, 1),
        bonuses=[(4, [PERU, BRAZIL])],
        one_army_stands_guard=False,
    )

    game.when(red=[Deploy(BRAZIL, 4), Move(PERU, BRAZIL, 3)])

    assert game.at(PERU) == held(RED, 0)
    assert game.player(RED).income == 4


def test_a_planned_attack_becomes_a_transfer_once_the_target_is_taken():
    game = given(peru=held(RED, 4), brazil=held(RED, 4), egypt=neutral(2))

    told = game.when(red=[Move(PERU, EGYPT, 3), Move(BRAZIL, EGYPT, 3)])

    told.then(Transferred(RED, BRAZIL, EGYPT, 3, False))


def test_a_planned_transfer_becomes_an_attack_once_the_target_is_lost():
    game = given(peru=held(RED, 4), brazil=held(BLUE, 1), egypt=held(BLUE, 9))

    game.when(red=[Move(PERU, BRAZIL, 3)], blue=[Move(EGYPT, BRAZIL, 8)])

    assert game.at(BRAZIL) == held(BLUE, 7)


def test_armies_that_arrived_cannot_move_on():
    game = given(peru=held(RED, 6), brazil=held(RED, 3), egypt=held(RED, 1))

    game.when(red=[Move(PERU, BRAZIL, 5), Move(BRAZIL, EGYPT, 7)])

    assert (game.at(BRAZIL), game.at(EGYPT)) == (held(RED, 6), held(RED, 3))


def test_survivors_of_a_failed_attack_are_spent_and_die_first():
    game = given(peru=held(RED, 9), brazil=neutral(4), egypt=held(BLUE, 3), india=held(RED, 1))

    told = game.when(red=[Move(PERU, BRAZIL, 5), Move(PERU, INDIA, 9)], blue=[Move(EGYPT, PERU, 2)])

    told.then(
        Attacked(RED, PERU, BRAZIL, 5, False, 3, 3, False),
        Attacked(BLUE, EGYPT, PERU, 2, False, 2, 1, False),
        Transferred(RED, PERU, INDIA, 3, False),
    )


def test_half_of_21_armies_sends_10_and_a_second_half_sends_5():
    game = given(
        peru=held(RED, 21), brazil=held(RED, 0), egypt=held(RED, 0), allow_percentages=True
    )

    game.when(red=[Move(PERU, BRAZIL, percent=50), Move(PERU, EGYPT, percent=50)])

    assert (game.at(BRAZIL).armies, game.at(EGYPT).armies) == (10, 5)


def test_one_sided_moves_send_nothing_when_the_kind_is_wrong():
    game = given(
        peru=held(RED, 9),
        brazil=held(RED, 1),
        egypt=neutral(1),
        allow_attack_only=True,
        allow_transfer_only=True,
    )
    raid = Move(PERU, BRAZIL, 3, mode="attack_only")
    supply = Move(PERU, EGYPT, 3, mode="transfer_only")

    game.when(red=[raid, supply]).then(
        OrderFailed(RED, raid, "not_an_attack"), OrderFailed(RED, supply, "not_a_transfer")
    )


def test_no_split_sends_everything_with_the_first_move():
    game = given(peru=held(RED, 9, True), brazil=held(RED, 1), egypt=neutral(1), no_split=True)
    second = Move(PERU, EGYPT, 3)

    game.when(red=[Move(PERU, BRAZIL, 1), second]).then(
        Transferred(RED, PERU, BRAZIL, 8, True), OrderFailed(RED, second, "no_armies")
    )


def test_multi_attack_goes_on_from_a_captured_territory_until_a_transfer():
    game = given(
        peru=held(RED, 11),
        brazil=neutral(1),
        egypt=neutral(1),
        india=held(RED, 1),
        siam=neutral(1),
        multi_attack=True,
    )
    path = [(PERU, BRAZIL), (BRAZIL, EGYPT), (EGYPT, INDIA), (INDIA, SIAM)]

    game.when(red=[Move(*border, 99) for border in path])

    assert [game.at(land) for land in (EGYPT, INDIA, SIAM)] == [
        held(RED, 1),
        held(RED, 7),
        neutral(1),
    ]


def test_under_multi_attack_the_survivors_of_a_failed_attack_may_attack_again():
    game = given(peru=held(RED, 7), brazil=neutral(5), egypt=neutral(0), multi_attack=True)

    game.when(red=[Move(PERU, BRAZIL, 6), Move(PERU, EGYPT, 6)])

    assert game.at(EGYPT) == held(RED, 2)


def test_a_move_to_a_teammate_hands_the_armies_over():
    game = given(peru=held(RED, 6), brazil=held(GREEN, 1), teams=2)

    game.when(red=[Move(PERU, BRAZIL, 5)])

    assert game.at(BRAZIL) == held(GREEN, 6)


def test_a_teammate_is_attacked_only_on_purpose_and_for_no_card_piece():
    game = given(peru=held(RED, 6), brazil=held(GREEN, 1), teams=2, cards={"bomb": {}})

    told = game.when(red=[Move(PERU, BRAZIL, 5, attack_teammates=True)])

    assert game.at(BRAZIL) == held(RED, 4)
    assert told.of(HandChanged) == []


def test_the_game_stops_at_the_deciding_capture_with_neutrals_left():
    game = given(peru=held(RED, 9), brazil=held(BLUE, 1), egypt=neutral(1), refuges=False)

    told = game.when(red=[Move(PERU, BRAZIL, 3), Move(PERU, EGYPT, 3)])

    told.then(SeatLeft(BLUE, "eliminated"), GameEnded("last_side_standing", (RED,)))
    assert game.at(EGYPT) == neutral(1)
    assert (game.prompt, game.results()) == (None, {RED: "won", BLUE: "lost"})


def test_an_eliminated_seat_loses_its_orders_but_shares_its_teams_win():
    game = given(
        peru=held(RED, 1),
        brazil=held(BLUE, 4),
        egypt=held(GREEN, 20),
        teams=2,
        refuges=False,
        first_move_order=[BLUE, RED, GREEN],
    )

    told = game.when(blue=[Move(BRAZIL, PERU, 3)], red=[Move(PERU, EGYPT, 1)])
    assert told.of(OrderFailed) == []
    assert game.results() == {RED: "playing", BLUE: "playing", GREEN: "playing"}

    game.when(green=[Move(EGYPT, PERU, 9), Move(EGYPT, BRAZIL, 9)])
    assert game.results() == {RED: "won", BLUE: "lost", GREEN: "won"}
