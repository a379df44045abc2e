"""Routes that read a game, as the caller may see it."""

import asyncio
from typing import Any

from litestar import Response, get, post
from litestar.response import Stream

from warlog_engine.admission import check_not_over, check_started
from warlog_engine.game_type import Viewer
from warlog_engine.seat_orders import seat_looked_at
from warlog_engine.told import GameSummary, GameView, Standings, TurnReport
from warlog_engine.views import map_of, standings_of, summary_of, view_of, viewer_of
from warlog_orders.exports import export_of
from warlog_orders.gateway import CallerArg, GatewayArg, SeatArg, TurnArg
from warlog_orders.watching import TOKEN_IS_OPTIONAL, WatcherArg
from warlog_streams.ids import checked_game_id

_EXPORT_MEDIA_TYPE = "application/jsonl"


@get("/games/{game:str}", security=TOKEN_IS_OPTIONAL)
async def get_game(gateway: GatewayArg, watcher: WatcherArg, game: str) -> GameSummary:
    """The game's terms, its seats and the hash of its seed."""
    return summary_of(await gateway.store.existing(checked_game_id(game)))


@get("/games/{game:str}/map", security=TOKEN_IS_OPTIONAL)
async def get_map(gateway: GatewayArg, watcher: WatcherArg, game: str) -> Response[Any]:
    """The map, in the game type's stored form, less the parts that are private to others."""
    played, book = await gateway.load(game)
    seen = map_of(book, played, viewer_of(played, watcher.account))
    return Response(seen, media_type="application/json")


@get("/games/{game:str}/view", security=TOKEN_IS_OPTIONAL)
async def get_view(
    gateway: GatewayArg, watcher: WatcherArg, game: str, seat: SeatArg = None
) -> GameView:
    """The open turn under the caller's fog. A caller without a seat is a spectator."""
    played, book = await gateway.load(game)
    viewer = viewer_of(played, watcher.account)
    if seat not in (None, viewer.seat):
        viewer = Viewer(seat_looked_at(played, watcher.account, seat))
    return view_of(book, played, viewer)


@get("/games/{game:str}/options")
async def get_options(
    gateway: GatewayArg, caller: CallerArg, game: str, seat: SeatArg = None
) -> Any:
    """What the caller may legally order in the open turn."""
    played, book = await gateway.load(game)
    seat = seat_looked_at(played, caller.account, seat)
    check_started(played)
    check_not_over(played)
    return book.rules(played).options(book.state(played), seat, book.commitments(played, but=seat))


@post("/games/{game:str}/odds", status_code=200)
async def get_odds(gateway: GatewayArg, caller: CallerArg, game: str, data: dict[str, Any]) -> Any:
    """The exact chances of an imagined battle under the game's settings. Nothing is stored."""
    played, book = await gateway.load(game)
    return await asyncio.to_thread(book.rules(played).odds, data)


@get("/games/{game:str}/turns/{turn:int}", security=TOKEN_IS_OPTIONAL)
async def get_turn(
    gateway: GatewayArg, watcher: WatcherArg, game: str, turn: TurnArg
) -> TurnReport:
    """A past turn's events and the view after it. Turn 0 is the set-up; fog lifts at the end."""
    played = await gateway.store.existing(checked_game_id(game))
    return await gateway.store.report(played, turn, watcher.account)


@get("/games/{game:str}/standings", security=TOKEN_IS_OPTIONAL)
async def get_standings(gateway: GatewayArg, watcher: WatcherArg, game: str) -> Standings:
    """The standings, with the figures that the caller may see."""
    store, game_id = gateway.store, checked_game_id(game)
    if store.cached(game_id) is None and (projected := await store.projections.standings(game_id)):
        last = await store.log.last_outcome(game_id)
        is_current = last is not None and last.sealed.link == projected.link
        if is_current and watcher.account not in projected.players:
            return projected.standings
    played, book = await gateway.load(game_id)
    return standings_of(book, played, viewer_of(played, watcher.account))


@get("/games/{game:str}/export", media_type=_EXPORT_MEDIA_TYPE)
async def export_game(gateway: GatewayArg, caller: CallerArg, game: str) -> Stream:
    """The log as one file for `warlog verify`. While a game has secrets, for auditors only."""
    game_id = checked_game_id(game)
    chunks = await export_of(gateway.store, gateway.submissions, game_id, caller)
    headers = {"Content-Disposition": f'attachment; filename="{game_id}.jsonl"'}
    return Stream(chunks, media_type=_EXPORT_MEDIA_TYPE, headers=headers)


ROUTES = [get_game, get_map, get_view, get_options, get_odds, get_turn, get_standings, export_game]
