"""What the log says of a game's judges and of all that they did, and how each fact changes it."""

from typing import Literal, assert_never

from msgspec import Raw
from msgspec.structs import replace

from warlog_events import outcomes as facts
from warlog_events.docket import StoredQuestion, StoredRuling
from warlog_events.record import NULL, Record, Seat

DAY_MS = 24 * 3600 * 1000

NoticeKind = Literal[
    "appointed", "seat_offered", "paused", "resumed", "settings", "stood_in", "restored"
]

_RESTORED = (
    "The server was restored from a backup. What happened since the backup is lost, "
    "so check your orders. The dice from here on are new."
)


class StoredNotice(Record):
    """An act of authority that is no ruling of the game type's."""

    kind: NoticeKind
    turn: int
    at_ms: int
    by: str | None
    reason: str
    account: str | None = None
    office: str | None = None
    seat: Seat | None = None
    from_turn: int | None = None
    changes: Raw = NULL
    since_ms: int | None = None


class Court(Record):
    judges: dict[str, str] = {}
    """Each account's office."""
    offers: dict[Seat, str] = {}
    """The seats that are being handed over, and to whom."""
    insiders: tuple[str, ...] = ()
    """Accounts that once saw all of the running game."""
    recess_since_ms: int | None = None
    amendments: tuple[facts.Amended, ...] = ()
    """Those that do not apply yet."""
    questions: tuple[StoredQuestion, ...] = ()
    rulings: tuple[StoredRuling, ...] = ()
    notices: tuple[StoredNotice, ...] = ()

    def question(self, question_id: str) -> StoredQuestion | None:
        return next((each for each in self.questions if each.id == question_id), None)

    def ruling(self, ruling_id: str) -> StoredRuling | None:
        return next((each for each in self.rulings if each.id == ruling_id), None)

    @property
    def restores(self) -> list[StoredNotice]:
        return [each for each in self.notices if each.kind == "restored"]

    def with_insider(self, account: str) -> "Court":
        return replace(self, insiders=tuple(dict.fromkeys((*self.insiders, account))))

    def without_question(self, question_id: str) -> "Court":
        kept = tuple(each for each in self.questions if each.id != question_id)
        return replace(self, questions=kept)

    def delayed(self, by_ms: int, calendar_by_ms: int) -> "Court":
        def moved(question: StoredQuestion) -> StoredQuestion:
            if question.due_ms is None:
                return question
            delay_ms = calendar_by_ms if question.on_calendar else by_ms
            return replace(question, due_ms=question.due_ms + delay_ms)

        return replace(self, questions=tuple(map(moved, self.questions)))


def whole_days_ms(duration_ms: int) -> int:
    """Rounded up, so that a deadline keeps its time of day and nobody loses any time."""
    return -(-duration_ms // DAY_MS) * DAY_MS


def after(court: Court, fact: facts.CourtFact, turn: int, at_ms: int) -> Court:
    match fact:
        case facts.Voted():
            return _voted(court, fact)
        case facts.Lapsed():
            return court.without_question(fact.question)
        case facts.Restored():
            gap = StoredNotice("restored", turn, at_ms, None, _RESTORED, since_ms=fact.since_ms)
            return replace(court, notices=(*court.notices, gap))
        case _:
            court, notice = _noticed(court, fact, turn, at_ms)
            return replace(court, notices=(*court.notices, notice))


def _noticed(
    court: Court, fact: facts.NoticeFact, turn: int, at_ms: int
) -> tuple[Court, StoredNotice]:
    signed = (turn, at_ms, fact.by, fact.reason)
    match fact:
        case facts.Appointed():
            judges = {who: held for who, held in court.judges.items() if who != fact.account}
            judges |= {fact.account: fact.office} if fact.office else {}
            notice = StoredNotice("appointed", *signed, fact.account, fact.office)
            return replace(court, judges=judges), notice
        case facts.SeatOffered():
            offers = {seat: to for seat, to in court.offers.items() if seat != fact.seat}
            offers |= {fact.seat: fact.to} if fact.to else {}
            notice = StoredNotice("seat_offered", *signed, fact.to, seat=fact.seat)
            return replace(court, offers=offers), notice
        case facts.Recessed():
            return replace(court, recess_since_ms=fact.since_ms), StoredNotice("paused", *signed)
        case facts.Reconvened():
            court = court.delayed(fact.paused_ms, whole_days_ms(fact.paused_ms))
            return replace(court, recess_since_ms=None), StoredNotice("resumed", *signed)
        case facts.Amended():
            notice = StoredNotice(
                "settings", *signed, from_turn=fact.from_turn, changes=fact.changes
            )
            return replace(court, amendments=(*court.amendments, fact)), notice
        case facts.StoodIn():
            return court, StoredNotice("stood_in", *signed, fact.holder, seat=fact.seat)
        case _:
            assert_never(fact)


def _voted(court: Court, voted: facts.Voted) -> Court:
    def counted(question: StoredQuestion) -> StoredQuestion:
        if question.id != voted.question:
            return question
        others = (each for each in question.ballots if each.judge != voted.ballot.judge)
        return replace(question, ballots=(*others, voted.ballot))

    return replace(court, questions=tuple(map(counted, court.questions)))
