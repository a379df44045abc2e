"""Rabbit hunt: who is hunted next."""

from math import sqrt

from warlog_games.arena.events import RabbitChosen
from warlog_games.arena.match import Match
from warlog_games.arena.state import Tank


def rank(wins: int, losses: int) -> float:
    """The share of wins, less for a short record."""
    fights = wins + losses
    return wins / fights * (1.0 - 0.5 / sqrt(fights)) if fights > 0 else 0.5


def choose_rabbit(match: Match) -> None:
    """Unless there is one, who has not just died or left."""
    state = match.state
    old = next((tank for tank in state.tanks if tank.team == "rabbit"), None)
    if old and not old.left and not old.was_rabbit:
        return
    playing = [tank for tank in state.tanks if not tank.left]
    others = [tank for tank in playing if tank is not old]
    candidates = [tank for tank in others if tank.alive] or others or playing
    killer, state.rabbit_killer = match.alive(state.rabbit_killer), None
    if old:
        old.team = "hunter"
    if candidates:
        new = _best(match, candidates, killer)
        new.team, new.was_rabbit = "rabbit", False
        match.record(RabbitChosen(state.tick, new.seat))


def _best(match: Match, candidates: list[Tank], killer: Tank | None) -> Tank:
    if match.settings.rabbit_choice == "random":
        return match.choose("rabbit", candidates)
    if match.settings.rabbit_choice == "killer" and killer:
        return killer
    return max(candidates, key=lambda tank: rank(tank.wins, tank.losses))
