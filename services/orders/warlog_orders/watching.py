"""Who may read a game: anybody, even without a token, unless it is private."""

import math
from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.params import SkipValidation

from warlog_orders.gateway import Gateway
from warlog_streams.audiences import check_audience
from warlog_streams.ids import checked_game_id
from warlog_streams.lineage import check_no_stake
from warlog_streams.tokens import Caller

ANONYMOUS = Caller("", frozenset(), math.inf)
TOKEN_IS_OPTIONAL: list[dict[str, list[str]]] = [{}]
"""A route's `security`, which Litestar adds to the application's."""
ANSWERS_OUTSIDERS = {"answers_outsiders": True}
"""A route's `opt`, where one who is out of a private game must still get their own answer."""

WatcherArg = NamedDependency[SkipValidation[Caller]]


class Watching:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def watcher(self, request: Request[Any, Any, Any]) -> Caller:
        """A bad token is still refused, or a player would get a spectator's view unawares."""
        return self._gateway.caller(request) if "authorization" in request.headers else ANONYMOUS

    async def keep_private(
        self, connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler
    ) -> None:
        """Guards every route that has a game in its path, so that no new route can forget to."""
        game_id = connection.path_params.get("game")
        if game_id is None or handler.opt.get("answers_outsiders"):
            return
        store = self._gateway.store
        cached = store.cached(game_id)
        if cached and cached.game and not cached.game.terms.private:
            return
        caller = await self.watcher(Request(connection.scope))
        game = (await store.current(checked_game_id(game_id))).game
        if game is not None:
            check_audience(game, caller)
            await check_no_stake(store, game, caller.account)
