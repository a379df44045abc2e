import random

import pytest

from warlog_engine import Viewer
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.game import Game
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.orders import Reconnaissance, Spy
from warlog_games.conquest.set_up import empty_state
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.units import Unit


@pytest.mark.parametrize("fog", ["none", "light", "dense", "normal", "heavy", "complete"])
def test_the_fog_over_the_whole_board_is_that_of_each_territory(fog):
    rng, world = random.Random(fog), CONQUEST.built_in_maps()["world"]
    settings = CONQUEST.read_settings({"fog": fog, "teams": [[1, 3], [2, 4]]}, world, 4)
    atlas = Atlas(world, settings)
    state = empty_state(atlas, settings, range(1, 5))
    state.owners[:] = rng.choices(range(5), weights=[20, 1, 1, 1, 1], k=len(atlas.ids))
    state.units[rng.choice(atlas.ids)] = (Unit("beacon", 0, visible_to_all=True),)
    sight = Game(atlas, settings, Sides(settings), state).sight
    sight.reveal(1, Spy(2))
    sight.reveal(2, Reconnaissance(rng.choice(atlas.ids)))

    for seat in range(5):
        one_by_one = [
            (sight.of_owner(land) >> seat & 1) + (sight.of_armies(land) >> seat & 1)
            for land in atlas.ids
        ]
        assert sight.of_board(Viewer(seat or None), is_layout=False) == one_by_one
