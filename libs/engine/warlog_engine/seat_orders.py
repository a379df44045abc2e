"""Checking a seat's orders, given as values or as a note, for the fold and for a dry run."""

from collections.abc import Sequence
from typing import Any

from warlog_engine import admission, clock
from warlog_engine.game import Game
from warlog_engine.paperwork import NoteReading
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import OrderCheck
from warlog_events.outcomes import Due
from warlog_events.record import Seat
from warlog_events.refusal import Fault, RefusalError


def awaited(game: Game, seat: Seat) -> Due:
    admission.check_started(game)
    admission.check_not_over(game)
    if game.live is not None:
        raise RefusalError("live_turn", "This turn takes controls on the live socket, not orders.")
    if (due := clock.due_of(game, seat)) is None:
        raise RefusalError("not_awaited", "This turn takes no orders from your seat.")
    return due


def check_takes_orders(game: Game, seat: Seat) -> None:
    if awaited(game, seat).bot:
        raise RefusalError("seat_played_by_bot", "A bot plays your seat until you take it back.")


def check_may_commit(game: Game, seat: Seat, turn: int | None, by_judge: bool) -> None:
    """For a dry run: what the fold asks of a commit before it reads the orders, in its order."""
    admission.check_not_over(game)
    if turn is not None:
        admission.check_turn(game, turn)
    admission.check_not_held_by_mod(game)
    admission.check_started(game)
    if not by_judge:
        admission.check_not_in_recess(game)
    check_takes_orders(game, seat)


def check_may_look(book: Rulebook, game: Game, account: str) -> None:
    """Whoever acts for a seat learns what it knows, if only from the refusals."""
    admission.check_started(game)
    if not (game.shows_all_to(account) or book.rules(game).hides_nothing()):
        detail = "In a game with secrets, this is for a judge who sees all, and so has no seat."
        raise RefusalError("beyond_office", detail)


def seat_looked_at(game: Game, account: str, named: Seat | None) -> Seat:
    """The account's own, or the one that a judge names."""
    if named is None or named == game.seat_of(account) or game.office_of(account) is None:
        return admission.own_seat(game, account, named)
    admission.check_started(game)
    if not game.shows_all_to(account):
        detail = "Only a judge who sees all, and so has no seat, may look from another's seat."
        raise RefusalError("beyond_office", detail)
    return admission.taken_seat(game, named)


def faults_of(book: Rulebook, game: Game, seat: Seat, orders: Sequence[Any]) -> list[Fault]:
    others = book.commitments(game, but=seat)
    return list(book.rules(game).check_orders(book.state(game), seat, orders, others))


def read_note(book: Rulebook, game: Game, seat: Seat, text: str) -> NoteReading:
    own = game.turn.commitments.get(seat)
    committed = book.orders(own.orders) if own else []
    return book.rules(game).read_note(book.state(game), seat, text, committed)


def dry_run(book: Rulebook, game: Game, seat: Seat, given: Sequence[Any] | str) -> OrderCheck:
    awaited(game, seat)
    note = read_note(book, game, seat, given) if isinstance(given, str) else NoteReading(given, ())
    orders, understood = list(note.orders), list(note.understood)
    if faults := list(note.faults) or faults_of(book, game, seat, orders):
        return OrderCheck(False, orders, understood, faults, [], None)
    advice = book.rules(game).advise(book.state(game), seat, orders)
    return OrderCheck(True, orders, understood, [], list(advice.warnings), advice.forecast)
