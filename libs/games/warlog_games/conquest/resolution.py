"""Closing a round: the phases in their order, and what lies between two rounds."""

from warlog_engine import Seat, Table
from warlog_games.conquest import clock
from warlog_games.conquest.card_plays import expire_cards
from warlog_games.conquest.commerce import pay_income
from warlog_games.conquest.departures import settle_surrenders
from warlog_games.conquest.ending import end_if_due
from warlog_games.conquest.events import TurnMissed
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments, reward_captures
from warlog_games.conquest.hooks.pipeline import Pipeline
from warlog_games.conquest.move_order import take_move_order
from warlog_games.conquest.orders import Moment, Order, with_moments
from warlog_games.conquest.ownership import clear_land
from warlog_games.conquest.set_up import resolve_picks
from warlog_games.conquest.snake import run_snake
from warlog_games.conquest.turn import Turn


def resolve(game: Game, commitments: Commitments, table: Table) -> None:
    table.clerk.follow(game.events)
    clear_land(game)
    if end_if_due(game):
        return
    commitments = {seat: each for seat, each in commitments.items() if game.is_playing(seat)}
    _note_absences(game, commitments)
    clock.close_turn(game, commitments, table.elapsed_ms)
    move_order = take_move_order(game, commitments, table.dice)
    table.clerk.concern(*move_order)
    table.clerk.put_down()
    if game.stage == "picks":
        resolve_picks(game, move_order, commitments, table)
    else:
        _run_orders(game, move_order, commitments, table)
    open_next_round(game)


def open_next_round(game: Game) -> None:
    settle_surrenders(game)
    if not end_if_due(game):
        expire_cards(game)
        game.state.round += 1
        pay_income(game)


def _note_absences(game: Game, commitments: Commitments) -> None:
    for player in game.playing():
        if player.seat not in commitments:
            game.tell(TurnMissed(player.seat))
    a_human_played = any(not commitment.by_bot for commitment in commitments.values())
    game.state.turns_without_humans = 0 if a_human_played else game.state.turns_without_humans + 1


def _run_orders(game: Game, move_order: list[Seat], commitments: Commitments, table: Table) -> None:
    for player in game.state.players:
        game.paid_income_changes += player.income_changes
        player.income_changes = []
    turn = Turn(game, table.dice, table.clerk)
    pipeline = Pipeline(turn, table, commitments)
    by_moment = _by_moment(commitments)

    pipeline.start_turn()
    for moment in sorted(by_moment):
        seats = sorted(move_order, key=lambda seat: -turn.priority[seat])
        run_snake(seats, by_moment[moment], pipeline.run)
    table.clerk.put_down()
    if not turn.is_decided:
        capturers = [player.seat for player in game.playing() if player.seat in turn.capturers]
        reward_captures(game, capturers, table.dice)
        table.clerk.concern(*capturers)
        pipeline.end_turn()


def _by_moment(commitments: Commitments) -> dict[Moment, dict[Seat, list[Order]]]:
    by_moment: dict[Moment, dict[Seat, list[Order]]] = {}
    for seat, commitment in commitments.items():
        latest = None
        for moment, order in with_moments(commitment.orders):
            if moment != latest:
                latest, listed = moment, by_moment.setdefault(moment, {}).setdefault(seat, [])
            listed.append(order)
    return by_moment
