"""Who may ask what. The gateway asks first, so that strangers cannot add to the log."""

from warlog_engine import offices, seating
from warlog_engine.game import Game
from warlog_events import inputs
from warlog_events.inputs import AccountCommand, Audit, Create, Join
from warlog_events.record import Seat
from warlog_events.refusal import RefusalError


def admit(game: Game, account: str, command: AccountCommand) -> None:  # noqa: C901
    if isinstance(command, Create):
        detail = "This idempotency key created a game more than a turn ago. Use a new key."
        raise RefusalError("stale_request", detail)
    check_not_over(game)
    match command:
        case Join():
            seat_on_offer(game, account, command)
        case inputs.Leave() | inputs.ChangeSeat():
            own_seat(game, account)
        case inputs.Decline():
            if account not in game.lobby.invited:
                raise RefusalError("unknown_invitation", "You have no invitation to this game.")
        case inputs.Commit() | inputs.CommitNote() | inputs.Withdraw() | inputs.Act():
            acting_seat(game, account, command.seat, command.reason)
        case inputs.Rule() | inputs.Vote() | inputs.Pause() | inputs.Amend():
            _check_judge(game, account, command)
        case inputs.Resume() if game.terms.offices and not game.paused:
            if account != game.created.host:
                offices.ruling_office(game, account)
        case inputs.HandOver():
            _check_giver(game, account, command)
        case Audit():
            _check_auditor(game, account)
        case _:
            check_host(game, account)


def check_host(game: Game, account: str) -> None:
    if account != game.created.host:
        raise RefusalError("not_the_host", "Only the game's host may do this.")


def own_seat(game: Game, account: str, named: Seat | None = None) -> Seat:
    seat = game.seat_of(account)
    if seat is None:
        raise RefusalError("not_seated", "You have no seat in this game.")
    if named not in (None, seat):
        raise RefusalError("not_your_seat", f"Your seat is {seat}, not {named}.")
    return seat


def acting_seat(game: Game, account: str, named: Seat | None, reason: str | None) -> Seat:
    """The account's own, or with a reason the one that a judge stands in for."""
    if reason is None:
        if named is not None and game.office_of(account) and named != game.seat_of(account):
            raise RefusalError("reason_needed", "Give a reason to act for another's seat.")
        return own_seat(game, account, named)
    offices.ruling_office(game, account)
    _check_reason(reason)
    return taken_seat(game, named)


def taken_seat(game: Game, named: Seat | None) -> Seat:
    if named is None or named not in game.accounts:
        taken = ", ".join(map(str, sorted(game.accounts))) or "none"
        raise RefusalError("no_such_seat", f"Name a seat that is taken: {taken}.")
    return named


def seat_on_offer(game: Game, account: str, join: Join) -> Seat:
    for seat, heir in sorted(game.court.offers.items()):
        if heir == account and join.seat in (None, seat) and account not in game.lobby.kicked:
            return seat
    seating.check_welcome(game, account, join.link)
    check_takes_joins(game)
    if (held := game.seat_of(account)) is not None:
        raise RefusalError("already_seated", f"You already have seat {held}.")
    return seating.free_seat(game, account, join.seat, join.team)


def check_takes_joins(game: Game) -> None:
    if not game.terms.takes_late_joins:
        check_in_lobby(game)


def cancelled() -> RefusalError:
    return RefusalError("game_cancelled", "The host has cancelled the game.")


def check_not_over(game: Game) -> None:
    if game.lobby.cancelled:
        raise cancelled()
    if game.finished:
        raise RefusalError("game_over", "The game is over.")


def check_in_lobby(game: Game) -> None:
    if not game.in_lobby:
        raise RefusalError("already_started", "The game has already started.")


def check_started(game: Game) -> None:
    if game.in_lobby:
        raise RefusalError("not_started", "The game has not started yet.")


def check_not_in_recess(game: Game) -> None:
    if game.in_recess:
        raise RefusalError("game_paused", "A judge has paused the game.")


def check_not_held_by_mod(game: Game) -> None:
    if game.paused:
        raise RefusalError("game_paused", "A mod failed, and the game waits for its host.")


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


def _check_judge(
    game: Game, account: str, command: inputs.Rule | inputs.Vote | inputs.Pause | inputs.Amend
) -> None:
    office = offices.own_office(game, account)
    if isinstance(command, inputs.Rule) and command.overturns is not None:
        if command.question is not None:
            raise RefusalError("invalid_request", "Name a question or a ruling, not both.")
        if not office.overturns:
            raise offices.beyond(office, "overturn a ruling")
    elif isinstance(command, inputs.Pause | inputs.Amend) or command.question is None:
        offices.ruling_office(game, account)
    _check_reason(command.reason)


def _check_reason(reason: str) -> None:
    if not reason.strip():
        raise RefusalError("reason_needed", "A judge must give a reason.")


def _check_giver(game: Game, account: str, offer: inputs.HandOver) -> None:
    if offer.seat in game.bots and game.office_of(account):
        raise RefusalError("seat_played_by_bot", "A bot's seat cannot be handed over.")
    if game.office_of(account) is None or game.seat_of(account) == offer.seat:
        own_seat(game, account, offer.seat)
    else:
        acting_seat(game, account, offer.seat, offer.reason)


def _check_auditor(game: Game, account: str) -> None:
    check_started(game)
    if game.seat_of(account) is not None:
        detail = "An auditor with a seat in a game cannot export it until it is over."
        raise RefusalError("export_forbidden", detail)
