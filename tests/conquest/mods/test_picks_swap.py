from tests.conquest.hooks.samples import mod
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    NEUTRAL,
    PERU,
    RED,
    LiveGame,
    draw_map,
    held,
    refusal,
)
from tests.conquest.mods.meddling import announced, tanks, units_on
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.picks_swap import PicksSwap
from warlog_games.conquest.orders import Pick


def picked(*others, seats=2, **settings):
    settings = {"manual_picks": True, "starts_per_seat": 2, "base_income": 0} | settings
    mods = [(each, {}) for each in (*others, PicksSwap)]
    game = LiveGame(CONQUEST, draw_map(range(1, 9)), settings, seats=seats, mods=mods)
    game.when(red=[Pick(PERU), Pick(BRAZIL)], blue=[Pick(EGYPT), Pick(INDIA)])
    return game


def test_each_player_starts_on_the_others_picks():
    game = picked()

    assert [game.at(land).owner for land in range(1, 6)] == [BLUE, BLUE, RED, RED, NEUTRAL]
    assert announced(game.when()) == []


def test_special_units_change_sides_with_their_territories():
    game = picked(tanks(brazil=RED), commanders=True)

    assert [game.at(PERU), game.at(EGYPT)] == [
        held(BLUE, 5, commander=True),
        held(RED, 5, commander=True),
    ]
    assert units_on(game, BRAZIL) == [("brazil", BLUE)]


def test_a_game_in_which_nothing_could_be_swapped_is_refused():
    assert refusal(picked, seats=3) == "two_seats_only"
    assert refusal(picked, manual_picks=False) == "no_picks"


def test_the_players_are_told_when_another_mod_takes_the_picks_away():
    no_picks = mod(on_created=lambda call: call.change_settings(manual_picks=False))
    settings = {"manual_picks": True, "base_income": 0}
    game = LiveGame(
        CONQUEST, draw_map(range(1, 9)), settings, mods=[(PicksSwap, {}), (no_picks, {})]
    )

    assert announced(game.when())[0].startswith("Nothing was swapped")
