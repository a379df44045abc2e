"""The actions: who may take each, and what it does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warlog_engine import Fault, RefusalError, Seat, Table
from warlog_games.conquest import actions, clock, events
from warlog_games.conquest.departures import depart, settle_surrenders
from warlog_games.conquest.ending import ending_due
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.message_call import MessageCall, fits_a_message
from warlog_games.conquest.limits import MOST_MESSAGE_BYTES, MOST_VACATIONS
from warlog_games.conquest.state import Player, Vacation

_TYPES: dict[str, type[actions.Action]] = {
    str(kind.__struct_config__.tag): kind for kind in actions.Action.__args__
}


class _Need(NamedTuple):
    is_met: bool
    rule: str
    message: str


def open_actions(game: Game, seat: Seat) -> tuple[str, ...]:
    if ending_due(game):
        return ()
    player = game.players[seat]
    return tuple(
        name
        for name, kind in _TYPES.items()
        if all(need.is_met for need in _needs(game, player, kind))
    )


def act(game: Game, seat: Seat, action: actions.Action, table: Table) -> Any:
    """Returns the reply for the seat, if there is one."""
    player = game.players[seat]
    _require(not ending_due(game), "game_decided", "The game is decided.")
    for need in _needs(game, player, type(action)):
        _require(*need)
    if isinstance(action, actions.ModMessage):
        return _send_message(game, seat, action, table)
    _apply(game, player, action, table)
    settle_surrenders(game)
    return None


def boot_late(game: Game, late: Sequence[Seat]) -> None:
    depart(game, [player for player in game.humans() if player.seat in late], "booted")
    settle_surrenders(game)


def _needs(game: Game, player: Player, kind: type[actions.Action]) -> list[_Need]:
    """What must hold for a type of action, whatever it names."""
    settings, needs = game.settings, _seat_needs(player, kind)
    has_offered = player.surrender_accepted_by is not None
    match kind:
        case actions.Surrender:
            needs.append(_Need(not has_offered, "already_offered", "Your offer stands."))
        case actions.WithdrawSurrender:
            needs.append(_Need(has_offered, "no_offer", "You have not offered to surrender."))
        case actions.AcceptSurrender:
            is_asked = any(_awaits_acceptance(other, player) for other in game.state.players)
            needs.append(_Need(is_asked, "no_offer", "No surrender waits for you to accept it."))
        case actions.Boot:
            can_boot = settings.direct_boot_seconds is not None
            needs.append(_Need(can_boot, "no_direct_boot", "Players cannot boot in this game."))
        case actions.TakeVacation:
            is_allowed = clock.allows_vacations(settings)
            has_some = player.vacations_taken < MOST_VACATIONS
            needs.append(_Need(is_allowed, "no_vacations", "This game has no vacations."))
            needs.append(_Need(has_some, "no_vacations_left", "You have used all your vacations."))
        case actions.VoteToEnd:
            needs.append(_Need(settings.allow_vote_to_end, "no_votes", "This game needs a winner."))
            needs.append(_Need(not player.votes_to_end, "already_voted", "Your vote stands."))
        case actions.WithdrawVote:
            needs.append(_Need(player.votes_to_end, "no_vote", "You have not voted."))
        case actions.ReturnFromAi:
            may_return = player.returns_from_ai < settings.returns_from_ai
            needs.append(_Need(player.ai, "not_played_by_ai", "The seat is already yours."))
            needs.append(_Need(may_return, "no_returns_left", "You cannot take the seat back."))
    return needs


def _seat_needs(player: Player, kind: type[actions.Action]) -> list[_Need]:
    if player.status != "playing":
        # A mod's menu stays open to those who are out.
        return [_Need(kind is actions.ModMessage, "not_playing", "You are out of the game.")]
    may_act = kind is actions.ReturnFromAi or not player.ai
    return [_Need(may_act, "played_by_ai", "An AI plays your seat.")]


def _apply(game: Game, player: Player, action: actions.Action, table: Table) -> None:
    match action:
        case actions.Surrender():
            _surrender(game, player)
        case actions.WithdrawSurrender():
            player.surrender_accepted_by = None
            game.tell(events.SurrenderWithdrawn(player.seat))
        case actions.AcceptSurrender():
            _accept_surrender(game, player, action.seat)
        case actions.Boot():
            _boot(game, player, action.seat, table)
        case actions.TakeVacation():
            _take_vacation(game, player, action.seconds * 1_000, table)
        case actions.VoteToEnd():
            player.votes_to_end = True
            game.tell(events.VotedToEnd(player.seat))
        case actions.WithdrawVote():
            player.votes_to_end = False
            game.tell(events.VoteWithdrawn(player.seat))
        case actions.ReturnFromAi():
            # The clock starts afresh, or a late return would be booted on the spot.
            player.ai, player.excused_ms = False, table.elapsed_ms
            player.returns_from_ai += 1
            game.tell(events.ReturnedFromAi(player.seat))


def _surrender(game: Game, player: Player) -> None:
    if game.settings.instant_surrender:
        depart(game, [player], "surrendered")
    else:
        player.surrender_accepted_by = []
        game.tell(events.SurrenderOffered(player.seat))


def _awaits_acceptance(offering: Player, asked: Player) -> bool:
    accepted = offering.surrender_accepted_by
    return offering is not asked and accepted is not None and asked.seat not in accepted


def _accept_surrender(game: Game, player: Player, seat: Seat) -> None:
    is_asked = seat in game.players and _awaits_acceptance(game.players[seat], player)
    _require(is_asked, "no_offer", f"No surrender of seat {seat} waits for you to accept it.")
    offering = game.players[seat]
    offering.surrender_accepted_by = sorted([*(offering.surrender_accepted_by or ()), player.seat])
    game.tell(events.SurrenderAccepted(seat, by=player.seat))


def _boot(game: Game, player: Player, seat: Seat, table: Table) -> None:
    is_other = game.is_playing(seat) and seat != player.seat
    _require(is_other, "invalid_seat", "Name another seat that is still in the game.")
    limit_ms = clock.limit_ms(game.players[seat], game.settings.direct_boot_seconds)
    is_late = seat not in table.committed and limit_ms is not None and table.elapsed_ms >= limit_ms
    _require(is_late, "not_late", f"Seat {seat} is not late.")
    depart(game, [game.players[seat]], "booted")


def _take_vacation(game: Game, player: Player, length_ms: int, table: Table) -> None:
    now_ms, has_committed = table.elapsed_ms, player.seat in table.committed
    # Committing ends a vacation, so a seat that has committed may always take another.
    is_away = not has_committed and clock.is_on_vacation(player, now_ms)
    _require(not is_away, "on_vacation", "You are on vacation.")
    vacation = Vacation(now_ms, now_ms + length_ms, table.now_ms + length_ms, has_committed)
    clock.begin_vacation(player, vacation)
    game.tell(events.VacationTaken(player.seat, vacation.ends_at_ms))


def _send_message(game: Game, seat: Seat, message: actions.ModMessage, table: Table) -> Any:
    listens = table.hooks.handles(MessageCall.hook, message.mod)
    _require(listens, "unknown_mod", "The game has no such mod that takes messages.")
    too_large = f"A message takes up to {MOST_MESSAGE_BYTES} bytes."
    _require(fits_a_message(message.payload), "message_too_large", too_large)
    call = MessageCall(game, table, seat, message.payload)
    table.hooks.run(call, only=message.mod)
    _require(call.refusal is None, "refused_by_mod", call.refusal or "")
    return call.answer


def _require(is_met: bool, rule: str, message: str) -> None:
    if not is_met:
        raise RefusalError("action_refused", message, [Fault(rule, message)])
