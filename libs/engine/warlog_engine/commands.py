"""Deciding each kind of command."""

from contextlib import suppress

from msgspec import DecodeError, Raw

from warlog_engine import (
    admission,
    batches,
    clock,
    judge_commands,
    lobby_commands,
    seat_orders,
    seating,
    tasks,
    upkeep,
)
from warlog_engine.draft import Draft
from warlog_engine.game import Game
from warlog_engine.typed_input import refusal_of
from warlog_events import inputs
from warlog_events import outcomes as facts
from warlog_events.inputs import Input, Request
from warlog_events.outcomes import Accepted, Deferred, Verdict
from warlog_events.record import Seat, embed
from warlog_events.refusal import RefusalError

MAX_QUEUED = 256
MAX_QUEUED_PER_ACCOUNT = 4

_NAMES_A_TURN = (
    inputs.SeatCommand
    | inputs.Rule
    | inputs.Vote
    | inputs.Pause
    | inputs.Amend
    | inputs.Resume
    | inputs.BotOrders
    | inputs.DriverCommand
    | inputs.Deadline
)


def submit(draft: Draft, asked: Input) -> Verdict:
    """Decide an input, then whatever had queued up behind a step that it completes."""
    verdict = _decide(draft, asked)
    while draft.game.queue and draft.game.pending is None:
        _decide_queued(draft, draft.game.queue[0])
    return verdict


def _decide_queued(draft: Draft, queued: Input) -> None:
    draft.record(facts.Dequeued())
    request = queued.request
    verdict = draft.attempt(lambda: _decide(draft, queued), request.id if request else None)
    if request is not None and not isinstance(verdict, Deferred):
        draft.record(facts.Answered(request, verdict))


def _decide(draft: Draft, asked: Input) -> Verdict:
    game, command = draft.game, asked.command
    if isinstance(command, inputs.OperatorCommand):
        return upkeep.carry_out(draft, asked.at_ms, command)
    if isinstance(command, inputs.ServiceCommand):
        admission.check_not_over(game)
    else:
        admission.admit(game, _request_of(asked).account, command)
    if isinstance(command, _NAMES_A_TURN):
        admission.check_turn(game, command.turn)
    if isinstance(command, inputs.Deadline) and asked.at_ms < command.due_ms:
        raise RefusalError("early_deadline", "The deadline is stamped before its own time.")
    if _must_wait(game, command):
        return _defer(draft, asked)
    if isinstance(command, _NAMES_A_TURN) and asked.outage_ms > game.turn.extension_ms:
        draft.record(facts.Extended(asked.outage_ms))
    verdict = _carry_out(draft, game, asked)
    tasks.resolve_if_ready(draft, asked.at_ms)
    return verdict


def _carry_out(draft: Draft, before: Game, asked: Input) -> Verdict:  # noqa: C901
    match command := asked.command:
        case inputs.Join():
            return _join(draft, asked, command)
        case inputs.Start():
            admission.check_in_lobby(draft.game)
            lobby_commands.check_somebody_plays(draft.game)
            return tasks.begin(draft, "start", asked.at_ms, answers=asked.request)
        case inputs.Commit():
            return _commit(draft, asked, command)
        case inputs.CommitNote():
            return _commit_note(draft, asked, command)
        case inputs.Withdraw():
            return _withdraw(draft, asked, command)
        case inputs.Act():
            seats = (_acting_seat(draft, asked, command),)
            return tasks.begin(draft, "act", asked.at_ms, seats, command.action, asked.request)
        case inputs.Resume():
            return _resume(draft, asked, command)
        case inputs.Audit():
            draft.record(facts.Audited(_request_of(asked).account))
            return Accepted()
        case inputs.BotOrders():
            return _commit_for_bot(draft, asked.at_ms, command)
        case inputs.Deadline():
            return _deadline(draft, before, asked.at_ms, command)
        case inputs.OpenTicks() | inputs.Batch():
            return batches.take(draft, command)
        case inputs.Transcript():
            return _transcript(draft, command)
        case inputs.Create() | inputs.Restore() | inputs.Reseal() | inputs.Retry():
            raise AssertionError("this command never gets so far")
        case _ if isinstance(command, inputs.LobbyCommand):
            return lobby_commands.carry_out(draft, _request_of(asked).account, asked.at_ms, command)
        case _:
            return judge_commands.carry_out(draft, _request_of(asked), asked.at_ms, command)


def _must_wait(game: Game, command: inputs.Command) -> bool:
    if isinstance(command, inputs.DriverCommand):
        return False
    if game.pending is None or isinstance(
        command,
        inputs.Transcript | inputs.Audit | inputs.Appoint | inputs.Cancel | inputs.RevokeLink,
    ):
        return False
    if isinstance(command, inputs.Resume):
        return game.in_recess
    return not isinstance(command, inputs.Deadline) or command.due_ms != clock.mods_deadline_ms(
        game
    )


def _defer(draft: Draft, asked: Input) -> Verdict:
    game = draft.game
    admission.check_not_held_by_mod(game)
    if isinstance(asked.command, inputs.Deadline) and asked.command.due_ms != clock.alarm_ms(game):
        raise _stale_deadline()
    if asked.request is not None:
        waiting = [queued.request.account for queued in game.queue if queued.request]
        own = waiting.count(asked.request.account)
        if own >= MAX_QUEUED_PER_ACCOUNT or len(waiting) >= MAX_QUEUED:
            detail = "Too many requests are waiting for the mods. Try again, with a new key."
            raise RefusalError("queue_full", detail)
    draft.record(facts.Queued(asked))
    return Deferred()


def _join(draft: Draft, asked: Input, join: inputs.Join) -> Verdict:
    game, account = draft.game, _request_of(asked).account
    if join.link is not None:
        seating.live_link(game, join.link, asked.at_ms)
    seat = admission.seat_on_offer(game, account, join)
    has_seen_all = account in game.court.insiders or game.shows_all_to(account)
    if has_seen_all and not draft.book.rules(game).hides_nothing():
        raise RefusalError("has_seen_all", "You have seen this game's secrets, so you cannot play.")
    joined = facts.Joined(seat, account, join.entropy, join.link)
    if game.in_lobby or seat in game.accounts:
        draft.record(joined)
        return Accepted(seat)
    return tasks.begin(draft, "join", asked.at_ms, (seat,), answers=asked.request, joiner=joined)


def _commit(draft: Draft, asked: Input, commit: inputs.Commit) -> Verdict:
    seat = _committing_seat(draft, asked, commit)
    _check_orders(draft, seat, commit.orders)
    _record_commitment(draft, asked.at_ms, seat, commit.orders, commit.reason is not None)
    return Accepted(seat)


def _commit_note(draft: Draft, asked: Input, commit: inputs.CommitNote) -> Verdict:
    seat = _committing_seat(draft, asked, commit)
    note = seat_orders.read_note(draft.book, draft.game, seat, commit.text)
    if note.faults:
        raise refusal_of("note_refused", list(note.faults))
    orders = embed(note.orders)
    _check_orders(draft, seat, orders)
    _record_commitment(draft, asked.at_ms, seat, orders, commit.reason is not None)
    return Accepted(seat, embed({"orders": orders, "understood": note.understood}))


def _committing_seat(draft: Draft, asked: Input, command: inputs.SeatCommand) -> Seat:
    seat = _acting_seat(draft, asked, command)
    seat_orders.check_takes_orders(draft.game, seat)
    return seat


def _record_commitment(draft: Draft, at_ms: int, seat: Seat, orders: Raw, by_judge: bool) -> None:
    elapsed_ms = clock.elapsed_ms(draft.game, at_ms)
    draft.record(facts.Committed(seat, orders, elapsed_ms, by_judge=by_judge))


def _commit_for_bot(draft: Draft, at_ms: int, bot: inputs.BotOrders) -> Verdict:
    if bot.seat not in clock.idle_bots(draft.game):
        raise RefusalError("not_awaited", "The seat is not waiting for a bot.")
    orders = bot.orders
    try:
        _check_orders(draft, bot.seat, orders)
    except RefusalError:
        orders = embed([])
    draft.record(facts.Committed(bot.seat, orders, clock.elapsed_ms(draft.game, at_ms), True))
    return Accepted(bot.seat)


def _check_orders(draft: Draft, seat: Seat, stored: Raw) -> None:
    try:
        orders = draft.book.orders(stored)
    except DecodeError:
        raise RefusalError("orders_refused", "These are not orders of this game type.") from None
    if faults := seat_orders.faults_of(draft.book, draft.game, seat, orders):
        raise refusal_of("orders_refused", faults)


def _withdraw(draft: Draft, asked: Input, withdraw: inputs.Withdraw) -> Verdict:
    game = draft.game
    seat = _acting_seat(draft, asked, withdraw)
    due = seat_orders.awaited(game, seat)
    if seat not in game.turn.commitments or due.bot:
        raise RefusalError("nothing_committed", "You have no orders to withdraw.")
    limit_ms = clock.limit_of(game, due)
    if limit_ms is not None and limit_ms <= clock.elapsed_ms(game, asked.at_ms):
        detail = "Your time is up, so withdrawing would make you late. Commit new orders instead."
        raise RefusalError("too_late", detail)
    draft.record(facts.Withdrew(seat))
    return Accepted(seat)


def _resume(draft: Draft, asked: Input, resume: inputs.Resume) -> Verdict:
    if (since_ms := draft.game.court.recess_since_ms) is not None:
        account = _request_of(asked).account
        return judge_commands.reconvene(draft, account, asked.at_ms, since_ms, resume.reason)
    pending = draft.game.pending
    if pending is None or pending.paused_on is None:
        raise RefusalError("not_paused", "The game is not paused.")
    if resume.skip_failed:
        tasks.finish(draft, pending.task, pending.paused_on)
    else:
        draft.record(facts.ModsRequested(pending.task, pending.state))
    return Accepted()


def _deadline(draft: Draft, before: Game, at_ms: int, deadline: inputs.Deadline) -> Verdict:
    game = draft.game
    if game.pending is not None:
        overdue = tasks.without_mods(draft, game.pending, "the mods service did not answer in time")
        tasks.follow_policy(draft, game.pending, overdue)
        return Accepted()
    if deadline.due_ms == clock.question_deadline_ms(before):
        # A limit of the turn that falls at the same time gets a deadline of its own, next.
        tasks.close_overdue_questions(draft, at_ms, deadline.due_ms)
        return Accepted()
    if deadline.due_ms != clock.turn_deadline_ms(before):
        raise _stale_deadline()
    limit_ms = clock.next_limit_ms(game)
    was_extended = game.turn.extension_ms > before.turn.extension_ms
    if limit_ms is not None and not was_extended and not clock.is_ready(game):
        _play_drafts(draft, limit_ms, deadline)
        late = clock.late_at(draft.game, limit_ms)
        draft.record(facts.Expired(limit_ms))
        if late or not clock.late_at(game, limit_ms):
            tasks.begin(draft, "time_out", at_ms, tuple(due.seat for due in late))
    return Accepted()


def _play_drafts(draft: Draft, limit_ms: int, deadline: inputs.Deadline) -> None:
    for due in clock.late_at(draft.game, limit_ms):
        if not due.bot and (orders := deadline.drafts.get(due.seat)) is not None:
            with suppress(RefusalError):
                _check_orders(draft, due.seat, orders)
                draft.record(facts.Committed(due.seat, orders, limit_ms))


def _transcript(draft: Draft, transcript: inputs.Transcript) -> Verdict:
    pending = draft.game.pending
    named = (transcript.request, transcript.state)
    if pending is None or draft.game.paused or named != (pending.request, pending.state):
        raise RefusalError("stale_transcript", "No step is waiting for this transcript.")
    tasks.take_transcript(draft, pending, transcript)
    return Accepted()


def _request_of(asked: Input) -> Request:
    if asked.request is None:
        raise RefusalError("not_seated", "This command needs an account.")
    return asked.request


def _acting_seat(draft: Draft, asked: Input, command: inputs.SeatCommand) -> Seat:
    game, account = draft.game, _request_of(asked).account
    admission.check_started(game)
    seat = admission.acting_seat(game, account, command.seat, command.reason)
    if command.reason is None:
        admission.check_not_in_recess(game)
    else:
        seat_orders.check_may_look(draft.book, game, account)
        draft.record(facts.StoodIn(account, command.reason, seat, game.accounts[seat]))
    return seat


def _stale_deadline() -> RefusalError:
    return RefusalError("stale_deadline", "The game has another deadline by now.")
