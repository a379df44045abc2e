"""Routes for judges, and for changing who holds an office or a seat."""

import asyncio
from typing import Annotated, Any

from litestar import Request, Response, get, post
from litestar.params import Parameter

from warlog_engine import admission
from warlog_engine.dockets import docket_of
from warlog_engine.offices import ruling_office, viewer_of
from warlog_engine.questions import normal_decision
from warlog_engine.seat_orders import check_may_look
from warlog_engine.told import Answer, Docket, ImportPreview
from warlog_events import inputs
from warlog_events.record import embed
from warlog_orders.bodies import (
    MAX_MAP_BYTES,
    MAX_RULING_BYTES,
    Appointment,
    NewRuling,
    NewVote,
    Pausing,
    SeatOffer,
    SettingChanges,
)
from warlog_orders.file_forms import file_form
from warlog_orders.gateway import CallerArg, Gateway, GatewayArg, KeyArg, TurnArg
from warlog_orders.routes.answering import PENDING, current, submit
from warlog_orders.watching import TOKEN_IS_OPTIONAL, WatcherArg
from warlog_streams.store import game_of
from warlog_streams.tokens import Caller

_TURN = "/games/{game:str}/turns/{turn:int}"


@get("/games/{game:str}/docket", security=TOKEN_IS_OPTIONAL)
async def get_docket(
    gateway: GatewayArg,
    watcher: WatcherArg,
    game: str,
    from_turn: Annotated[int, Parameter(ge=0, le=999_999_999)] = 0,
) -> Docket:
    """The open questions, and the rulings and notices so far, that the caller may see."""
    played, book = await gateway.load(game)
    return docket_of(book, played, viewer_of(played, watcher.account), from_turn)


@post(
    f"{_TURN}/rulings", status_code=200, responses=PENDING, request_max_body_size=MAX_RULING_BYTES
)
async def make_ruling(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: NewRuling,
    key: KeyArg = None,
) -> Response[Answer]:
    """Answer a `question`, overturn a ruling, or with neither adjust the game. For a judge."""
    rule = inputs.Rule(turn, embed(data.decision), data.reason, data.question, data.overturns)
    return await _submit_decision(gateway, caller, game, key, rule)


@post(f"{_TURN}/votes", status_code=200, responses=PENDING)
async def cast_vote(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: NewVote,
    key: KeyArg = None,
) -> Response[Answer]:
    """Vote on a question, in place of any earlier vote of the caller's. For a judge."""
    vote = inputs.Vote(turn, data.question, embed(data.decision), data.reason)
    return await _submit_decision(gateway, caller, game, key, vote)


@post(f"{_TURN}/pause", status_code=200, responses=PENDING)
async def pause_game(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Pausing,
    key: KeyArg = None,
) -> Response[Answer]:
    """Stop every clock until the game is resumed. For a judge."""
    replica = await current(gateway, game)
    return await submit(gateway, caller, replica, key, inputs.Pause(turn, data.reason))


@post(f"{_TURN}/setting-changes", status_code=200, responses=PENDING)
async def change_settings(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: SettingChanges,
    key: KeyArg = None,
) -> Response[Answer]:
    """Change settings from a future turn, by default the next. For a judge."""
    amend = inputs.Amend(turn, embed(data.changes), data.reason, data.from_turn)
    return await submit(gateway, caller, await current(gateway, game), key, amend)


@post("/games/{game:str}/appointments", status_code=200, responses=PENDING)
async def appoint_judge(
    gateway: GatewayArg, caller: CallerArg, game: str, data: Appointment, key: KeyArg = None
) -> Response[Answer]:
    """Give an account an office, or with a null `office` dismiss it. For the host."""
    appoint = inputs.Appoint(data.account, data.office, data.reason)
    return await submit(gateway, caller, await current(gateway, game), key, appoint)


@post("/games/{game:str}/seat-offers", status_code=200, responses=PENDING)
async def offer_seat(
    gateway: GatewayArg, caller: CallerArg, game: str, data: SeatOffer, key: KeyArg = None
) -> Response[Answer]:
    """Offer a seat to an account, which takes it by joining. For its holder, or a judge."""
    offer = inputs.HandOver(data.seat, data.to, data.reason)
    return await submit(gateway, caller, await current(gateway, game), key, offer)


@post("/games/{game:str}/import-previews", status_code=200, request_max_body_size=MAX_MAP_BYTES)
async def preview_import(
    gateway: GatewayArg, caller: CallerArg, request: Request[Any, Any, Any], game: str
) -> ImportPreview:
    """What a file would change, and the decision that a ruling needs for it. Nothing is stored."""
    played, book = await gateway.load(game)
    ruling_office(played, caller.account)
    admission.check_not_over(played)
    check_may_look(book, played, caller.account)
    form = await file_form(request, book.game_type, "file")
    read_import = book.rules(played).read_import
    async with gateway.maps.one_at_a_time:
        reading = await asyncio.to_thread(
            read_import, book.state(played), form.data, form.companion, form.options
        )
    changes, warnings = list(reading.changes), list(reading.warnings)
    return ImportPreview(played.turn.number, reading.decision, changes, warnings)


async def _submit_decision(
    gateway: Gateway, caller: Caller, game: str, key: str | None, command: inputs.Rule | inputs.Vote
) -> Response[Answer]:
    """A decision of the wrong shape does not reach the log."""
    replica = await current(gateway, game)
    played = game_of(replica)
    if played.office_of(caller.account):
        normal_decision(await gateway.store.rulebook(played.terms), command.decision)
    return await submit(gateway, caller, replica, key, command)


ROUTES = [
    get_docket,
    make_ruling,
    cast_vote,
    pause_game,
    change_settings,
    appoint_judge,
    offer_seat,
    preview_import,
]
