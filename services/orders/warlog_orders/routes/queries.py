"""Routes that read a game, as the caller may see it."""

import asyncio
from typing import Any

from litestar import Response, get, post
from litestar.response import Stream

from warlog_engine.admission import check_not_over, check_started, own_seat
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import GameSummary, GameView, Standings, TurnReport
from warlog_engine.views import standings_of, summary_of, view_of, viewer_of
from warlog_orders.exports import export_of
from warlog_orders.gateway import CallerArg, Gateway, GatewayArg, TurnArg
from warlog_streams.ids import checked_game_id

_EXPORT_MEDIA_TYPE = "application/jsonl"


@get("/games/{game:str}")
async def get_game(gateway: GatewayArg, caller: CallerArg, game: str) -> GameSummary:
    """The game's terms, its seats and the hash of its seed."""
    return summary_of(await gateway.store.existing(checked_game_id(game)))


@get("/games/{game:str}/map")
async def get_map(gateway: GatewayArg, caller: CallerArg, game: str) -> Response[Any]:
    """The map, in the game type's stored form."""
    _, book = await _load(gateway, game)
    return Response(book.stored_map, media_type="application/json")


@get("/games/{game:str}/view")
async def get_view(gateway: GatewayArg, caller: CallerArg, game: str) -> GameView:
    """The open turn under the caller's fog. A caller without a seat is a spectator."""
    played, book = await _load(gateway, game)
    return view_of(book, played, viewer_of(played, caller.account))


@get("/games/{game:str}/options")
async def get_options(gateway: GatewayArg, caller: CallerArg, game: str) -> Any:
    """What the caller may legally order in the open turn."""
    played, book = await _load(gateway, game)
    seat = own_seat(played, caller.account)
    check_started(played)
    check_not_over(played)
    return book.rules(played).options(book.state(played), seat, book.commitments(played, but=seat))


@post("/games/{game:str}/odds", status_code=200)
async def get_odds(gateway: GatewayArg, caller: CallerArg, game: str, data: dict[str, Any]) -> Any:
    """The exact chances of an imagined battle under the game's settings. Nothing is stored."""
    played, book = await _load(gateway, game)
    return await asyncio.to_thread(book.rules(played).odds, data)


@get("/games/{game:str}/turns/{turn:int}")
async def get_turn(gateway: GatewayArg, caller: CallerArg, game: str, turn: TurnArg) -> TurnReport:
    """A past turn's events and the view after it. Turn 0 is the set-up; fog lifts at the end."""
    played, book = await _load(gateway, game)
    opened, closed = turn_places(played, turn)
    stored = gateway.store.log.outcomes(played.id, after=opened - 1, through=closed)
    outcomes = [each.outcome async for each in stored]
    return turn_report(book, played, turn, outcomes, caller.account, lift_fog=played.finished)


@get("/games/{game:str}/standings")
async def get_standings(gateway: GatewayArg, caller: CallerArg, game: str) -> Standings:
    """The standings, with the figures that the caller may see."""
    store, game_id = gateway.store, checked_game_id(game)
    if store.cached(game_id) is None and (projected := await store.projections.standings(game_id)):
        last = await store.log.last_outcome(game_id)
        is_current = last is not None and last.sealed.link == projected.link
        if is_current and caller.account not in projected.players:
            return projected.standings
    played, book = await _load(gateway, game_id)
    return standings_of(book, played, viewer_of(played, caller.account))


@get("/games/{game:str}/export", media_type=_EXPORT_MEDIA_TYPE)
async def export_game(gateway: GatewayArg, caller: CallerArg, game: str) -> Stream:
    """The log as one file for `warlog verify`. While a game has secrets, for auditors only."""
    game_id = checked_game_id(game)
    chunks = await export_of(gateway.store, gateway.submissions, game_id, caller)
    headers = {"Content-Disposition": f'attachment; filename="{game_id}.jsonl"'}
    return Stream(chunks, media_type=_EXPORT_MEDIA_TYPE, headers=headers)


async def _load(gateway: Gateway, game: str) -> tuple[Game, Rulebook]:
    played = await gateway.store.existing(checked_game_id(game))
    return played, await gateway.store.rulebook(played.terms)


ROUTES = [get_game, get_map, get_view, get_options, get_odds, get_turn, get_standings, export_game]
