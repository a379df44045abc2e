"""Who looks after a game's chat and its webhooks."""

from warlog_engine.game import Game
from warlog_events.refusal import RefusalError
from warlog_streams.tokens import OPERATOR, Caller


def check_moderator(game: Game, caller: Caller, what: str) -> None:
    office = game.office_of(caller.account)
    rules = office is not None and office.rules
    if not (rules or caller.account == game.created.host or OPERATOR in caller.roles):
        detail = f"Only the host, a judge who rules or an operator may {what}."
        raise RefusalError("not_a_moderator", detail)
