"""Seats that surrender or are booted, and the AIs that may take their place."""

from collections.abc import Sequence
from typing import Literal

from warlog_games.conquest.events import AiTookOver
from warlog_games.conquest.game import Game
from warlog_games.conquest.ownership import leave
from warlog_games.conquest.state import Player


def depart(game: Game, players: Sequence[Player], how: Literal["surrendered", "booted"]) -> None:
    settings = game.settings
    if how == "booted":
        for player in players:
            player.bank_ms = 0  # Only a seat that has used up its bank can be booted.
    if not (settings.ai_replaces_booted if how == "booted" else settings.ai_replaces_surrendered):
        leave(game, players, how)
        return
    for player in players:
        player.ai, player.votes_to_end, player.excused_ms = True, False, 0
        player.surrender_accepted_by = player.vacation = None
        game.tell(AiTookOver(player.seat, how))


def settle_surrenders(game: Game) -> None:
    """Each departure may remove the last player who had yet to accept another's surrender."""
    while len(game.sides_left()) > 1 and (player := _accepted_surrender(game)):
        depart(game, [player], "surrendered")
    if game.settings.ais_surrender_to_last_human:
        _surrender_ais(game)


def _accepted_surrender(game: Game) -> Player | None:
    humans = game.humans()
    for player in humans:
        accepted = player.surrender_accepted_by
        if accepted is not None and all(each is player or each.seat in accepted for each in humans):
            return player
    return None


def _surrender_ais(game: Game) -> None:
    side = game.sides.side
    human_sides = {side[player.seat] for player in game.humans()}
    if len(human_sides) == 1:
        opposed = (player for player in game.playing() if side[player.seat] not in human_sides)
        # A bot that the host seated is there to be beaten.
        leave(game, [player for player in opposed if not player.bot], "surrendered")
