"""One viewer's updates, worked out from a game's outcomes.

A cursor is a turn and the count of updates that this viewer has had in it, so it says nothing of
hidden inputs, and any notifier can resume from it. After a restore it also has that one's time.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, MutableMapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warlog_engine import told
from warlog_engine.dockets import notices_for, rulings_for
from warlog_engine.game import Game, Moment, apply, before_opening
from warlog_engine.game_type import Viewer
from warlog_engine.offices import sees_ruling
from warlog_engine.rulebook import Rulebook
from warlog_engine.views import view_of, viewer_of
from warlog_events import outcomes as facts
from warlog_events.inputs import ModFailure
from warlog_events.outcomes import Fact, Outcome
from warlog_events.refusal import RefusalError

_CHANGES = (
    facts.Acted | facts.Ruled | facts.Prepared | facts.Paused | facts.Extended | facts.CourtFact
)
_PAST_ANY_COUNT = 10**9
_Unstamped = Callable[[str, int], told.Update]
SharedUpdates = MutableMapping[Hashable, _Unstamped | None]
"""Lets feeds work an update out once for all who see the same."""


class Cursor(Struct, frozen=True):
    turn: int
    count: int
    restored_ms: int | None = None
    """The last restore that its holder was told of, or 0. None for one that no reader holds."""

    def __lt__(self, other: "Cursor") -> bool:
        return (self.turn, self.count) < (other.turn, other.count)

    def __str__(self) -> str:
        return f"{self.turn}-{self.count}" + (f"-{self.restored_ms}" if self.restored_ms else "")

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        if text == "start":
            return cls(0, 0)
        if not (parts := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})(?:-([0-9]{1,15}))?", text)):
            raise RefusalError("invalid_cursor", 'A cursor is "start" or one from an update.')
        return cls(int(parts[1]), int(parts[2]), int(parts[3] or 0))

    def within(self, game: Game) -> "Cursor":
        """One from the time that a restore has lost leads to the notice of that restore."""
        if (known_ms := self.restored_ms) is None:
            return self
        restores = game.court.restores
        gap = next((each for each in restores if each.at_ms > known_ms), None)
        is_of_this_log = known_ms in (0, *(each.at_ms for each in restores))
        if gap is None or (is_of_this_log and self.turn <= gap.turn):
            return self
        return Cursor(gap.turn, _PAST_ANY_COUNT, known_ms)


class Feed:
    """Give it every outcome from `game.openings[after.turn]` on.

    An account gets each update by the seat and the office that it held at the time, so its
    cursors stay valid when those change. A `Viewer` stays as it is.
    """

    def __init__(
        self,
        book: Rulebook,
        game: Game,
        reader: str | Viewer | None,
        after: Cursor,
        shared: SharedUpdates | None = None,
    ) -> None:
        after = after.within(game)
        if after.turn >= len(game.openings):
            raise RefusalError("invalid_cursor", "The cursor is ahead of the game.")
        self.first_place = game.openings[after.turn]
        self._book = book
        self._reader = reader
        self._shared = shared
        self._after = after
        self._cursor = Cursor(after.turn, 0)
        self._has_begun = False
        self._game = before_opening(game, after.turn)
        earlier = (each.at_ms for each in game.court.restores if each.turn < after.turn)
        self._restored_ms = max(earlier, default=0)

    @property
    def finished(self) -> bool:
        return self._game.finished or self._game.lobby.cancelled

    def updates(self, outcome: Outcome) -> Iterator[told.Update]:
        return (build() for _, build in self.planned(outcome))

    def planned(self, outcome: Outcome) -> Iterator[tuple[Hashable, Callable[[], told.Update]]]:
        """Each update before it is built, under a name that is the same for all who get it."""
        moment = Moment(outcome.number, outcome.at_ms, place=0)
        for index, fact in enumerate(outcome.facts):
            self._has_begun = self._has_begun or self._opens_first_turn(fact)
            if not self._has_begun or self.finished:
                continue
            before = self._game
            self._game = apply(before.id, before, fact, moment)
            turn = self._cursor.turn
            if isinstance(fact, facts.Resolved):
                if fact.turn == self._after.turn:
                    self.check_cursor_was_reached()
                turn, self._cursor = fact.turn, Cursor(fact.turn + 1, 0)
            elif isinstance(fact, facts.Restored):
                self._restored_ms = outcome.at_ms
                if self._after.restored_ms is not None and self._after.restored_ms < outcome.at_ms:
                    self._after = min(self._after, self._cursor)
            viewer = self._viewer_in(self._game)
            name = (before.id, moment, index, viewer)
            if update := self._shared_update(name, before, viewer, fact):
                self._cursor = Cursor(self._cursor.turn, self._cursor.count + 1, self._restored_ms)
                if self._after < self._cursor:
                    yield (name, self._cursor), partial(update, str(self._cursor), turn)

    def check_cursor_was_reached(self) -> None:
        """For when the feed has had the whole log. Going on would drop updates in silence."""
        if self._cursor < self._after:
            raise RefusalError("invalid_cursor", "The cursor is ahead of the game.")

    def _opens_first_turn(self, fact: Fact) -> bool:
        if isinstance(fact, facts.Resolved):
            return fact.turn + 1 == self._after.turn
        return isinstance(fact, facts.Created) and self._after.turn == 0

    def _viewer_in(self, game: Game) -> Viewer:
        reader = self._reader
        if isinstance(reader, Viewer):
            return replace(reader, sees_all=True) if game.finished else reader
        return viewer_of(game, reader)

    def _shared_update(
        self, name: Hashable, before: Game, viewer: Viewer, fact: Fact
    ) -> _Unstamped | None:
        if self._shared is None:
            return self._update(before, viewer, fact)
        if name not in self._shared:
            self._shared[name] = self._update(before, viewer, fact)
        return self._shared[name]

    def _update(self, before: Game, viewer: Viewer, fact: Fact) -> _Unstamped | None:
        match fact:
            case facts.Committed() if fact.seat not in before.turn.commitments:
                return partial(told.SeatCommitted, seat=fact.seat)
            case facts.Withdrew():
                return partial(told.SeatWithdrew, seat=fact.seat)
            case facts.Audited():
                return partial(told.GameAudited, account=fact.account)
            case facts.Resolved():
                # Put off, since a feed usually skips the update that opens its first turn.
                return partial(_turn_resolved, self._book, self._game, viewer, fact.change)
            case _ if isinstance(fact, facts.Joined | facts.LobbyFact):
                return _lobby_update(fact)
            case _ if isinstance(fact, _CHANGES):
                return self._change(before, viewer, fact)
            case facts.ModsRequested() | facts.StepFailed() if before.paused:
                return self._change(before, viewer, fact)
            case _:
                return None

    def _change(self, before: Game, viewer: Viewer, fact: Fact) -> _Unstamped | None:
        """Nothing is pushed for a change of which the viewer can see no trace."""
        news_of = partial(_news, self._book, self._game)
        match fact:
            case facts.Acted():
                news = news_of(viewer, fact.change)
                if not viewer.sees_all and fact.seat not in (None, viewer.seat):
                    news["mod_failures"] = []
            case facts.Ruled():
                news = news_of(viewer, fact.change)
                news["rulings"] = rulings_for(self._book, self._game, viewer, [fact.ruling])
                if not sees_ruling(self._game, viewer, fact.ruling):
                    news["mod_failures"] = []
            case facts.Prepared():
                news = news_of(viewer, failures=fact.failures)
            case facts.Paused():
                news = news_of(viewer, failures=fact.fallback.failures)
            case _:
                news = news_of(viewer)
        news["notices"] = notices_for(viewer, self._game.court.notices[len(before.court.notices) :])
        has_news = any(told_of for name, told_of in news.items() if name != "view")
        if has_news or news["view"] != view_of(self._book, before, viewer):
            return partial(told.GameChanged, **news)
        return None


def _turn_resolved(
    book: Rulebook, game: Game, viewer: Viewer, change: facts.Change, cursor: str, turn: int
) -> told.TurnResolved:
    return told.TurnResolved(cursor, turn, **_news(book, game, viewer, change))


def _news(
    book: Rulebook,
    game: Game,
    viewer: Viewer,
    change: facts.Change | None = None,
    failures: Iterable[ModFailure] = (),
) -> dict[str, Any]:
    events = book.rules(game).report(book.events_to_read(change.events), viewer) if change else ()
    return {
        "events": list(events),
        "mod_failures": [
            # An error's text, or its line, could give away what the mod was looking at.
            failure if viewer.sees_all else ModFailure(failure.mod, "withheld until the end")
            for failure in (change.failures if change else failures)
        ],
        "view": view_of(book, game, viewer),
    }


def _lobby_update(fact: facts.Joined | facts.LobbyFact) -> _Unstamped | None:
    """Invitation links are the host's business alone."""
    match fact:
        case facts.Joined():
            return partial(told.SeatTaken, seat=fact.seat, account=fact.account)
        case facts.Left():
            return partial(told.SeatLeft, seat=fact.seat, account=fact.account, how=fact.how)
        case facts.Invited():
            return partial(told.InvitationChanged, account=fact.account, how="invited")
        case facts.InvitationEnded():
            return partial(told.InvitationChanged, account=fact.account, how=fact.how)
        case facts.Cancelled():
            return told.GameCancelled
        case _:
            return None


def turn_report(
    book: Rulebook,
    game: Game,
    turn: int,
    outcomes: Iterable[Outcome],
    viewer: Viewer,
) -> told.TurnReport:
    """A past turn, from the outcomes that span `turn_places`. A seat's past goes with the seat."""
    # A turn's first update is the end of the turn before it, if there was one.
    feed = Feed(book, game, viewer, Cursor(turn, 1 if turn else 0))
    events: list[Any] = []
    failures: list[ModFailure] = []
    for outcome in outcomes:
        for update in feed.updates(outcome):
            if update.turn != turn or not isinstance(update, told.GameChanged | told.TurnResolved):
                continue
            events += update.events
            failures += update.mod_failures
            if isinstance(update, told.TurnResolved):
                court = game.court
                return told.TurnReport(
                    turn,
                    events,
                    list(dict.fromkeys(failures)),
                    update.view,
                    rulings_for(book, game, viewer, (r for r in court.rulings if r.turn == turn)),
                    notices_for(viewer, (each for each in court.notices if each.turn == turn)),
                )
    raise AssertionError("the outcomes end before the turn does")


def turn_places(game: Game, turn: int) -> tuple[int, int]:
    """The places of the records that opened and closed a past turn."""
    last = game.last_resolved_turn
    if not 0 <= turn <= last:
        resolved = f"Turns 0 to {last} are resolved." if last >= 0 else "The game has not started."
        raise RefusalError("unknown_turn", f"Turn {turn} is not over. {resolved}")
    return game.openings[turn], game.openings[turn + 1]
