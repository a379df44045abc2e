"""What the bot does in positions where a player would know what to do."""

import pytest

from tests.conquest.kit import (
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
from tests.conquest.tactics.matches import WORLD
from warlog_engine import Dice, OfflineGame
from warlog_games.conquest import orders
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.orders import Deploy, Move


def row(**scene):
    return given(in_a_row=True, **scene)


def choice(game, *kinds, seat=RED):
    chosen = game.rules.bot(game.view(seat), game.options(seat), Dice(b"choices"))
    assert game.faults(seat, *chosen) == []
    return [order for order in chosen if isinstance(order, kinds or object)]


def routes(game):
    return [(move.source, move.target) for move in choice(game, Move)]


def test_it_completes_a_bonus_before_it_takes_other_land():
    game = row(
        peru=neutral(2), brazil=held(RED, 4), egypt=neutral(2), bonuses=[(3, [BRAZIL, EGYPT])]
    )

    assert routes(game) == [(BRAZIL, EGYPT)]


def test_it_avoids_completing_a_bonus_that_costs_income():
    game = row(
        peru=neutral(2), brazil=held(RED, 4), egypt=neutral(2), bonuses=[(-3, [BRAZIL, EGYPT])]
    )

    assert routes(game) == [(BRAZIL, PERU)]


def test_it_breaks_an_enemys_bonus():
    game = row(
        peru=held(BLUE, 2),
        brazil=held(RED, 5),
        egypt=held(BLUE, 2),
        india=held(BLUE, 1),
        bonuses=[(1, [EGYPT, INDIA])],
    )

    assert routes(game) == [(BRAZIL, EGYPT)]


def test_it_defends_the_border_of_its_bonus():
    game = row(
        peru=neutral(2),
        brazil=held(RED, 1),
        egypt=held(RED, 1),
        india=held(BLUE, 10),
        bonuses=[(5, [BRAZIL, EGYPT])],
        base_income=3,
    )

    game.when(red=choice(game), blue=[Deploy(INDIA, 3), Move(INDIA, EGYPT, 12)])

    assert game.at(EGYPT).owner == RED


def test_it_does_not_throw_armies_at_a_larger_stack():
    assert routes(row(peru=held(RED, 8), brazil=held(BLUE, 12))) == []


def test_reserves_march_to_the_enemy_and_not_to_a_wall():
    game = row(
        peru=neutral(50),
        brazil=held(RED, 9),
        egypt=held(RED, 1),
        india=held(RED, 1),
        siam=held(BLUE, 30),
    )

    assert choice(game, Move) == [Move(BRAZIL, EGYPT, 8)]


def test_it_searches_the_fog_for_an_enemy_that_it_cannot_see():
    game = row(
        peru=neutral(2),
        brazil=held(RED, 4),
        egypt=neutral(2),
        india=neutral(2),
        siam=held(BLUE, 1),
        refuges=False,
    )

    assert routes(game) == [(BRAZIL, EGYPT)]


def test_its_commander_retreats_before_anything_else_moves():
    game = row(peru=held(RED, 1), brazil=held(RED, 2, commander=True), egypt=held(BLUE, 40))

    assert choice(game, Move)[0] == Move(BRAZIL, PERU, commander=True)


def test_it_kills_a_commander_when_it_can():
    game = row(peru=held(BLUE, 1), brazil=held(RED, 15), egypt=held(BLUE, 1, commander=True))

    game.when(red=choice(game))

    assert game.results()[RED] == "won"


def test_under_multi_attack_the_victors_go_on():
    game = row(
        peru=held(RED, 12), brazil=neutral(2), egypt=neutral(2), india=neutral(2), multi_attack=True
    )

    game.when(red=choice(game))

    assert game.at(INDIA).owner == RED


def test_it_builds_a_city_far_from_the_front_and_buys_armies_with_the_rest():
    game = row(
        peru=held(RED, 1),
        brazil=held(RED, 1),
        egypt=held(BLUE, 30),
        commerce={},
        base_income=20,
        refuges=False,
    )

    assert choice(game, orders.BuildCities, Deploy) == [
        orders.BuildCities(PERU),
        Deploy(BRAZIL, 12),
    ]


def test_it_leaves_a_teammate_alone_and_sends_it_what_it_cannot_use():
    game = row(peru=held(RED, 9), brazil=held(GREEN, 1), egypt=held(BLUE, 3), teams=[[RED, GREEN]])

    game.when(red=choice(game))

    assert game.at(BRAZIL) == held(GREEN, 9)


def test_it_wastes_no_attack_on_a_seat_that_it_is_at_peace_with():
    game = row(peru=held(RED, 20), brazil=held(BLUE, 1), cards=cards("diplomacy"))
    assert routes(game) == [(PERU, BRAZIL)]

    game.when(blue=[orders.Diplomacy((RED, BLUE))])

    assert routes(game) == []


@pytest.mark.parametrize(
    "play",
    [
        orders.Reinforcement(5),
        orders.Bomb(SIAM),
        orders.Airlift(PERU, INDIA, 19),
        orders.Sanctions(BLUE),
        orders.Spy(BLUE),
        orders.Reconnaissance(SIAM),
        orders.Surveillance(1),
        orders.EmergencyBlockade(INDIA),
        orders.Blockade(INDIA),
    ],
    ids=lambda play: play.card,
)
def test_it_plays_a_card_where_it_helps(play):
    game = row(
        peru=held(RED, 20),
        brazil=held(RED, 1),
        egypt=held(RED, 1),
        india=held(RED, 10),
        siam=held(BLUE, 14),
        japan=held(BLUE, 1),
        bonuses=[(2, [SIAM, JAPAN])],
        cards=cards(play.card),
    )

    assert choice(game, type(play))[0] == play


def test_no_reserves_march_into_its_own_blockade():
    game = row(
        peru=held(RED, 1),
        brazil=held(RED, 5),
        egypt=held(RED, 10),
        india=held(BLUE, 20),
        cards=cards("emergency_blockade"),
    )

    assert choice(game) == [orders.EmergencyBlockade(EGYPT)]


def test_it_takes_priority_for_a_raid():
    game = row(peru=held(RED, 20), brazil=held(BLUE, 3), cards=cards("order_priority"))

    assert choice(game, orders.OrderPriority) == [orders.OrderPriority()]


def test_it_delays_an_assault():
    game = row(peru=held(RED, 30), brazil=held(BLUE, 20), cards=cards("order_delay"))

    assert choice(game) == [orders.OrderDelay(), Move(PERU, BRAZIL, 29)]


def test_between_two_enemies_it_makes_peace_with_the_stronger():
    game = row(
        peru=held(GREEN, 30), brazil=held(RED, 5), egypt=held(BLUE, 4), cards=cards("diplomacy")
    )

    assert choice(game, orders.Diplomacy) == [orders.Diplomacy((RED, GREEN))]


def test_it_gives_a_teammate_the_territory_that_completes_its_bonus():
    game = row(
        peru=held(RED, 1),
        brazil=held(RED, 1),
        egypt=held(RED, 1),
        india=held(GREEN, 1),
        siam=held(GREEN, 1),
        bonuses=[(3, [EGYPT, INDIA, SIAM])],
        teams=[[RED, GREEN]],
        cards=cards("gift"),
    )

    assert choice(game, orders.Gift) == [orders.Gift(EGYPT, GREEN)]


def test_over_the_hand_limit_it_discards_what_it_will_miss_least():
    game = row(peru=held(RED, 1), brazil=neutral(9), cards=cards("gift", "bomb"), hand_limit=2)

    assert choice(game) == [orders.Discard("gift")] * 2


def test_its_first_pick_lies_in_the_bonus_that_pays_best_for_its_size():
    prize = min(WORLD.bonuses, key=lambda bonus: bonus.value)
    settings = {"manual_picks": True, "bonus_values": [{"bonus": prize.id, "value": 20}]}

    first = OfflineGame(CONQUEST, WORLD, settings).bot_orders(RED)[0]

    assert first.territory in prize.territories
