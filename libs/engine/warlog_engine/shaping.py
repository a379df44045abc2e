"""Checking that orders and actions have the game type's shape, before they reach the log."""

from collections.abc import Sequence
from typing import Any

from msgspec import DecodeError, Raw
from msgspec.structs import replace

from warlog_engine.admission import acting_seat
from warlog_engine.catalog import AnyGameType
from warlog_engine.clock import due_of
from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_engine.seat_orders import check_may_look
from warlog_engine.typed_input import refusal_of
from warlog_events.inputs import Commit
from warlog_events.record import Seat, decode, embed, recast
from warlog_events.refusal import Fault, RefusalError

_LONGEST_MESSAGE = 200


def commit_of(
    book: Rulebook,
    game: Game,
    account: str,
    turn: int,
    typed: Sequence[Any],
    named: Seat | None,
    reason: str | None,
) -> Commit:
    seat = acting_seat(game, account, named, reason)
    if reason is not None:
        check_may_look(book, game, account)
    return Commit(turn, shaped_orders(book, game, seat, typed), named, reason)


def shaped_orders(book: Rulebook, game: Game, seat: Seat, typed: Sequence[Any]) -> Raw:
    """The orders as they were sent, so that the player can work out the receipt's digest."""
    stored = embed(typed)
    try:
        book.orders(stored)
    except DecodeError:
        raise refusal_of("orders_refused", _faults_of_all(book, game, seat, typed)) from None
    return stored


def shaped_action(book: Rulebook, typed: dict[str, Any]) -> Raw:
    if book.shapes.action is None:
        raise RefusalError("action_refused", "This game type has no actions.")
    stored = embed(typed)
    try:
        decode(stored, book.shapes.action)
    except DecodeError as error:
        fault = _malformed(error)
        raise RefusalError("action_refused", fault.message, [fault]) from None
    return stored


def check_draft(game_type: AnyGameType, typed: Sequence[Any]) -> None:
    """A draft may break the rules, but a mod must be able to read it."""
    for index, order in enumerate(typed):
        try:
            recast(order, game_type.shapes.order)
        except DecodeError as error:
            raise refusal_of("orders_refused", [_malformed(error, index)]) from None


def _faults_of_all(book: Rulebook, game: Game, seat: Seat, typed: Sequence[Any]) -> list[Fault]:
    """The malformed orders, and the rules that the others break."""
    faults: list[Fault] = []
    readable: dict[int, Any] = {}
    for index, order in enumerate(typed):
        try:
            readable[index] = recast(order, book.shapes.order)
        except DecodeError as error:
            faults.append(_malformed(error, index))
    if due_of(game, seat):
        indexes, orders = list(readable), list(readable.values())
        others = book.commitments(game, but=seat)
        broken = book.rules(game).check_orders(book.state(game), seat, orders, others)
        # A fault of the whole list may only be due to the orders that were left out.
        faults += [replace(f, index=indexes[f.index]) for f in broken if f.index is not None]
    return sorted(faults, key=lambda fault: fault.index or 0)


def _malformed(error: DecodeError, index: int | None = None) -> Fault:
    return Fault("malformed", str(error)[:_LONGEST_MESSAGE], index)
