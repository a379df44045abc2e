from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, PERU, RED, cards, given, held, neutral
from warlog_games.conquest.events import Attacked, CommanderKilled, GameEnded, OrderFailed, SeatLeft
from warlog_games.conquest.orders import Airlift, Blockade, Bomb, Gift, Move


def test_a_commander_with_3_armies_survives_10_attackers():
    game = given(peru=held(RED, 11), brazil=held(BLUE, 3, commander=True))

    game.when(red=[Move(PERU, BRAZIL, 10)]).then(
        Attacked(RED, PERU, BRAZIL, 10, False, 7, 3, False)
    )

    assert game.at(BRAZIL) == held(BLUE, 0, commander=True)


def test_a_commander_with_4_armies_holds_against_17():
    game = given(peru=held(RED, 18), brazil=held(BLUE, 4, commander=True))

    game.when(red=[Move(PERU, BRAZIL, 17)]).then(
        Attacked(RED, PERU, BRAZIL, 17, False, 8, 4, False)
    )


def test_18_kill_that_commander_and_its_seats_land_turns_neutral():
    game = given(peru=held(RED, 19), brazil=held(BLUE, 4, True), egypt=held(BLUE, 6), seats=3)

    told = game.when(red=[Move(PERU, BRAZIL, 18)])

    told.then(CommanderKilled(BLUE), SeatLeft(BLUE, "eliminated"))
    assert (game.at(BRAZIL), game.at(EGYPT)) == (held(RED, 10), neutral(6))


def test_damage_to_a_commander_is_not_remembered():
    game = given(peru=held(RED, 11), egypt=held(RED, 11), brazil=held(BLUE, 0, commander=True))

    game.when(red=[Move(PERU, BRAZIL, 10), Move(EGYPT, BRAZIL, 10)])

    assert game.at(BRAZIL) == held(BLUE, 0, commander=True)


def test_a_commander_attacks_alone_as_7_armies_and_is_then_spent():
    game = given(peru=held(RED, 1, commander=True), brazil=held(RED, 1), egypt=neutral(4))
    again = Move(PERU, BRAZIL, commander=True)

    told = game.when(red=[Move(PERU, EGYPT, commander=True), again])

    told.then(OrderFailed(RED, again, "no_armies"))
    assert game.at(EGYPT) == held(RED, 0, commander=True)


def test_a_commander_that_was_beaten_back_cannot_move_again():
    game = given(peru=held(RED, 1, commander=True), brazil=held(RED, 1), egypt=neutral(8))

    game.when(red=[Move(PERU, EGYPT, commander=True), Move(PERU, BRAZIL, commander=True)])

    assert (game.at(PERU), game.at(EGYPT)) == (held(RED, 1, commander=True), neutral(4))


def test_a_commander_that_dies_attacking_loses_the_game():
    game = given(peru=held(RED, 1, commander=True), brazil=neutral(10))

    told = game.when(red=[Move(PERU, BRAZIL, commander=True)])

    told.then(CommanderKilled(RED), GameEnded("last_side_standing", (BLUE,)))


def test_the_defending_commander_comes_back_when_both_sides_are_wiped_out():
    game = given(
        peru=held(RED, 7, True),
        brazil=held(BLUE, 1, True),
        defense_kill_percent=100,
        offense_kill_percent=100,
    )

    game.when(red=[Move(PERU, BRAZIL, 1, commander=True)]).then(CommanderKilled(RED))

    assert game.at(BRAZIL) == held(BLUE, 0, commander=True)


def test_under_multi_attack_a_commander_attacks_again():
    game = given(peru=held(RED, 1, True), brazil=neutral(2), egypt=neutral(2), multi_attack=True)

    game.when(red=[Move(PERU, BRAZIL, commander=True), Move(BRAZIL, EGYPT, commander=True)])

    assert game.at(EGYPT) == held(RED, 0, commander=True)


def test_a_commander_stays_behind_when_its_armies_go_to_a_teammate():
    game = given(peru=held(RED, 4, commander=True), brazil=held(GREEN, 1), teams=2)

    game.when(red=[Move(PERU, BRAZIL, 3, commander=True)])

    assert (game.at(PERU), game.at(BRAZIL)) == (held(RED, 1, commander=True), held(GREEN, 4))


def test_a_commander_can_be_airlifted_out_of_a_gift():
    game = given(peru=held(RED, 4, True), brazil=held(RED, 1), cards=cards("airlift", "gift"))

    game.when(red=[Airlift(PERU, BRAZIL, commander=True), Gift(PERU, BLUE)])

    assert (game.at(PERU), game.at(BRAZIL)) == (held(BLUE, 4), held(RED, 1, commander=True))


def test_a_blockade_fails_where_the_commander_has_since_arrived():
    game = given(peru=held(RED, 4, True), brazil=held(RED, 1), cards=cards("blockade"))

    told = game.when(red=[Move(PERU, BRAZIL, commander=True), Blockade(BRAZIL)])

    told.then(OrderFailed(RED, Blockade(BRAZIL), "commander_present"))


def test_a_bomb_does_not_hurt_a_commander():
    game = given(peru=held(RED, 1), brazil=held(BLUE, 1, commander=True), cards=cards("bomb"))

    game.when(red=[Bomb(BRAZIL)])

    assert game.at(BRAZIL) == held(BLUE, 0, commander=True)
