import msgspec
import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    NEUTRAL,
    PERU,
    RED,
    SIAM,
    YELLOW,
    cards,
    given,
    held,
    neutral,
)
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.limits import MOST_CUSTOM_ORDERS, MOST_ORDERS
from warlog_games.conquest.orders import (
    Airlift,
    Blockade,
    Bomb,
    BuildCities,
    CustomOrder,
    Deploy,
    Diplomacy,
    Discard,
    EmergencyBlockade,
    Gift,
    Move,
    Order,
    Pick,
    Reconnaissance,
    Sanctions,
    Spy,
    Surveillance,
)
from warlog_games.conquest.settings import CARD_KINDS


def a_table(**settings):
    """Red and green are a team, and yellow has left."""
    game = given(
        india=held(GREEN, 1),
        peru=held(RED, 5, commander=True),
        brazil=held(RED, 5),
        egypt=held(BLUE, 5),
        siam=neutral(2),
        in_a_row=True,
        seats=4,
        teams=[[RED, GREEN]],
        **{"cards": cards(*CARD_KINDS), "hand_limit": 999} | settings,
    )
    game.act(YELLOW, Surrender())
    return game


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (Move(PERU, 999, 1), "unknown_territory"),
        (Move(PERU, EGYPT, 1), "not_connected"),
        (Move(EGYPT, SIAM, 1), "not_your_territory"),
        (Move(PERU, BRAZIL), "nothing_sent"),
        (Move(PERU, BRAZIL, percent=50), "percent_not_allowed"),
        (Move(PERU, BRAZIL, 1, mode="attack_only"), "mode_not_allowed"),
        (Move(PERU, BRAZIL, 1, mode="transfer_only"), "mode_not_allowed"),
        (Move(BRAZIL, EGYPT, commander=True), "commander_elsewhere"),
        (Pick(SIAM), "picks_are_over"),
        (BuildCities(PERU), "no_cities"),
        (CustomOrder(cost=1), "no_commerce"),
        (Discard("reinforcement", armies=99), "card_not_held"),
        (Airlift(INDIA, PERU, 1), "not_your_territory"),
        (Airlift(PERU, EGYPT, 1), "invalid_target"),
        (Airlift(PERU, PERU, 1), "invalid_target"),
        (Airlift(PERU, BRAZIL), "nothing_sent"),
        (Airlift(BRAZIL, PERU, commander=True), "commander_elsewhere"),
        (Airlift(PERU, INDIA, commander=True), "commander_must_stay"),
        (Blockade(EGYPT), "not_your_territory"),
        (Blockade(PERU), "commander_must_stay"),
        (EmergencyBlockade(PERU), "commander_must_stay"),
        (Gift(PERU, BLUE), "commander_must_stay"),
        (Gift(BRAZIL, RED), "invalid_seat"),
        (Gift(BRAZIL, YELLOW), "invalid_seat"),
        (Bomb(INDIA), "invalid_target"),
        (Bomb(SIAM), "invalid_target"),
        (Spy(GREEN), "invalid_seat"),
        (Spy(NEUTRAL), "invalid_seat"),
        (Sanctions(40), "invalid_seat"),
        (Diplomacy((RED, GREEN)), "invalid_seat"),
        (Diplomacy((BLUE, YELLOW)), "invalid_seat"),
        (Reconnaissance(999), "unknown_territory"),
        (Surveillance(7), "unknown_bonus"),
    ],
)
def test_a_bad_order_is_named_with_its_rule(order, rule):
    assert a_table().faults(RED, order) == [(0, rule)]


def test_every_bad_order_of_a_list_is_named_by_its_index():
    attack = Move(BRAZIL, EGYPT, 1)

    faults = a_table(base_income=5, allow_percentages=True).faults(
        RED,
        Deploy(INDIA, 1),
        attack,
        attack,
        Deploy(PERU, 1),
        Move(PERU, BRAZIL, 1, percent=1),
        Blockade(BRAZIL),
        Blockade(BRAZIL),
    )

    assert faults == [
        (0, "not_your_territory"),
        (2, "duplicate_move"),
        (3, "out_of_phase"),
        (4, "armies_and_percent"),
        (6, "duplicate_blockade"),
        (None, "deploy_total"),
    ]


def test_asking_for_more_armies_than_there_are_is_no_fault():
    assert a_table().faults(RED, Move(BRAZIL, EGYPT, 1000)) == []


def test_under_multi_attack_any_border_may_be_ordered():
    assert a_table(multi_attack=True).faults(RED, Move(EGYPT, SIAM, 1)) == []


def test_a_card_that_is_not_in_the_game_is_not_held():
    assert a_table(cards={}).faults(RED, Bomb(EGYPT)) == [(0, "card_not_held")]


def test_a_seat_that_left_gives_no_orders():
    game = a_table()

    assert game.faults(YELLOW) == [(None, "not_playing")]
    assert (game.options(YELLOW).phase, game.options(YELLOW).actions) == ("over", ("mod_message",))


def test_lists_are_bounded():
    game, note = a_table(), CustomOrder()

    assert game.faults(RED, *[note] * (MOST_ORDERS + 1)) == [(None, "too_many_orders")]
    assert game.faults(RED, *[note] * (MOST_CUSTOM_ORDERS + 1)) == [
        (MOST_CUSTOM_ORDERS, "too_many_orders")
    ]


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "deploy", "territory": 1, "armies": 0}',
        '{"type": "deploy", "territory": 1, "armies": 10000000000}',
        '{"type": "deploy", "territory": 100000000000000000000, "armies": 1}',
        '{"type": "move", "source": 1, "target": 2, "percent": 101}',
        '{"type": "spy", "seat": 41}',
        '{"type": "event", "message": "forged"}',
    ],
)
def test_an_order_out_of_bounds_cannot_even_be_read(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(text, type=Order)


def test_the_options_name_every_legal_target_of_each_card():
    options = {option.card: option for option in a_table().options(RED).cards}

    assert options["bomb"].territories == (EGYPT,)
    assert options["spy"].seats == (BLUE,)
    assert options["gift"].seats == (BLUE, GREEN)
    assert PERU not in options["blockade"].territories
    assert [land for land in options["airlift"].destinations if land < 100] == [PERU, BRAZIL, INDIA]
