"""Deciding the commands of judges, and those that change who holds an office or a seat."""

from typing import assert_never

from msgspec import Raw

from warlog_engine import admission, offices, rulings, tasks
from warlog_engine.amendments import amended, settings_in
from warlog_engine.draft import Draft
from warlog_engine.game import Game
from warlog_engine.questions import normal_decision, sorted_seats
from warlog_events import inputs
from warlog_events import outcomes as facts
from warlog_events.docket import Ballot, StoredQuestion, StoredRuling
from warlog_events.inputs import Request
from warlog_events.outcomes import Accepted, Verdict
from warlog_events.refusal import RefusalError

MAX_PENDING_AMENDMENTS = 32


def carry_out(draft: Draft, request: Request, at_ms: int, command: inputs.CourtCommand) -> Verdict:
    game, account = draft.game, request.account
    if not isinstance(command, inputs.Appoint | inputs.HandOver):
        admission.check_started(game)
    match command:
        case inputs.Rule():
            ruling = _ruling(draft, account, at_ms, command)
            return tasks.begin(draft, "rule", at_ms, answers=request, ruling=ruling)
        case inputs.Vote():
            return _vote(draft, request, at_ms, command)
        case inputs.Pause():
            admission.check_not_in_recess(game)
            draft.record(facts.Recessed(account, command.reason, at_ms))
        case inputs.Amend():
            _amend(draft, account, command)
        case inputs.Appoint():
            _appoint(draft, account, command)
        case inputs.HandOver():
            _hand_over(draft, account, command)
        case _:
            assert_never(command)
    return Accepted()


def reconvene(draft: Draft, account: str, at_ms: int, since_ms: int, reason: str) -> Verdict:
    paused_ms = max(0, at_ms - since_ms)
    draft.record(facts.Reconvened(account, reason, paused_ms))
    tasks.begin(draft, "resume", at_ms, paused_ms=paused_ms)
    return Accepted()


def _ruling(draft: Draft, judge: str, at_ms: int, rule: inputs.Rule) -> StoredRuling:
    game, book = draft.game, draft.book
    decision = normal_decision(book, rule.decision)
    question = seen_by = None
    if rule.overturns is not None:
        first = _standing_ruling(game, judge, rule.overturns)
        question, seen_by = first.question, first.seen_by
    elif rule.question is not None:
        question = _own_question(game, judge, rule.question, decision)
        if question.by_vote:
            raise RefusalError("needs_a_vote", "This question is decided by a vote.")
    else:
        audience = book.rules(game).audience(book.state(game), book.decision(decision))
        seen_by = sorted_seats(audience)
    return rulings.drawn_up(
        game,
        at_ms,
        "ruled",
        decision,
        rule.reason,
        judge=judge,
        question=question,
        overturns=rule.overturns,
        seen_by=seen_by,
    )


def _standing_ruling(game: Game, judge: str, ruling_id: str) -> StoredRuling:
    first = game.court.ruling(ruling_id)
    if first is None or not offices.sees_ruling(game, offices.viewer_of(game, judge), first):
        raise RefusalError("unknown_ruling", f"There is no ruling {ruling_id!r}.")
    for later in game.court.rulings:
        if later.overturns == ruling_id:
            detail = f"Ruling {later.id} has overturned it already. Overturn that one instead."
            raise RefusalError("already_overturned", detail)
    return first


def _own_question(game: Game, judge: str, question_id: str, decision: Raw) -> StoredQuestion:
    question = game.court.question(question_id)
    if not (question and offices.sees_question(game, offices.viewer_of(game, judge), question)):
        detail = f"No question {question_id!r} is open. It may have been decided already."
        raise RefusalError("unknown_question", detail)
    office = offices.own_office(game, judge)
    if office.name not in question.offices:
        raise offices.beyond(office, f"decide this. It is for: {', '.join(question.offices)}")
    if question.choices and decision not in question.choices:
        raise RefusalError("ruling_refused", "The decision is not one of the question's choices.")
    return question


def _vote(draft: Draft, request: Request, at_ms: int, vote: inputs.Vote) -> Verdict:
    game, judge = draft.game, request.account
    decision = normal_decision(draft.book, vote.decision)
    if not _own_question(game, judge, vote.question, decision).by_vote:
        raise RefusalError("not_a_vote", "This question is decided by one judge's ruling.")
    ballot = Ballot(judge, game.court.judges[judge], decision, vote.reason)
    draft.record(facts.Voted(vote.question, ballot))
    question = draft.game.court.question(vote.question)
    assert question is not None, "a ballot does not close its question"
    if (ruling := rulings.by_vote(draft.game, question, at_ms)) is None:
        return Accepted()
    return tasks.begin(draft, "rule", at_ms, answers=request, ruling=ruling)


def _amend(draft: Draft, judge: str, amend: inputs.Amend) -> None:
    game, book = draft.game, draft.book
    from_turn = game.turn.number + 1 if amend.from_turn is None else amend.from_turn
    if from_turn <= game.turn.number:
        detail = f"Settings change only for the future: from turn {game.turn.number + 1} or later."
        raise RefusalError("not_a_future_turn", detail)
    if len(game.court.amendments) >= MAX_PENDING_AMENDMENTS:
        detail = f"{MAX_PENDING_AMENDMENTS} changes of the settings are already waiting."
        raise RefusalError("docket_full", detail)
    amended(book, game, settings_in(book, game, from_turn), amend.changes)
    draft.record(facts.Amended(judge, amend.reason, from_turn, amend.changes))


def _appoint(draft: Draft, host: str, appoint: inputs.Appoint) -> None:
    judges = draft.game.court.judges
    if appoint.office is not None:
        offices.check_bench(draft.game.terms.offices, {**judges, appoint.account: appoint.office})
    elif appoint.account not in judges:
        raise RefusalError("unknown_judge", "That account is no judge of this game.")
    draft.record(facts.Appointed(host, appoint.reason, appoint.account, appoint.office))


def _hand_over(draft: Draft, account: str, offer: inputs.HandOver) -> None:
    game = draft.game
    if offer.to is None:
        if offer.seat not in game.court.offers:
            raise RefusalError("nothing_offered", f"Seat {offer.seat} is not on offer.")
    elif (held := game.seat_of(offer.to)) is not None:
        raise RefusalError("already_seated", f"That account already has seat {held}.")
    draft.record(facts.SeatOffered(account, offer.reason, offer.seat, offer.to))
