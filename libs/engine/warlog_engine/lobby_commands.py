"""Deciding the commands that gather a game's players, other than joining."""

from typing import assert_never

from warlog_engine import admission, seating
from warlog_engine.draft import Draft, refused
from warlog_engine.game import Game
from warlog_engine.lobby import bot_account, is_bot
from warlog_events import inputs
from warlog_events import outcomes as facts
from warlog_events.outcomes import Accepted, Verdict
from warlog_events.record import Seat
from warlog_events.refusal import RefusalError

MAX_INVITATIONS = 1000
MAX_LINKS = 100


def carry_out(draft: Draft, account: str, at_ms: int, command: inputs.LobbyCommand) -> Verdict:
    if isinstance(command, inputs.InvitationCommand):
        _see_to_invitations(draft, account, at_ms, command)
        return Accepted()
    admission.check_in_lobby(draft.game)
    match command:
        case inputs.Leave():
            draft.record(facts.Left(admission.own_seat(draft.game, account), account, "left"))
        case inputs.Kick():
            draft.record(
                facts.Left(_seat_of(draft.game, command.account), command.account, "kicked")
            )
        case inputs.ChangeSeat():
            return Accepted(_change_seat(draft, account, command))
        case inputs.AddBot():
            seat = seating.free_seat(draft.game, None, command.seat, command.team)
            draft.record(facts.Joined(seat, bot_account(seat), ""))
            return Accepted(seat)
        case inputs.Cancel():
            _cancel(draft)
        case _:
            assert_never(command)
    return Accepted()


def check_somebody_plays(game: Game) -> None:
    """Bots wait for nobody, so on their own they could fill the log without end."""
    if game.accounts and all(map(is_bot, game.accounts.values())):
        raise RefusalError("cannot_start", "Bots need at least one player to play with.")


def _see_to_invitations(
    draft: Draft, account: str, at_ms: int, command: inputs.InvitationCommand
) -> None:
    lobby = draft.game.lobby
    match command:
        case inputs.Invite():
            _invite(draft, command)
        case inputs.Uninvite():
            if command.account not in lobby.invited:
                raise RefusalError("unknown_invitation", "That account has no invitation.")
            draft.record(facts.InvitationEnded(command.account, "withdrawn"))
        case inputs.Decline():
            draft.record(facts.InvitationEnded(account, "declined"))
        case inputs.IssueLink():
            admission.check_takes_joins(draft.game)
            if len(lobby.links) >= MAX_LINKS:
                detail = f"A game has at most {MAX_LINKS} invitation links. Revoke one."
                raise RefusalError("too_many_invitations", detail)
            draft.record(facts.LinkIssued(command.link, command.uses, at_ms + command.life_ms))
        case inputs.RevokeLink():
            if command.link not in lobby.links:
                raise seating.dead_link()
            draft.record(facts.LinkRevoked(command.link))
        case _:
            assert_never(command)


def _invite(draft: Draft, invite: inputs.Invite) -> None:
    game = draft.game
    admission.check_takes_joins(game)
    if (held := game.seat_of(invite.account)) is not None:
        raise RefusalError("already_seated", f"That account already has seat {held}.")
    if invite.account not in game.lobby.invited and len(game.lobby.invited) >= MAX_INVITATIONS:
        detail = f"A game has at most {MAX_INVITATIONS} open invitations."
        raise RefusalError("too_many_invitations", detail)
    seat = None
    if invite.seat is not None or invite.team is not None:
        seat = seating.free_seat(game, invite.account, invite.seat, invite.team)
    draft.record(facts.Invited(invite.account, seat))


def _seat_of(game: Game, account: str) -> Seat:
    if (seat := game.seat_of(account)) is None:
        raise RefusalError("unknown_player", "That account has no seat in this game.")
    return seat


def _change_seat(draft: Draft, account: str, change: inputs.ChangeSeat) -> Seat:
    game = draft.game
    held = admission.own_seat(game, account)
    if change.seat in (None, held) and change.team in (None, game.terms.teams.get(held)):
        return held
    seat = seating.free_seat(game, account, change.seat, change.team)
    draft.record(facts.Left(held, account, "moved"))
    draft.record(facts.Joined(seat, account, ""))
    return seat


def _cancel(draft: Draft) -> None:
    if (pending := draft.game.pending) is not None:
        draft.record(facts.ModsDropped())
        if pending.task.answers is not None:
            draft.record(facts.Answered(pending.task.answers, refused(admission.cancelled())))
    draft.record(facts.Cancelled())
