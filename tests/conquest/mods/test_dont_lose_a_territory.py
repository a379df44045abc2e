from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    PERU,
    RED,
    SIAM,
    LiveGame,
    cards,
    draw_map,
    given_live,
    held,
    neutral,
)
from tests.conquest.mods.meddling import counted, veto
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.dont_lose_a_territory import DontLoseATerritory
from warlog_games.conquest.orders import Blockade, Gift, Move

BOARD = {**FRONT, "siam": held(BLUE, 9), "seats": 3}


def test_a_player_who_loses_any_territory_is_out_and_the_attacker_keeps_the_capture():
    game = given_live([DontLoseATerritory], **BOARD)

    game.when(blue=[Move(SIAM, EGYPT, 3)])
    game.when(red=[Move(PERU, EGYPT, 8)])

    assert game.player(BLUE).status == "eliminated"
    assert [game.at(EGYPT), game.at(BRAZIL), game.at(SIAM)] == [
        held(RED, 7),
        neutral(3),
        neutral(6),
    ]


def test_the_host_may_let_only_the_starts_count():
    game = given_live([(DontLoseATerritory, {"only_starts": True})], **BOARD)

    game.when(blue=[Move(SIAM, EGYPT, 3)])
    game.when(red=[Move(PERU, EGYPT, 8)])
    assert game.player(BLUE).status == "playing"

    game.when(red=[Move(EGYPT, BRAZIL, 6)])
    assert game.player(BLUE).status == "eliminated"


def test_another_players_start_is_not_ones_own():
    game = given_live([(DontLoseATerritory, {"only_starts": True})], **BOARD, cards=cards("gift"))

    game.when(red=[Gift(INDIA, BLUE), Move(PERU, INDIA, 8)])

    assert (game.at(INDIA).owner, game.player(BLUE).status) == (RED, "playing")


def test_gifts_blockades_and_attacks_that_are_held_off_do_not_count():
    game = given_live([DontLoseATerritory], **BOARD, cards=cards("gift", "blockade"))

    game.when(red=[Gift(INDIA, BLUE), Move(PERU, SIAM, 2)], blue=[Blockade(BRAZIL)])

    assert [game.player(seat).status for seat in (RED, BLUE)] == ["playing"] * 2


def test_a_capture_that_a_later_mod_skips_loses_nothing():
    game = given_live([DontLoseATerritory, veto(INVASION)], **BOARD)

    game.when(red=[INVASION])

    assert game.player(BLUE).status == "playing"


def test_the_board_is_read_once_however_much_land_the_loser_has(monkeypatch):
    stacks = [{"id": land, "armies": 1, "slot": BLUE} for land in range(2, 1_000)]
    scenario = {"territories": [{"id": 1, "armies": 9, "slot": RED}, *stacks]}
    world = draw_map(range(1, 1_000), in_a_row=True)
    game = LiveGame(
        CONQUEST, world, {"scenario": scenario, "base_income": 0}, mods=[(DontLoseATerritory, {})]
    )
    reads = counted(monkeypatch, "owner", "territories_of")

    game.when(red=[Move(1, 2, 8)])

    assert (game.at(999), reads) == (neutral(1), {"owner": 1, "territories_of": 1})
