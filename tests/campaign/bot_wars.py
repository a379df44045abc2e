"""Whole wars between bots, through the engine's fold."""

from warlog_engine import OfflineGame
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.guide.reading import sample_guide


def new_war(seed="war", seats=8, guide=None, settings=None, **terms):
    settings = {"fast": True, "last_round": 20, **(settings or {})}
    return OfflineGame(CAMPAIGN, guide or sample_guide(), settings, seats=seats, seed=seed, **terms)


def play_turn(game):
    turn = game.turn
    game.judge_by_bot()
    for seat in game.awaited if game.turn == turn else ():
        game.commit(seat, game.bot_orders(seat))


def played(game):
    while not game.finished:
        play_turn(game)
    return game


def all_events(game):
    return [event for turn in range(game.turn) for event in game.report(turn).events]
