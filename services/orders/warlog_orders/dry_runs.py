"""The verdict that a commit would get: the same checks in the same order, and no append."""

from collections.abc import Sequence
from typing import Any

from warlog_engine.admission import acting_seat
from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_engine.seat_orders import check_may_commit, check_may_look, dry_run, seat_looked_at
from warlog_engine.shaping import shaped_orders
from warlog_engine.told import OrderCheck
from warlog_events.record import Seat
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import OrderTrial


def check_trial(book: Rulebook, game: Game, account: str, trial: OrderTrial) -> OrderCheck:
    """Faults of the orders are in the answer. Any other refusal is raised, as a commit's is."""
    seat = _seat_of(book, game, account, trial)
    given: Sequence[Any] | str
    if trial.text is not None and trial.orders is None:
        given = trial.text
    elif trial.orders is not None and trial.text is None:
        try:
            given = book.orders(shaped_orders(book, game, seat, trial.orders))
        except RefusalError as refusal:
            return OrderCheck(False, trial.orders, [], list(refusal.faults), [], None)
    else:
        raise RefusalError("invalid_request", "Send either `orders` or `text`.")
    by_judge = trial.reason is not None or seat != game.seat_of(account)
    check_may_commit(game, seat, trial.turn, by_judge)
    return dry_run(book, game, seat, given)


def _seat_of(book: Rulebook, game: Game, account: str, trial: OrderTrial) -> Seat:
    if trial.reason is None:
        return seat_looked_at(game, account, trial.seat)
    seat = acting_seat(game, account, trial.seat, trial.reason)
    check_may_look(book, game, account)
    return seat
