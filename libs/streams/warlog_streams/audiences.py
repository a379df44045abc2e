"""Whether a caller may read a game. The gateway and the notifier both ask here."""

from warlog_engine.game import Game
from warlog_engine.seating import check_may_watch
from warlog_streams.tokens import AUDITOR, OPERATOR, Caller


def check_audience(game: Game, caller: Caller | None) -> None:
    if caller is None or caller.roles.isdisjoint((AUDITOR, OPERATOR)):
        check_may_watch(game, caller.account if caller else None)
