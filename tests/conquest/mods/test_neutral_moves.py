from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    PERU,
    RED,
    SIAM,
    LiveGame,
    draw_map,
    given_live,
    held,
    neutral,
)
from tests.conquest.mods.meddling import armies_on, at_turn_end
from warlog_games.conquest.events import Announced, CustomOrderRan, TerritoryChanged
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.mods.neutral_moves import NeutralMoves
from warlog_games.conquest.orders import CustomOrder

WILDS = {
    "peru": neutral(6),
    "brazil": neutral(0),
    "egypt": neutral(0),
    "india": held(RED, 4),
    "siam": neutral(7),
    "in_a_row": True,
}


def test_neutrals_spread_among_neutral_neighbours_and_keep_their_total():
    game, seen = given_live([NeutralMoves], **WILDS), set()

    for _ in range(8):
        game.when()
        seen.add(tuple(armies_on(game, PERU, BRAZIL, EGYPT)))
        assert armies_on(game, INDIA, SIAM) == [4, 7]

    assert (len(seen) > 3, {sum(stacks) for stacks in seen}) == (True, {6})


def test_armies_that_arrive_can_move_on_in_the_same_round():
    def furthest(seed):
        scenario = {
            "territories": [
                {"id": 1, "armies": 1_000},
                {"id": 5, "armies": 1, "slot": RED},
                {"id": 6, "armies": 1, "slot": BLUE},
            ]
        }
        settings = {"scenario": scenario, "neutral_armies": 0, "base_income": 0}
        game = LiveGame(
            CONQUEST,
            draw_map(range(1, 7), in_a_row=True),
            settings,
            seed=seed,
            mods=[(NeutralMoves, {})],
        )
        game.when()
        return max(land for land in range(1, 5) if game.at(land).armies)

    assert max(map(furthest, "abc")) == 4


def test_neutrals_move_on_a_map_of_more_than_500_territories():
    game = LiveGame(
        CONQUEST, draw_map(range(600), in_a_row=True), {"base_income": 0}, mods=[(NeutralMoves, {})]
    )

    assert len(game.when().of(TerritoryChanged)) > 300


def test_no_order_of_a_player_sets_the_neutrals_off():
    game = given_live([NeutralMoves], **WILDS | {"peru": neutral(600)})
    forged = [
        CustomOrder(),
        CustomOrder(payload="NeutralMoves_ServerAdvanceTurnEnd", mod="neutral-moves"),
    ]

    told = game.when(red=forged)

    assert [type(each) for each in told.of(CustomOrderRan, Announced)] == [
        CustomOrderRan,
        CustomOrderRan,
        Announced,
    ]


def test_neutrals_move_with_what_an_earlier_mod_gave_them():
    game = given_live(
        [at_turn_end(TerritoryChange(PERU, armies=1)), NeutralMoves],
        **WILDS | {"peru": neutral(600)},
    )

    game.when()

    assert sum(armies_on(game, PERU, BRAZIL, EGYPT)) == 1
