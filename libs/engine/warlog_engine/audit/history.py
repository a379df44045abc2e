"""Walking through a verified log."""

from collections.abc import Iterator, Sequence

from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game, Moment, apply
from warlog_engine.game_type import Viewer
from warlog_engine.told_audit import ReplayedTurn
from warlog_engine.verify import Verified
from warlog_engine.views import standings_of
from warlog_events.outcomes import Outcome, Resolved


def after_each_turn(verified: Verified) -> list[Game]:
    """By turn, the game just as it resolved, before anything that had queued up behind it."""
    return [after for _, after in around_each_turn(verified)]


def around_each_turn(verified: Verified) -> list[tuple[Game, Game]]:
    """By turn, the game with all of its orders in, and the game as they left it."""
    return list(_resolutions(verified.game.id, verified.outcomes))


def outcomes_of(verified: Verified, turn: int) -> list[Outcome]:
    """From the one that opened the turn to the one that closed it."""
    opened, closed = turn_places(verified.game, turn)
    return verified.outcomes[opened - 1 : closed]


def replayed_turn(verified: Verified, then: Game, viewer: Viewer) -> ReplayedTurn:
    """The turn that had just resolved, as the viewer saw it at the time."""
    turn, book = then.last_resolved_turn, verified.book
    report = turn_report(book, verified.game, turn, outcomes_of(verified, turn), viewer)
    ranked = standings_of(book, then, Viewer(viewer.seat, viewer.sees_all or then.finished))
    return ReplayedTurn(report, ranked.standings)


def _resolutions(game_id: str, outcomes: Sequence[Outcome]) -> Iterator[tuple[Game, Game]]:
    game = None
    for outcome in outcomes:
        for fact in outcome.facts:
            before = game
            game = apply(game_id, game, fact, Moment(outcome.number, outcome.at_ms, outcome.number))
            if isinstance(fact, Resolved) and before is not None:
                yield before, game
