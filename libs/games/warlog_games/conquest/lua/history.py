"""A past turn's events as the list of orders that Warzone would show for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from warlog_games.conquest import events, orders
from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.hooks.effects import EventOrder
from warlog_games.conquest.lua.board import Board
from warlog_games.conquest.lua.enums import PLAYER_STATES
from warlog_games.conquest.lua.order_objects import OrderObjects, result_object
from warlog_games.conquest.lua.world import LEFT_AS
from warlog_games.conquest.state import NEUTRAL
from warlog_lua.values import Object


def turn_object(number: int, reports: Sequence[events.Report], board: Board) -> Object:
    """`board` is the one on which the turn opened."""
    seats = next((each.seats for each in reports if isinstance(each, events.MoveOrderSet)), ())
    listed = [order for report in reports if (order := _order_in(report, board))]
    fields = {
        "TurnNumber": number,
        "MoveOrder": list(map(board.names.player_id, seats)),
        "Orders": listed,
    }
    return Object("GameTurn", fields)


def _order_in(report: events.Report, board: Board) -> Object | None:
    made = OrderObjects(board.game, board.names)
    match report:
        case events.Attacked() | events.Transferred():
            return _move(report, made, board)
        case events.Deployed():
            return made.of(report.seat, orders.Deploy(report.territory, report.armies))
        case events.CitiesBuilt():
            return made.of(report.seat, orders.BuildCities(report.territory, report.cities))
        case events.CardPlayed():
            return made.of(report.seat, report.play)
        case events.CardDiscarded():
            return made.of(report.seat, orders.Discard(report.card))
        case events.CustomOrderRan():
            return made.of(report.seat, report.order)
        case events.Announced():
            event = EventOrder(report.message, hints=report.hints)
            return made.of(report.seat, event, ModID=board.names.mod_id(report.mod))
        case events.CardExpired():
            return made.of_expiry(report.seat, report.play)
        case events.SeatLeft():
            state = {"NewState": PLAYER_STATES[LEFT_AS[report.status]]}
            return Object(
                "GameOrderStateTransition",
                {"PlayerID": board.names.player_id(report.seat), **state},
            )
    return None


def _move(
    report: events.Attacked | events.Transferred, made: OrderObjects, board: Board
) -> Object | None:
    if report.source is None:
        return None
    outcome = Outcome(Force(report.armies, report.commander, report.units))
    if isinstance(report, events.Attacked):
        killed = Force(report.defenders_killed, units=report.defending_units_killed)
        outcome = replace(
            outcome,
            is_attack=True,
            # Only whether any were left is known.
            defenders=killed if report.captured else Force(killed.armies + 1),
            attackers_killed=Force(report.attackers_killed, units=report.attacking_units_killed),
            defenders_killed=killed,
            wounds=report.wounds,
        )
    move = orders.Move(report.source, report.target, report.armies, commander=report.commander)
    result = result_object(outcome, report.seat, NEUTRAL, board.names)
    return made.of(report.seat, move, Result=result)
