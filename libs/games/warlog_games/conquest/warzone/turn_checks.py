"""Comparing a turn that Warzone recorded with the events of ours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from warlog_events.record import encode
from warlog_games.conquest import events, orders
from warlog_games.conquest.combat import Force
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.views import View
from warlog_games.conquest.warzone.recording import (
    Board,
    Holding,
    Left,
    Ran,
    RecordedTurn,
    Result,
)
from warlog_games.conquest.warzone.verdict import Verdict

_CHANGES_THE_BOARD = (
    orders.Deploy,
    orders.Move,
    orders.Airlift,
    orders.Bomb,
    orders.Gift,
    orders.Blockade,
    orders.EmergencyBlockade,
)
_FIGURES = (
    "the armies sent by {}",
    "whether {} is an attack",
    "whether {} succeeds",
    "the attackers killed in {}",
    "the defenders killed in {}",
)

_Step = Ran | Left


def asks_for_nothing(ran: Ran) -> bool:
    """Warzone records such a move, and we refuse it. It takes no slot, so it can be left out."""
    move = ran.order
    is_empty = isinstance(move, orders.Move) and not (move.armies or move.percent or move.commander)
    return is_empty and ran.result == Result()


def check_orders_ran(
    number: int, turn: RecordedTurn, reports: Sequence[events.Report], verdict: Verdict
) -> None:
    theirs, ours = list(_recorded_steps(turn)), _our_steps(reports)
    for position, (expected, actual) in enumerate(zip_longest(theirs, ours), start=1):
        if _named(expected) != _named(actual):
            verdict.differ(number, f"order {position} to run", _named(expected), _named(actual))
            break

    results = {_named(step): step.result for step in ours if isinstance(step, Ran)}
    for step in theirs:
        if isinstance(step, Ran) and step.result and (result := results.get(_named(step))):
            for figure, recorded, found in zip(_FIGURES, step.result, result, strict=True):
                verdict.compare(number, figure.format(_named(step)), recorded, found)


def check_no_luck(number: int, turn: RecordedTurn, verdict: Verdict) -> None:
    for ran in turn.ran():
        if any(ran.luck):
            verdict.differ(number, f"the luck in {_named(ran)}", ran.luck, (0.0, 0.0))


def check_board(number: int, recorded: Board, view: View, verdict: Verdict) -> None:
    ours = board_of(view)
    for land, holding in sorted(recorded.items()):
        verdict.compare(number, f"territory {land}", holding, ours.get(land))
    if missing := len(ours.keys() - recorded.keys()):
        verdict.note(f"The board after turn {number} hides or lacks {missing} of the territories.")


def board_of(view: View) -> Board:
    """The land of a seat that has just left is as good as neutral."""
    playing = {player.seat for player in view.players if player.status == "playing"}
    return {
        land.id: Holding(land.owner, Force(land.armies or 0, bool(land.commander)))
        if land.owner is not None and land.owner in playing
        else Holding(NEUTRAL, Force(land.armies or 0))
        for land in view.territories
    }


def _recorded_steps(turn: RecordedTurn) -> Iterator[_Step]:
    fallen = set()
    for entry in turn.entries:
        if isinstance(entry, Left) and entry.status == "eliminated":
            fallen.add(entry.seat)
            yield entry
        elif isinstance(entry, Ran) and isinstance(entry.order, _CHANGES_THE_BOARD):
            # Warzone lists what is left of a fallen seat's orders, though they do nothing.
            is_left_over = entry.seat in fallen and entry.result in (None, Result())
            if not is_left_over and not asks_for_nothing(entry):
                yield entry


def _our_steps(reports: Sequence[events.Report]) -> list[_Step]:
    steps: list[_Step] = []
    for report in reports:
        if isinstance(report, events.CommanderKilled):
            steps[-1] = _with_dead_commander(steps[-1], report)
        elif step := _step(report):
            steps.append(step)
    return steps


def _step(report: events.Report) -> _Step | None:
    match report:
        case events.Deployed(seat, territory, armies):
            return Ran(seat, orders.Deploy(territory, armies))
        case events.Transferred(seat, int(source), target, armies, commander):
            result = Result(Force(armies, commander), succeeded=True)
            return Ran(seat, orders.Move(source, target), result)
        case events.Attacked(seat, int(source), target, armies, commander):
            killed = Force(report.attackers_killed), Force(report.defenders_killed)
            result = Result(Force(armies, commander), True, report.captured, *killed)
            return Ran(seat, orders.Move(source, target), result)
        case events.OrderFailed(seat, orders.Move() as move):
            return Ran(seat, move, Result())
        case events.CardPlayed(seat, play) if isinstance(play, _CHANGES_THE_BOARD):
            return Ran(seat, play)
        case events.SeatLeft(seat, "eliminated"):
            return Left(seat, "eliminated")
    return None


def _with_dead_commander(battle: _Step, death: events.CommanderKilled) -> Ran:
    assert isinstance(battle, Ran)
    assert battle.result
    sent, is_attack, succeeded, attackers, defenders = battle.result
    if death.seat == battle.seat:
        attackers = Force(attackers.armies, commander=True)
    else:
        defenders = Force(defenders.armies, commander=True)
    return replace(battle, result=Result(sent, is_attack, succeeded, attackers, defenders))


def _named(step: _Step | None) -> str:
    if not isinstance(step, Ran):
        return f"the elimination of seat {step.seat}" if step else "none"
    match step.order:
        case orders.Deploy(territory, armies):
            return f"seat {step.seat}'s deploy of {armies} on {territory}"
        case orders.Move(source, target):
            return f"seat {step.seat}'s move from {source} to {target}"
    return f"seat {step.seat}'s card {encode(step.order).decode()}"
