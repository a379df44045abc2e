from collections import Counter

from tests.conquest.kit import LiveGame, draw_map
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.runtime_wastelands import RuntimeWastelands


def wasting(per_round, seed="offline", **settings):
    settings = {"wastelands": 1, "starts_per_seat": 1, "base_income": 0} | settings
    return LiveGame(
        CONQUEST,
        draw_map(range(9)),
        settings,
        seed=seed,
        mods=[(RuntimeWastelands, {"per_round": per_round})],
    )


def sizes(game):
    return Counter(land.armies for land in game.view().territories)


def test_each_round_turns_more_neutrals_into_wastelands_until_none_is_left():
    game = wasting(4)

    game.when()
    assert sizes(game) == {10: 5, 2: 2, 5: 2}

    game.when()
    assert sizes(game) == {10: 7, 5: 2}


def test_without_wastelands_in_the_game_the_new_ones_are_empty():
    game = wasting(2, wastelands=0)

    game.when()

    assert sizes(game) == {0: 2, 2: 5, 5: 2}


def test_no_territory_is_drawn_twice():
    for seed in range(12):
        game = wasting(3, str(seed))

        game.when()

        assert sizes(game)[10] == 1 + 3
