"""Ratings come out the same from a checkpoint as from all the results."""

import random
import secrets

import pytest

from warlog_engine.results import GameResult, Side
from warlog_orders import ladders, rating_checkpoints, ratings
from warlog_orders.ladders import Ladder, TooLateError
from warlog_orders.ratings import Ratings
from warlog_streams.buckets import Bucket, token_of
from warlog_streams.game_lists import GameLists
from warlog_streams.layout import GAME_LISTS


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(ladders, "RECENT_RESULTS", 5)
    monkeypatch.setattr(ratings, "RECENT_RESULTS", 5)
    monkeypatch.setattr(rating_checkpoints, "PART_BYTES", 200)


def results(count, seed=1):
    chance = random.Random(seed)
    pairs = (chance.sample("abcdef", 2) for _ in range(count))
    return [
        GameResult(f"game-{place}", place, (Side((won,), 0, "won"), Side((lost,), 3, "lost")))
        for place, (won, lost) in enumerate(pairs, start=1)
    ]


def ranking_of(game_type, played):
    ladder = Ladder(game_type)
    ladder.add(played)
    return ladder.ranking


@pytest.mark.parametrize("seed", range(5))
def test_results_that_come_a_little_late_or_twice_change_nothing(seed):
    played, chance, ladder = results(40, seed), random.Random(seed), Ladder("any")

    for result in sorted(played, key=lambda each: each.place + chance.uniform(0, 3)):
        ladder.add([result])
        ladder.add([result])

    assert ladder.ranking == ranking_of("any", played)
    assert len(ladder.tally.recent) == 5


def test_a_result_from_before_the_recent_ones_is_not_folded_in_the_wrong_place():
    first, *rest = results(40)
    ladder = Ladder("any")
    ladder.add(rest)

    with pytest.raises(TooLateError):
        ladder.add([first])


@pytest.fixture
async def league(site, monkeypatch):
    """A game type of its own, whose results are stored by hand."""
    name = secrets.token_hex(4)
    async with site.store() as store:

        async def record(played):
            for result in played:
                await GameLists(store.connection).save_result(name, result)

        monkeypatch.setattr(store.catalog, "newest_game_types", lambda: [name])
        yield name, store, record


async def test_a_new_gateway_reads_only_the_results_after_the_checkpoint(league):
    name, store, record = league
    played = results(30)
    await record(played[:25])
    await Ratings(store).keep_up()
    await Bucket(store.connection, GAME_LISTS, int).erase(f"v1.result.{token_of(name)}.*")
    await record(played[25:])

    assert (await Ratings(store).ladder(name)).ranking == ranking_of(name, played)


@pytest.mark.parametrize("trouble", ["torn checkpoint", "very late result", "old result again"])
async def test_all_results_are_read_when_the_checkpoint_will_not_do(league, trouble):
    name, store, record = league
    played = results(30)
    await record(played[1:] if trouble == "very late result" else played)
    await Ratings(store).keep_up()

    if trouble == "torn checkpoint":
        await Bucket(store.connection, GAME_LISTS, int).erase(f"v1.ratings.{token_of(name)}.1")
    else:
        await record(played[:1])

    assert (await Ratings(store).ladder(name)).ranking == ranking_of(name, played)
