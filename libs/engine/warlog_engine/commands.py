"""Deciding each kind of command."""

from typing import assert_never

from msgspec import DecodeError

from warlog_engine import admission, clock, tasks
from warlog_engine.draft import Draft
from warlog_engine.game import Game
from warlog_engine.typed_input import refusal_of
from warlog_events import inputs
from warlog_events import outcomes as facts
from warlog_events.inputs import Input, Request
from warlog_events.outcomes import Accepted, Deferred, Due, Verdict
from warlog_events.record import Seat, embed
from warlog_events.refusal import RefusalError

MAX_QUEUED = 256
MAX_QUEUED_PER_ACCOUNT = 4

_NAMES_A_TURN = (
    inputs.Commit
    | inputs.Withdraw
    | inputs.Act
    | inputs.Resume
    | inputs.BotOrders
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
            return _join(draft, _request_of(asked).account, command)
        case inputs.Start():
            admission.check_in_lobby(draft.game)
            return tasks.begin(draft, "start", asked.at_ms, answers=asked.request)
        case inputs.Commit():
            return _commit(draft, asked, command)
        case inputs.Withdraw():
            return _withdraw(draft, asked)
        case inputs.Act():
            seats = (_acting_seat(draft.game, asked),)
            return tasks.begin(draft, "act", asked.at_ms, seats, command.action, asked.request)
        case inputs.Resume():
            return _resume(draft, command)
        case inputs.Audit():
            draft.record(facts.Audited(_request_of(asked).account))
            return Accepted()
        case inputs.BotOrders():
            return _commit_for_bot(draft, asked.at_ms, command)
        case inputs.Deadline():
            return _deadline(draft, before, asked.at_ms, command)
        case inputs.Transcript():
            return _transcript(draft, command)
        case inputs.Create():
            raise AssertionError("a second creation is never admitted")
        case _:
            assert_never(command)


def _must_wait(game: Game, command: inputs.Command) -> bool:
    if game.pending is None or isinstance(
        command, inputs.Transcript | inputs.Resume | inputs.Audit
    ):
        return False
    return not isinstance(command, inputs.Deadline) or command.due_ms != clock.mods_deadline_ms(
        game
    )


def _defer(draft: Draft, asked: Input) -> Verdict:
    game = draft.game
    if game.paused:
        raise RefusalError("game_paused", "A mod failed, and the game waits for its host.")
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


def _join(draft: Draft, account: str, join: inputs.Join) -> Verdict:
    seat = admission.seat_on_offer(draft.game, account, join.seat)
    draft.record(facts.Joined(seat, account, join.entropy))
    return Accepted(seat)


def _commit(draft: Draft, asked: Input, commit: inputs.Commit) -> Verdict:
    game = draft.game
    seat = _acting_seat(game, asked)
    if _due(game, seat).bot:
        raise RefusalError("seat_played_by_bot", "A bot plays your seat until you take it back.")
    _check_orders(draft, seat, commit)
    draft.record(facts.Committed(seat, commit.orders, clock.elapsed_ms(game, asked.at_ms)))
    return Accepted(seat)


def _commit_for_bot(draft: Draft, at_ms: int, bot: inputs.BotOrders) -> Verdict:
    if bot.seat not in clock.idle_bots(draft.game):
        raise RefusalError("not_awaited", "The seat is not waiting for a bot.")
    orders = bot.orders
    try:
        _check_orders(draft, bot.seat, bot)
    except RefusalError:
        orders = embed([])
    draft.record(facts.Committed(bot.seat, orders, clock.elapsed_ms(draft.game, at_ms), True))
    return Accepted(bot.seat)


def _check_orders(draft: Draft, seat: Seat, commit: inputs.Commit | inputs.BotOrders) -> None:
    game, book = draft.game, draft.book
    try:
        orders = book.orders(commit.orders)
    except DecodeError:
        raise RefusalError("orders_refused", "These are not orders of this game type.") from None
    others = book.commitments(game, but=seat)
    if faults := book.rules(game).check_orders(book.state(game), seat, orders, others):
        raise refusal_of("orders_refused", list(faults))


def _withdraw(draft: Draft, asked: Input) -> Verdict:
    game = draft.game
    seat = _acting_seat(game, asked)
    due = _due(game, seat)
    if seat not in game.turn.commitments or due.bot:
        raise RefusalError("nothing_committed", "You have no orders to withdraw.")
    if due.limit_ms is not None and due.limit_ms <= clock.elapsed_ms(game, asked.at_ms):
        detail = "Your time is up, so withdrawing would make you late. Commit new orders instead."
        raise RefusalError("too_late", detail)
    draft.record(facts.Withdrew(seat))
    return Accepted(seat)


def _resume(draft: Draft, resume: inputs.Resume) -> Verdict:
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
    if deadline.due_ms != clock.turn_deadline_ms(before):
        raise _stale_deadline()
    limit_ms = clock.next_limit_ms(game)
    was_extended = game.turn.extension_ms > before.turn.extension_ms
    if limit_ms is not None and not was_extended and not clock.is_ready(game):
        late = [due for due in clock.outstanding(game) if due.limit_ms == limit_ms]
        draft.record(facts.Expired(limit_ms))
        tasks.begin(draft, "time_out", at_ms, tuple(due.seat for due in late))
    return Accepted()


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


def _acting_seat(game: Game, asked: Input) -> Seat:
    admission.check_started(game)
    return admission.own_seat(game, _request_of(asked).account)


def _due(game: Game, seat: Seat) -> Due:
    if (due := clock.due_of(game, seat)) is None:
        raise RefusalError("not_awaited", "This turn takes no orders from your seat.")
    return due


def _stale_deadline() -> RefusalError:
    return RefusalError("stale_deadline", "The game has another deadline by now.")
