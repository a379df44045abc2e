from collections import Counter

import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    PERU,
    RED,
    SIAM,
    Position,
    cards,
    draw_map,
    given,
    held,
    neutral,
)
from warlog_engine import Commitment
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.events import (
    Airlifted,
    Attacked,
    Blockaded,
    Bombed,
    CardDiscarded,
    CardExpired,
    GameEnded,
    Gifted,
    HandChanged,
    OrderFailed,
    OwnerChanged,
)
from warlog_games.conquest.orders import (
    Airlift,
    Blockade,
    Bomb,
    Deploy,
    Diplomacy,
    Discard,
    EmergencyBlockade,
    Gift,
    Move,
    Reinforcement,
    Sanctions,
)

FRONT = {"peru": held(RED, 5), "brazil": held(RED, 1), "egypt": held(BLUE, 7), "india": neutral(0)}
A_CAPTURE = [Move(PERU, INDIA, 1)]


def test_a_capture_earns_the_turns_pieces_once_even_if_it_is_lost_again():
    game = given(**FRONT, siam=neutral(0), cards={"bomb": {}}, pieces_per_turn=2)

    told = game.when(red=[*A_CAPTURE, Move(PERU, SIAM, 1)], blue=[Move(EGYPT, INDIA, 6)])

    told.then(HandChanged(RED, "bomb", pieces=2, cards=0), HandChanged(BLUE, "bomb", 2, 0))


def test_a_turn_without_a_capture_earns_nothing():
    game = given(**FRONT, cards={"bomb": {}})

    assert game.when(red=[Move(PERU, EGYPT, 1)]).of(HandChanged) == []


def test_the_minimums_come_first_and_the_rest_is_drawn():
    sure = {"minimum_per_turn": 1, "weight": 0}
    game = given(
        **FRONT, cards={"reinforcement": sure, "airlift": sure, "bomb": {}}, pieces_per_turn=3
    )

    game.when(red=A_CAPTURE)

    assert game.player(RED).hand.pieces == {"airlift": 1, "bomb": 1, "reinforcement": 1}


def test_pieces_are_drawn_by_weight():
    whole = {"pieces": 1000}
    game = given(**FRONT, cards={"spy": whole | {"weight": 3}, "bomb": whole}, pieces_per_turn=800)

    game.when(red=A_CAPTURE)

    pieces = Counter(game.player(RED).hand.pieces)
    assert pieces.total() == 800
    assert 550 < pieces["spy"] < 650


def test_nothing_is_drawn_when_every_weight_is_0():
    game = given(**FRONT, cards={"bomb": {"weight": 0, "minimum_per_turn": 1}}, pieces_per_turn=5)

    game.when(red=A_CAPTURE).then(HandChanged(RED, "bomb", 1, 0))


def test_5_initial_pieces_of_2_make_2_cards_and_a_piece():
    game = given(**FRONT, cards={"bomb": {"pieces": 2, "initial_pieces": 5}})

    assert (game.hand(RED), game.player(RED).hand.pieces) == ({("bomb", 0): 2}, {"bomb": 1})


def test_a_hand_over_the_limit_must_be_played_or_discarded():
    game = given(**FRONT, cards=cards("bomb"), hand_limit=1)
    assert game.faults(RED) == [(None, "hand_limit")]
    assert game.options(RED).cards_to_use == 1
    assert game.faults(RED, Bomb(EGYPT)) == []

    game.when(red=[Discard("bomb")]).then(CardDiscarded(RED, "bomb"))

    assert game.hand(RED) == {("bomb", 0): 1}


def test_the_hand_limit_never_asks_for_more_than_a_list_can_hold():
    game = given(**FRONT, cards=cards(bomb={"initial_pieces": 100_000}), hand_limit=1)

    assert game.faults(RED, *[Discard("bomb")] * 1_000) == []


def test_a_team_shares_one_hand_and_the_first_to_commit_a_card_has_it():
    game = given(**FRONT, siam=held(GREEN, 1), teams=2, cards=cards("bomb"))
    greens = {GREEN: [Bomb(EGYPT)] * 3}

    assert game.hand(RED) == game.hand(GREEN) == {("bomb", 0): 4}
    assert game.faults(RED, Bomb(EGYPT), Bomb(EGYPT), others=greens) == [(1, "card_not_held")]
    assert [option.count for option in game.options(RED, others=greens).cards] == [1]


def test_the_last_teammate_to_commit_answers_for_the_hand_limit():
    game = given(**FRONT, seats=3, teams=2, cards=cards("bomb"), hand_limit=3)

    assert game.faults(RED) == []
    assert game.faults(RED, others={GREEN: []}) == [(None, "hand_limit")]


def test_an_ai_leaves_the_hand_to_its_human_teammate():
    game = given(
        **FRONT, seats=3, teams=2, cards=cards("bomb"), hand_limit=3, ai_replaces_surrendered=True
    )

    game.act(GREEN, Surrender())

    assert (game.options(GREEN).cards, game.faults(GREEN, others={RED: []})) == ((), [])
    assert game.faults(RED) == [(None, "hand_limit")]


def test_cards_vanish_when_their_side_is_out():
    game = given(**FRONT, seats=3, cards=cards("bomb"))

    game.act(RED, Surrender())

    assert game.hand(RED) == {}


def test_a_reinforcement_card_adds_its_armies_to_the_income():
    game = given(**FRONT, base_income=2, cards=cards(reinforcement={"armies": 7}))

    game.when(red=[Reinforcement(7), Deploy(PERU, 9)])

    assert (game.at(PERU).armies, game.hand(RED)) == (14, {("reinforcement", 7): 1})


def test_a_tenth_of_45_territories_makes_a_card_of_4():
    card = {"reinforcement": {"mode": "by_territories", "pieces": 1, "initial_pieces": 1}}

    game = Position(draw_map(list(range(60))), {"starts_per_seat": 15, "cards": card}, seats=3)

    assert game.hand(RED) == {("reinforcement", 4): 1}


def test_a_card_that_grows_with_the_rounds_keeps_the_worth_it_was_made_with():
    growing = {"mode": "by_round", "per_mille": 1500, "initial_pieces": 1}
    game = given(**FRONT, cards=cards(reinforcement=growing))

    game.when()
    game.when(red=A_CAPTURE)

    assert game.hand(RED) == {("reinforcement", 1): 1, ("reinforcement", 3): 1}


def test_an_emergency_blockade_of_5_armies_leaves_13_before_the_attacks():
    game = given(**FRONT, cards=cards("emergency_blockade"))

    game.when(red=[EmergencyBlockade(PERU)], blue=[Move(EGYPT, PERU, 5)]).then(
        Blockaded(RED, PERU, 13), Attacked(BLUE, EGYPT, PERU, 5, False, 5, 3, False)
    )

    assert game.at(PERU) == neutral(10)


def test_a_blockade_multiplies_what_is_left_after_the_attacks():
    game = given(**FRONT, cards=cards("blockade"))

    game.when(red=[Blockade(PERU)], blue=[Move(EGYPT, PERU, 5)])

    assert game.at(PERU) == neutral(7)


def test_a_blockade_is_wasted_if_the_territory_fell_first():
    game = given(**FRONT, cards=cards("blockade"))

    told = game.when(red=[Blockade(BRAZIL)], blue=[Move(EGYPT, BRAZIL, 6)])

    told.then(OrderFailed(RED, Blockade(BRAZIL), "territory_lost"))
    assert game.hand(RED) == {("blockade", 0): 1}


def test_a_blockade_stops_at_a_million_armies():
    game = given(
        peru=held(RED, 100_000), india=neutral(0), cards=cards(blockade={"multiply_percent": 9000})
    )

    game.when(red=[Blockade(PERU)])

    assert game.at(PERU) == neutral(1_000_000)


def test_an_airlift_crosses_the_map_leaves_the_guard_and_lands_spent():
    game = given(
        peru=held(RED, 5),
        brazil=neutral(1),
        egypt=held(RED, 1),
        in_a_row=True,
        cards=cards("airlift"),
    )
    onward = Move(EGYPT, BRAZIL, 4)

    game.when(red=[Airlift(PERU, EGYPT, 9), onward]).then(
        Airlifted(RED, PERU, EGYPT, 4, False), OrderFailed(RED, onward, "no_armies")
    )


def test_an_airlift_may_supply_a_teammate():
    game = given(**FRONT, siam=held(GREEN, 1), teams=2, cards=cards("airlift"))

    game.when(red=[Airlift(PERU, SIAM, 3)])

    assert game.at(SIAM) == held(GREEN, 4)


@pytest.mark.parametrize(("end", "reason"), [(PERU, "territory_lost"), (BRAZIL, "invalid_target")])
def test_an_airlift_fails_after_an_emergency_blockade_of_either_end(end, reason):
    game = given(**FRONT, cards=cards("airlift", "emergency_blockade"))
    airlift = Airlift(PERU, BRAZIL, 3)

    told = game.when(red=[EmergencyBlockade(end), airlift])

    told.then(OrderFailed(RED, airlift, reason))
    assert game.hand(RED)["airlift", 0] == 1


def test_a_gift_goes_with_its_armies_even_to_an_opponent():
    game = given(**FRONT, cards=cards("gift"))

    game.when(red=[Gift(PERU, BLUE)]).then(Gifted(RED, PERU, BLUE), OwnerChanged(PERU, BLUE))

    assert game.at(PERU) == held(BLUE, 5)


def test_under_multi_attack_gifted_armies_can_attack_at_once():
    game = given(**FRONT, cards=cards("gift"), multi_attack=True)

    game.when(red=[Gift(PERU, BLUE)], blue=[Move(PERU, INDIA, 4)])

    assert game.at(INDIA) == held(BLUE, 4)


def test_giving_away_the_last_territory_loses_the_game():
    game = given(peru=held(RED, 1), egypt=held(BLUE, 1), refuges=False, cards=cards("gift"))

    game.when(red=[Gift(PERU, BLUE)]).then(GameEnded("last_side_standing", (BLUE,)))


def test_a_card_on_a_seat_that_has_since_left_is_wasted():
    game = given(**FRONT, seats=3, cards=cards("gift", "sanctions"))
    plays = [Gift(PERU, GREEN), Sanctions(GREEN)]
    game.act(GREEN, Surrender())

    told = game.resolve({RED: Commitment(plays)})

    told.then(*(OrderFailed(RED, play, "invalid_target") for play in plays))


def test_diplomacy_stops_attacks_both_ways_from_the_next_round_but_no_bombs():
    game = given(peru=held(RED, 50), egypt=held(BLUE, 50), cards=cards("diplomacy", "bomb"))
    east, west, pact = Move(PERU, EGYPT, 1), Move(EGYPT, PERU, 1), Diplomacy((RED, BLUE))

    assert len(game.when(red=[east, pact]).of(Attacked)) == 1
    game.when(red=[Bomb(EGYPT), east], blue=[west]).then(
        Bombed(RED, EGYPT, 25),
        OrderFailed(BLUE, west, "diplomacy"),
        OrderFailed(RED, east, "diplomacy"),
        CardExpired(RED, pact),
    )
    assert len(game.when(red=[east]).of(Attacked)) == 1


@pytest.mark.parametrize(("played", "income"), [(1, 4), (2, 2)])
def test_sanctions_halve_7_to_4_and_then_to_2_for_their_duration(played, income):
    game = given(**FRONT, base_income=7, cards=cards(sanctions={"duration": 2}))

    game.when(red=[Deploy(PERU, 7), *[Sanctions(BLUE)] * played])

    incomes = []
    for _ in range(3):
        incomes.append(game.player(BLUE).income)
        game.when()
    assert incomes == [income, income, 7]


def test_negative_sanctions_raise_an_income_to_10000_at_most():
    game = given(**FRONT, base_income=9000, cards=cards(sanctions={"percent": -100}))

    game.when(red=[Deploy(PERU, 9000), Sanctions(RED)])

    assert game.player(RED).income == 10_000


def test_a_bomb_leaves_3_of_7_armies_after_the_deploys():
    game = given(peru=held(RED, 1), egypt=held(BLUE, 5), base_income=2, cards=cards("bomb"))

    game.when(red=[Deploy(PERU, 2), Bomb(EGYPT)], blue=[Deploy(EGYPT, 2)])

    assert game.at(EGYPT) == held(BLUE, 3)


def test_a_bomb_fails_once_the_bomber_no_longer_borders_its_target():
    game = given(**FRONT, cards=cards("bomb"), in_a_row=True)

    told = game.resolve({RED: Commitment([Bomb(INDIA)])})

    told.then(OrderFailed(RED, Bomb(INDIA), "invalid_target"))
