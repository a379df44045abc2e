"""Every built-in mod in whole games, alone and with others."""

import random

import pytest

from tests.conquest.kit import LiveGame
from tests.conquest.random_games import random_map, random_settings
from tests.conquest.random_player import random_orders
from warlog.example_terms import example_terms
from warlog_engine import Viewer, validated
from warlog_engine.verify import verify
from warlog_games.conquest.actions import VoteToEnd
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.built_in import MODS

SUDDEN_DEATH = "lotto", "better-not-fail-an-attack", "dont-lose-a-territory"
LASTING = [mod for mod in MODS if mod.name not in SUDDEN_DEATH]


def example_game(mods, seed="examples"):
    """The game that `warlog demo` would play. A mod that fails pauses it."""
    terms = example_terms(CONQUEST, mods)
    chosen = [(mod, typed["settings"]) for mod, typed in zip(mods, terms["mods"], strict=True)]
    game_map = CONQUEST.built_in_maps()[terms["map"]]
    return LiveGame(
        CONQUEST,
        game_map,
        terms["settings"],
        seats=terms["seats"],
        seed=str(seed),
        mods=chosen,
        on_mod_failure="pause",
    )


def play_out(game, turns, orders_of=LiveGame.bot_orders):
    while not game.finished and game.turn <= turns:
        assert not game.paused, f"a mod failed in turn {game.turn}"
        for seat in game.awaited:
            game.commit(seat, orders_of(game, seat))
    for seat in game.awaited:
        game.act(seat, VoteToEnd())
    assert verify(game.export(), deep=True).game.finished


@pytest.mark.parametrize("mod", MODS, ids=lambda mod: mod.name)
def test_bots_finish_a_game_with_each_mod_and_its_log_verifies_deeply(mod):
    play_out(example_game([mod]), turns=40)


@pytest.mark.parametrize("seed", range(6))
def test_any_mods_can_be_combined_in_any_order(seed):
    play_out(example_game(random.Random(seed).sample(MODS, 6), seed), turns=8)


@pytest.mark.parametrize(
    "mods", [MODS, LASTING, LASTING[::-1]], ids=["all", "all that let it last", "reversed"]
)
def test_all_mods_can_be_played_at_once(mods):
    play_out(example_game(mods), turns=10)


def fits(mod, game_map, settings):
    shown = validated(mod.settings_model, mod.example.settings, "invalid_mod_settings")
    return not list(mod.check_game(shown, game_map, settings))


@pytest.mark.parametrize("seed", range(12))
def test_no_mod_fails_under_random_settings_and_random_orders(seed):
    rng = random.Random(seed)
    game_map, seats = random_map(rng), rng.randint(2, 4)
    typed = random_settings(rng, seats)
    settings = CONQUEST.read_settings(typed, game_map, seats)
    drawn = rng.sample(MODS, len(MODS) // 2)
    mods = [
        (mod, mod.example.settings)
        for mod in drawn
        if mod.name != "lotto" and fits(mod, game_map, settings)
    ]
    game = LiveGame(
        CONQUEST, game_map, typed, seats=seats, seed=str(seed), mods=mods, on_mod_failure="pause"
    )

    def at_random(game, seat):
        return random_orders(game.rules, game.view(Viewer(seat)), game.options(seat), rng)

    play_out(game, turns=6, orders_of=at_random)
