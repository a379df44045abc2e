"""Whole games on the rules alone, without a log: quick enough to play by the hundred."""

import random

from tests.conquest.random_player import random_orders
from warlog_engine import Commitment, Dice, Table, Viewer
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.tactics.bot import choose_orders

WORLD = CONQUEST.built_in_maps()["world"]


def bot(rules, view, options, seed):
    return choose_orders(rules.atlas, rules.settings, view, options, Dice(seed.encode()))


def random_player(rules, view, options, seed):
    return random_orders(rules, view, options, random.Random(seed))


def play(game_map, players, seed, settings=None, preset=None, most_rounds=300):
    """The last state of a game between `players`, one a seat. Every list must be legal."""
    typed = CONQUEST.read_settings(settings or {}, game_map, len(players), preset)
    rules = CONQUEST.rules(game_map, typed)
    step = rules.start(range(1, len(players) + 1), Table(Dice(f"{seed}".encode())))
    while step.prompt and step.state.round <= most_rounds:
        state, commitments = step.state, {}
        for seat in (player.seat for player in state.players if player.status == "playing"):
            view, options = rules.view(state, Viewer(seat)), rules.options(state, seat, commitments)
            orders = players[seat - 1](rules, view, options, f"{seed} {state.round} {seat}")
            faults = rules.check_orders(state, seat, orders, commitments)
            assert not faults, (faults, orders)
            commitments[seat] = Commitment(orders)
        step = rules.resolve(state, commitments, Table(Dice(f"{seed} {state.round}".encode())))
    return step.state


def wins(game_map, player, opponent, games, **terms):
    """How many duels `player` wins. The two change seats after each."""
    won = 0
    for seed in range(games):
        seat = 1 + seed % 2
        players = [player, opponent] if seat == 1 else [opponent, player]
        ending = play(game_map, players, seed, **terms).ending
        won += ending is not None and ending.winners == (seat,)
    return won
