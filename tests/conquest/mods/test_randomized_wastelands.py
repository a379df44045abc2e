from tests.conquest.kit import NEUTRAL, LiveGame, draw_map, refusal
from tests.conquest.mods.meddling import armies_on
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.randomized_wastelands import RandomizedWastelands


def wasted(amount=2, **settings):
    settings = {"wastelands": 40, "starts_per_seat": 1} | settings
    game = LiveGame(
        CONQUEST,
        draw_map(range(60), in_a_row=True),
        settings,
        mods=[(RandomizedWastelands, {"amount": amount})],
    )
    return game, game.state.wastelands


def test_each_wasteland_moves_by_up_to_the_amount():
    game, wastelands = wasted()

    assert set(armies_on(game, *wastelands)) == {8, 9, 10, 11, 12}


def test_a_wasteland_has_0_to_100_000_armies():
    game, wastelands = wasted(100_000, wasteland_armies=50_000)

    sizes = armies_on(game, *wastelands)
    assert (min(sizes), max(sizes)) == (0, 100_000)


def test_the_sizes_are_known_before_the_picks_and_do_not_move_again():
    game, wastelands = wasted(manual_picks=True)
    before = armies_on(game, *wastelands)

    game.when()

    assert (armies_on(game, *wastelands), len(set(before))) == (before, 5)


def test_a_plain_neutral_as_large_as_a_wasteland_is_left_alone():
    game, wastelands = wasted(neutral_armies=10, unpicked_armies=10)

    others = [land for land in game.view().territories if land.id not in wastelands]
    assert {land.armies for land in others if land.owner == NEUTRAL} == {10}


def test_a_game_without_wastelands_is_refused():
    assert refusal(wasted, wastelands=0) == "no_wastelands"
