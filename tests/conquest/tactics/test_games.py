import random

import pytest

from tests.conquest.random_games import random_map, random_settings
from tests.conquest.tactics.matches import WORLD, bot, play, random_player, wins
from tests.shared_data import SHARED
from warlog_engine import OfflineGame
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.generator import generate_map

CONNECTED_MAPS = sorted(
    path for path in SHARED.glob("data/warzone/maps/*/*") if path.parent.name != "svg"
)


def test_the_bot_beats_a_random_player_in_95_of_100_games():
    assert wins(WORLD, bot, random_player, games=100) >= 95


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.long(after=15)
def test_its_orders_are_legal_under_random_settings(seed):
    rng = random.Random(seed)
    seats, lists = rng.randint(2, 5), []

    def watched(*arguments):
        lists.append(bot(*arguments))
        return lists[-1]

    players = [watched, *(rng.choice([watched, random_player]) for _ in range(seats - 1))]
    play(random_map(rng), players, seed, random_settings(rng, seats), most_rounds=30)

    assert any(lists)


@pytest.mark.parametrize("seats", range(2, 7))
def test_bots_finish_a_game_on_the_world_within_60_rounds(seats):
    for seed in range(3):
        assert play(WORLD, [bot] * seats, seed, most_rounds=60).ending


@pytest.mark.parametrize("preset", CONQUEST.presets())
def test_bots_finish_a_game_under_every_preset(preset):
    assert play(WORLD, [bot] * 4, 1, preset=preset, most_rounds=100).ending


@pytest.mark.parametrize(
    "settings",
    [{"fog": "complete"}, {"army_cap_percent": 300}, {"no_split": True, "commanders": True}],
    ids=str,
)
def test_bots_finish_a_game_under_settings_that_invite_a_stalemate(settings):
    assert play(WORLD, [bot] * 3, 1, settings, most_rounds=100).ending


@pytest.mark.parametrize("path", CONNECTED_MAPS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_bots_finish_a_game_on_every_real_map(path):
    game_map = CONQUEST.read_map(path.read_bytes()).map

    assert play(game_map, [bot] * 3, 1, most_rounds=200).ending


def test_forty_bots_expand_on_a_large_map():
    state = play(generate_map(1_000, seed=1), [bot] * 40, 1, most_rounds=2)

    assert len(state.owners) - state.owners.count(0) > 40 * 8


def test_the_same_view_and_dice_give_the_same_orders():
    game = OfflineGame(CONQUEST, WORLD, seats=3)

    assert game.bot_orders(1) == game.bot_orders(1) != []
