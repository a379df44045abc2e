"""What the bot does with what mods put on the board."""

from tests.conquest.hooks.samples import mod, on, staged
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, PERU, RED, cards, given_live, held, neutral
from warlog_games.conquest.limits import LARGEST_COUNT, LARGEST_STACK
from warlog_games.conquest.modding import CardChange, FogMod, IncomeChange, Unit
from warlog_games.conquest.orders import Deploy, Discard, Move

KNIGHT = Unit("knight", RED, attack=9, health=20)


def moves(game):
    return [order for order in game.bot_orders(RED) if isinstance(order, Move)]


def test_a_unit_joins_the_attack_from_its_territory():
    game = staged(on(PERU, KNIGHT), peru=held(RED, 9), brazil=neutral(2))

    assert moves(game) == [Move(PERU, BRAZIL, 8, units=("knight",))]


def test_a_unit_attacks_alone_what_it_can_take():
    game = staged(on(PERU, KNIGHT), peru=held(RED, 1), brazil=neutral(2), egypt=neutral(30))

    assert moves(game) == [Move(PERU, BRAZIL, units=("knight",))]


def test_a_unit_behind_the_lines_marches_to_the_front():
    board = {"peru": held(RED, 1), "brazil": held(RED, 1), "egypt": held(BLUE, 1)}

    game = staged(on(PERU, KNIGHT), **board, in_a_row=True)

    assert moves(game) == [Move(PERU, BRAZIL, units=("knight",))]


def test_a_unit_that_would_weaken_an_attack_stays_at_home_and_so_does_an_extra_commander():
    units = Unit("tower", RED, attack_factor=0.5), Unit("heir", RED, kind="commander")

    game = staged(on(PERU, *units), peru=held(RED, 9), brazil=neutral(2))

    assert moves(game) == [Move(PERU, BRAZIL, 8)]


def test_it_reckons_with_the_units_that_defend_a_territory():
    giant = Unit("giant", 0, defense=50, health=50)

    game = staged(on(BRAZIL, giant), peru=held(RED, 9), brazil=neutral(0), egypt=neutral(3))

    assert [move.target for move in moves(game)] == [EGYPT]


def test_it_hunts_an_enemys_extra_commander():
    envoy = Unit("envoy", BLUE, kind="commander")

    game = staged(on(BRAZIL, envoy), peru=held(RED, 15), brazil=neutral(0), egypt=neutral(5))

    assert [move.target for move in moves(game)] == [BRAZIL]


def test_it_does_not_attack_a_territory_on_which_its_own_extra_commander_stands():
    envoy = Unit("envoy", RED, kind="commander")

    assert moves(staged(on(BRAZIL, envoy), peru=held(RED, 99), brazil=neutral(0))) == []


def test_it_never_plays_a_mods_card_and_discards_those_first():
    wild = mod(on_created=lambda call: call.add_card("test/wild", pieces=1, initial_pieces=2))
    scene = {"peru": held(RED, 1), "brazil": held(BLUE, 1), "cards": cards("gift")}

    game = given_live([wild], **scene, hand_limit=3)

    assert game.bot_orders(RED) == [Discard("test/wild")]


def test_it_deploys_and_attacks_from_land_that_it_cannot_see():
    night = FogMod("night", "fogged", 9_000, (PERU, BRAZIL))
    game = staged(night, peru=held(RED, 1), brazil=neutral(1), base_income=9)

    assert game.bot_orders(RED) == [Deploy(PERU, 9), Move(PERU, BRAZIL, 9)]


def test_its_orders_stay_within_the_limits_however_much_mods_give_it():
    riches = [IncomeChange(RED, LARGEST_STACK)] * 1_001
    riches.append(CardChange(RED, "reinforcement", add_cards=LARGEST_STACK, armies=LARGEST_STACK))
    game = staged(*riches, peru=held(RED, 1), brazil=held(BLUE, 1), cards=cards("reinforcement"))

    game.when(red=game.bot_orders(RED))

    assert game.at(BRAZIL).owner == RED
    assert game.at(PERU).armies + game.at(BRAZIL).armies == 2 * LARGEST_COUNT
