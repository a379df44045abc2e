"""Who may ask what. The gateway asks first, so that strangers cannot add to the log."""

from warlog_engine.game import Game
from warlog_events.inputs import AccountCommand, Act, Audit, Commit, Create, Join, Withdraw
from warlog_events.record import Seat
from warlog_events.refusal import RefusalError


def admit(game: Game, account: str, command: AccountCommand) -> None:
    if isinstance(command, Create):
        detail = "This idempotency key created a game more than a turn ago. Use a new key."
        raise RefusalError("stale_request", detail)
    check_not_over(game)
    match command:
        case Join():
            seat_on_offer(game, account, command.seat)
        case Commit() | Withdraw() | Act():
            own_seat(game, account, command.seat)
        case Audit():
            _check_auditor(game, account)
        case _:
            if account != game.created.host:
                raise RefusalError("not_the_host", "Only the game's host may do this.")


def own_seat(game: Game, account: str, named: Seat | None = None) -> Seat:
    seat = game.seat_of(account)
    if seat is None:
        raise RefusalError("not_seated", "You have no seat in this game.")
    if named not in (None, seat):
        raise RefusalError("not_your_seat", f"Your seat is {seat}, not {named}.")
    return seat


def seat_on_offer(game: Game, account: str, wanted: Seat | None) -> Seat:
    check_in_lobby(game)
    if (held := game.seat_of(account)) is not None:
        raise RefusalError("already_seated", f"You already have seat {held}.")
    seats = range(1, game.terms.seats + 1)
    free = [seat for seat in seats if seat not in game.accounts]
    if not free:
        raise RefusalError("game_full", "Every seat is taken.")
    if wanted is None:
        return free[0]
    if wanted not in seats:
        raise RefusalError("no_such_seat", f"The seats are 1 to {game.terms.seats}.")
    if wanted not in free:
        raise RefusalError("seat_taken", f"Seat {wanted} is taken.")
    return wanted


def check_not_over(game: Game) -> None:
    if game.finished:
        raise RefusalError("game_over", "The game is over.")


def check_in_lobby(game: Game) -> None:
    if not game.in_lobby:
        raise RefusalError("already_started", "The game has already started.")


def check_started(game: Game) -> None:
    if game.in_lobby:
        raise RefusalError("not_started", "The game has not started yet.")


def check_turn(game: Game, named: int) -> None:
    current = game.turn.number
    if named < current:
        raise RefusalError("stale_turn", f"Turn {named} is over. The open turn is {current}.")
    if named > current:
        check_started(game)
        raise RefusalError(
            "future_turn", f"Turn {named} has not opened. The open turn is {current}."
        )


def key_reused() -> RefusalError:
    detail = "This idempotency key was already used for another request."
    return RefusalError("idempotency_key_reused", detail)


def _check_auditor(game: Game, account: str) -> None:
    check_started(game)
    if game.seat_of(account) is not None:
        detail = "An auditor with a seat in a game cannot export it until it is over."
        raise RefusalError("export_forbidden", detail)
