"""Routes for text that people write and read: notes, dry runs of orders, and documents."""

import asyncio
from typing import Annotated

from litestar import Response, get, post
from litestar.params import Parameter, QueryParameter

from warlog_engine import documents
from warlog_engine.offices import viewer_of
from warlog_engine.told import Answer, OrderCheck
from warlog_events import inputs
from warlog_orders.bodies import Note, OrderTrial
from warlog_orders.dry_runs import check_trial
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, TurnArg
from warlog_orders.routes.answering import PENDING, current, submit
from warlog_orders.watching import TOKEN_IS_OPTIONAL, WatcherArg

_Count = Annotated[int | None, Parameter(ge=0, le=999_999_999)]
_Round = Annotated[int | None, QueryParameter(name="round", ge=0, le=999_999_999)]
_Format = Annotated[str | None, QueryParameter(name="format", max_length=16)]

_NEVER_RUN = {
    # A document holds players' text, which no browser may take for a page of ours.
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


@post("/games/{game:str}/turns/{turn:int}/notes", status_code=200, responses=PENDING)
async def commit_note(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Note,
    key: KeyArg = None,
) -> Response[Answer]:
    """Commit orders that are typed as text. The reply has `orders` and what was `understood`."""
    note = inputs.CommitNote(turn, data.text, data.seat, data.reason)
    return await submit(gateway, caller, await current(gateway, game), key, note)


@post("/games/{game:str}/order-checks", status_code=200)
async def check_orders(
    gateway: GatewayArg, caller: CallerArg, game: str, data: OrderTrial
) -> OrderCheck:
    """The faults, warnings and odds of some `orders`, or of a note's `text`. Nothing is stored."""
    played, book = await gateway.load(game)
    return await asyncio.to_thread(check_trial, book, played, caller.account, data)


@get(
    "/games/{game:str}/documents/{name:str}",
    media_type="application/octet-stream",
    security=TOKEN_IS_OPTIONAL,
)
async def get_document(
    gateway: GatewayArg,
    watcher: WatcherArg,
    game: str,
    name: str,
    file_format: _Format = None,
    turn: _Count = None,
    round_number: _Round = None,
) -> Response[bytes]:
    """A report or a sheet as the caller may see it: the latest, or that of a turn or a round."""
    played, book = await gateway.load(game)
    wanted = documents.wanted(book, played, name, file_format, turn, round_number)
    outcomes = await gateway.store.outcomes(played, *wanted.places(played)) if wanted.turns else []
    viewer = viewer_of(played, watcher.account)
    content = await asyncio.to_thread(documents.render, book, played, viewer, wanted, outcomes)
    headers = {"Content-Disposition": f'attachment; filename="{wanted.file_name}"', **_NEVER_RUN}
    return Response(content, media_type=documents.MEDIA_TYPES[wanted.file_format], headers=headers)


ROUTES = [commit_note, check_orders, get_document]
