"""The judges' work as one viewer may see it."""

from collections.abc import Iterable

from warlog_engine import offices
from warlog_engine.court import StoredNotice
from warlog_engine.game import Game
from warlog_engine.game_type import Viewer
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import Docket, Notice, QuestionView, RulingView, VoteView
from warlog_events.docket import Ballot, StoredQuestion, StoredRuling
from warlog_events.record import decode


def docket_of(book: Rulebook, game: Game, viewer: Viewer, from_turn: int = 0) -> Docket:
    court = game.court
    return Docket(
        questions_for(book, game, viewer),
        rulings_for(book, game, viewer, (each for each in court.rulings if each.turn >= from_turn)),
        notices_for(viewer, (each for each in court.notices if each.turn >= from_turn)),
    )


def questions_for(book: Rulebook, game: Game, viewer: Viewer) -> list[QuestionView]:
    return [
        _question(book, game, viewer, question)
        for question in game.court.questions
        if offices.sees_question(game, viewer, question)
    ]


def rulings_for(
    book: Rulebook, game: Game, viewer: Viewer, rulings: Iterable[StoredRuling]
) -> list[RulingView]:
    seen = [ruling for ruling in rulings if offices.sees_ruling(game, viewer, ruling)]
    corrections = {each.overturns: each.id for each in game.court.rulings} if seen else {}
    return [_ruling(book, ruling, corrections.get(ruling.id)) for ruling in seen]


def notices_for(viewer: Viewer, notices: Iterable[StoredNotice]) -> list[Notice]:
    return [
        Notice(
            each.kind,
            each.turn,
            each.at_ms,
            each.by,
            each.reason,
            each.account,
            each.office,
            each.seat,
            each.from_turn,
            decode(each.changes, object),
            each.since_ms,
        )
        for each in notices
        # That a seat acted, or changed its orders, is as secret when a judge did it for them.
        if each.kind != "stood_in" or viewer.sees_all or viewer.seat == each.seat
    ]


def _question(book: Rulebook, game: Game, viewer: Viewer, stored: StoredQuestion) -> QuestionView:
    has_details = offices.sees_as_judge(game, viewer, stored) or book.rules(game).hides_nothing()
    return QuestionView(
        stored.id,
        stored.kind,
        stored.text,
        decode(stored.details, object) if has_details else None,
        [book.decision(choice) for choice in stored.choices],
        book.decision(stored.default),
        None if game.in_recess else stored.due_ms,
        stored.holds_turn,
        stored.by_vote,
        list(stored.offices),
        _votes(book, stored.ballots),
    )


def _ruling(book: Rulebook, stored: StoredRuling, overturned_by: str | None) -> RulingView:
    question = stored.question
    return RulingView(
        stored.id,
        stored.turn,
        stored.at_ms,
        stored.how,
        stored.judge,
        stored.office,
        stored.reason,
        book.decision(stored.decision),
        question.id if question else None,
        question.text if question else None,
        _votes(book, question.ballots) if question and stored.overturns is None else [],
        stored.overturns,
        overturned_by,
        stored.seen_by is not None,
    )


def _votes(book: Rulebook, ballots: Iterable[Ballot]) -> list[VoteView]:
    return [
        VoteView(each.judge, each.office, book.decision(each.decision), each.reason)
        for each in ballots
    ]
