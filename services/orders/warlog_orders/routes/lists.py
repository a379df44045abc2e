"""Routes that read the lists of games and the ratings, which follow the log by a few seconds."""

from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from warlog_engine.told_lobby import GamePage, Leaderboard, OwnList, PublicList, Rating
from warlog_orders.gateway import CallerArg, Gateway, GatewayArg
from warlog_orders.lobby_bodies import PAGE_SIZE, AccountArg, CursorArg, LimitArg
from warlog_orders.watching import TOKEN_IS_OPTIONAL


@get("/games", security=TOKEN_IS_OPTIONAL)
async def list_games(
    gateway: GatewayArg,
    which: Annotated[PublicList, QueryParameter(name="list")] = "open",
    game_type: str | None = None,
    cursor: CursorArg = None,
    limit: LimitArg = PAGE_SIZE,
) -> GamePage:
    """Games that are not private, the latest to come onto the list first."""
    _check_known(gateway, game_type)
    return await gateway.lists.public(which, game_type, int(cursor) if cursor else None, limit)


@get("/me/games")
async def list_own_games(
    gateway: GatewayArg,
    caller: CallerArg,
    which: Annotated[OwnList, QueryParameter(name="list")] = "all",
    game_type: str | None = None,
    cursor: CursorArg = None,
    limit: LimitArg = PAGE_SIZE,
) -> GamePage:
    """Games that the caller hosts, plays, judges or is invited to."""
    _check_known(gateway, game_type)
    before = int(cursor) if cursor else None
    return await gateway.lists.own(caller.account, which, game_type, before, limit)


@get("/game-types/{name:str}/leaderboard", security=TOKEN_IS_OPTIONAL)
async def get_leaderboard(
    gateway: GatewayArg, name: str, cursor: CursorArg = None, limit: LimitArg = PAGE_SIZE
) -> Leaderboard:
    """Everybody who has finished a rated game of this type, the best first."""
    _check_known(gateway, name)
    ranking = (await gateway.ratings.ladder(name)).ranking
    start = int(cursor or 0)
    end = start + limit
    return Leaderboard(ranking[start:end], str(end) if end < len(ranking) else None)


@get("/profiles/{account:str}/ratings", security=TOKEN_IS_OPTIONAL)
async def get_ratings(gateway: GatewayArg, account: AccountArg) -> list[Rating]:
    """An account's rating in each game type in which it has finished a rated game."""
    game_types = gateway.store.catalog.newest_game_types()
    ladders = [await gateway.ratings.ladder(name) for name in game_types]
    return [ladder.by_account[account] for ladder in ladders if account in ladder.by_account]


def _check_known(gateway: Gateway, game_type: str | None) -> None:
    if game_type is not None:
        gateway.store.catalog.newest_game_type(game_type)


ROUTES = [list_own_games, get_leaderboard, get_ratings]
