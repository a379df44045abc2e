"""Drawing up a ruling: from a judge's word, from the count of a vote, or from a default."""

from collections import Counter
from typing import Literal

from msgspec import Raw

from warlog_engine.game import Game
from warlog_engine.offices import sees_question, viewer_of
from warlog_events.docket import StoredQuestion, StoredRuling
from warlog_events.record import Seat, digest, encode

_TAG_LENGTH = 6


def drawn_up(
    game: Game,
    at_ms: int,
    how: Literal["ruled", "voted", "default"],
    decision: Raw,
    reason: str,
    *,
    judge: str | None = None,
    question: StoredQuestion | None = None,
    overturns: str | None = None,
    seen_by: tuple[Seat, ...] | None = None,
) -> StoredRuling:
    seen_by = question.seen_by if question else seen_by
    series = str(game.turn.number)
    if seen_by is not None:
        circle = (seen_by, question.offices if question else ())
        series += f"-{digest(encode(circle))[:_TAG_LENGTH]}"
    earlier = sum(each.id.rpartition("-")[0] == series for each in game.court.rulings)
    office = game.court.judges.get(judge) if judge else None
    return StoredRuling(
        f"{series}-{earlier + 1}",
        game.turn.number,
        at_ms,
        how,
        decision,
        reason,
        judge,
        office,
        question,
        overturns,
        seen_by,
    )


def by_vote(game: Game, question: StoredQuestion, at_ms: int) -> StoredRuling | None:
    """None while votes to come could still decide it."""
    count = _Count(game, question)
    if count.has_majority() or count.is_complete():
        return at_deadline(game, question, at_ms, "No choice had a majority.")
    return None


def at_deadline(
    game: Game,
    question: StoredQuestion,
    at_ms: int,
    reason: str = "Nobody decided in time, so the default applies.",
) -> StoredRuling:
    if (carried := _Count(game, question).carried()) is None:
        return drawn_up(game, at_ms, "default", question.default, reason, question=question)
    return drawn_up(game, at_ms, "voted", *carried, question=question)


class _Count:
    """Only the ballots of those who may vote now."""

    def __init__(self, game: Game, question: StoredQuestion) -> None:
        self._voters: set[str] = set()
        self._breakers: set[str] = set()
        for account, name in game.court.judges.items():
            office = game.office_of(account)
            may_see = sees_question(game, viewer_of(game, account), question)
            if office and name in question.offices and may_see:
                (self._breakers if office.breaks_ties else self._voters).add(account)
        ballots = [(each.judge, bytes(each.decision)) for each in question.ballots]
        self._votes = Counter(choice for judge, choice in ballots if judge in self._voters)
        self._casting = [choice for judge, choice in ballots if judge in self._breakers]
        self._most = max(self._votes.values(), default=0)
        self._leaders = [choice for choice, votes in self._votes.items() if votes == self._most]

    def has_majority(self) -> bool:
        return 2 * self._most > len(self._voters)

    def is_complete(self) -> bool:
        awaits_casting_vote = self._is_tied() and self._breakers and not self._casting
        return self._votes.total() == len(self._voters) and not awaits_casting_vote

    def carried(self) -> tuple[Raw, str] | None:
        tally = f"{self._most} of {len(self._voters)} votes"
        if self.has_majority():
            return Raw(self._leaders[0]), f"Carried by {tally}."
        casting = [each for each in self._casting if each in self._leaders or not self._voters]
        if self._is_tied() and casting:
            return Raw(casting[0]), f"Tied at {tally}, and carried by the casting vote."
        return None

    def _is_tied(self) -> bool:
        return len(self._leaders) > 1 or not self._voters
