"""Keeping a running game's players out of its forks, which hold its secrets."""

from warlog_engine.game import Game
from warlog_engine.views import is_open_to_all
from warlog_events.refusal import RefusalError
from warlog_streams.store import Store


async def check_no_stake(store: Store, game: Game, account: str) -> None:
    while game.terms.private and (origin := game.terms.forked_from):
        game = await store.existing(origin.game)
        if game.seat_of(account) and not is_open_to_all(await store.rulebook(game.terms), game):
            detail = "This fork holds the secrets of a game in which you are still playing."
            raise RefusalError("game_is_private", detail)
