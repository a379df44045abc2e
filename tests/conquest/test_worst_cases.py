"""The work of a round grows in step with its size, so that no legal input holds a resolver."""

import random
import sys
from collections import Counter
from contextlib import contextmanager

import pytest

from tests.conquest.kit import BLUE, RED, Position, cards, draw_map, given, held
from warlog_games.conquest.events import Attacked, Bombed, OrderFailed
from warlog_games.conquest.limits import MOST_ACTIVE_CARDS
from warlog_games.conquest.maps.model import Map, Territory
from warlog_games.conquest.orders import (
    Bomb,
    Deploy,
    Move,
    Reconnaissance,
    Sanctions,
    Spy,
    Surveillance,
)
from warlog_games.conquest.surroundings import Surroundings

LANDS = list(range(4_000))
LINES_PER_LAND = 1_000
HUB, *SPOKES, LAST = LANDS


@contextmanager
def linear_work():
    """Counts the lines that run, which is the same on any machine. Quadratic work runs far more."""
    lines = 0

    def count(_frame, _event, _argument):
        nonlocal lines
        lines += 1
        assert lines < LINES_PER_LAND * len(LANDS)
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def plenty(kind, **rules):
    return cards(**{kind: {"initial_pieces": 100_000, **rules}})


def board(game_map, owners, hub_armies=1, **settings):
    lands = [
        {"id": land.id, "armies": hub_armies if land.id == HUB else 1, "slot": owners.get(land.id)}
        for land in game_map.territories
    ]
    fixed = {"scenario": {"territories": lands}, "base_income": 0, "hand_limit": 100_000}
    return Position(game_map, fixed | settings, seats=2)


@pytest.fixture(scope="module")
def star():
    spokes = [Territory(land, "", (HUB,)) for land in LANDS[1:]]
    return Map("Star", (Territory(HUB, "", tuple(LANDS[1:])), *spokes))


def test_a_territory_attacks_each_of_its_4000_neighbours(star):
    game = board(star, {HUB: RED, LAST: BLUE}, hub_armies=100_000)

    with linear_work():
        told = game.when(red=[Move(HUB, land, 2) for land in SPOKES])

    assert sum(attack.captured for attack in told.of(Attacked)) == len(SPOKES)


def test_a_territory_with_4000_neighbours_is_bombed_2000_times(star):
    game = board(star, {HUB: BLUE, LAST: RED}, cards=plenty("bomb"))

    with linear_work():
        told = game.when(red=[Bomb(HUB)] * 2_000)

    assert len(told.of(Bombed)) == 2_000


@pytest.mark.parametrize("play", [Reconnaissance(HUB), Surveillance(1)], ids=lambda play: play.card)
def test_like_cards_that_show_the_whole_map_cost_no_more_than_one(star, play):
    whole = draw_map(LANDS, in_a_row=True, bonuses=[(0, LANDS)]).bonuses
    game_map = Map("Star", star.territories, whole)
    game = board(game_map, {1: RED, LAST: BLUE}, cards=plenty(play.card))

    with linear_work():
        game.when(red=[play] * MOST_ACTIVE_CARDS)
        seen = [game.at(LAST, RED) for _ in range(10)]

    assert seen == [held(BLUE, 1)] * 10


def test_1000_sanctions_cut_4000_local_pools_of_different_sizes():
    game_map = draw_map(LANDS, in_a_row=True, bonuses=[(land, [land]) for land in SPOKES])
    owners = dict.fromkeys(SPOKES, RED) | {LAST: BLUE}
    game = board(game_map, owners, local_deployments=True, cards=plenty("sanctions", percent=1))
    game.when(blue=[Sanctions(RED)] * MOST_ACTIVE_CARDS)

    with linear_work():
        pools = game.options(RED).local_armies
        faults = game.faults(RED, *(Deploy(pool.bonus, pool.armies) for pool in pools))

    assert (sum(pool.armies for pool in pools), faults) == (50, [])


def test_a_seat_has_1000_cards_in_force_at_most():
    spies = plenty("spy", duration=9)
    game = given(peru=held(RED, 1), brazil=held(BLUE, 1), cards=spies, hand_limit=100_000)
    game.when(red=[Spy(BLUE)] * MOST_ACTIVE_CARDS)

    told = game.when(red=[Spy(BLUE)], blue=[Spy(RED)])

    told.then(OrderFailed(RED, Spy(BLUE), "too_many_active_cards"))
    assert Counter(card.seat for card in game.view().active_cards) == {RED: 1_000, BLUE: 1}


def test_the_owners_around_a_crowded_place_follow_every_change():
    rng, owners = random.Random(1), [0] * 50
    around = [tuple(rng.sample(range(50), size)) for size in range(50)]
    surroundings = Surroundings(around, owners)

    for _ in range(1_000):
        changed, owner, asked = rng.randrange(50), rng.randrange(40), rng.randrange(50)
        surroundings.note_change(changed, owners[changed], owner)
        owners[changed] = owner

        assert set(surroundings.owners_around(asked)) == {owners[at] for at in around[asked]}
