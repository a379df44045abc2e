"""Routes that append to a game's log."""

import re
from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import Parameter

from warlog_engine.sent_json import MAX_REASON_LENGTH
from warlog_engine.shaping import commit_of, shaped_action
from warlog_engine.told import Answer
from warlog_events import inputs
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Action, Joining, NewGame, OrderList, Resuming
from warlog_orders.gateway import (
    CallerArg,
    GatewayArg,
    KeyArg,
    SeatArg,
    TurnArg,
    key_or_new,
)
from warlog_orders.new_games import terms_of
from warlog_orders.routes.answering import PENDING, create, current, response_of, submit
from warlog_orders.routes.lists import list_games
from warlog_orders.watching import ANSWERS_OUTSIDERS
from warlog_streams.ids import checked_game_id
from warlog_streams.new_games import id_for_creation
from warlog_streams.store import game_of

_ANY_SEAT = Joining()
_TRY_AGAIN = Resuming()


@post("/games", status_code=201, responses=PENDING)
async def create_game(
    gateway: GatewayArg, caller: CallerArg, data: NewGame, key: KeyArg = None
) -> Response[Answer]:
    """Create a game. The caller is its host, and has no seat until they join."""
    if data.seed is not None:
        gateway.check_local_mode("A seed can be chosen")
    terms = await terms_of(gateway, caller.account, data)
    key = key_or_new(key)
    game_id = await id_for_creation(gateway.store.connection, caller.account, key)
    replica = await gateway.store.current(game_id)
    return await create(gateway, caller, replica, key, inputs.Create(terms, data.seed))


@post("/games/{game:str}/join", status_code=200, responses=PENDING, opt=ANSWERS_OUTSIDERS)
async def join_game(
    gateway: GatewayArg, caller: CallerArg, game: str, data: Joining = _ANY_SEAT, key: KeyArg = None
) -> Response[Answer]:
    """Take a free or offered seat. Random `entropy` keeps the operator from choosing the dice."""
    replica = await current(gateway, game)
    return await submit(
        gateway, caller, replica, key, inputs.Join(data.entropy, data.seat, data.team)
    )


@post("/games/{game:str}/start", status_code=200, responses=PENDING)
async def start_game(
    gateway: GatewayArg, caller: CallerArg, game: str, key: KeyArg = None
) -> Response[Answer]:
    """Start with the seats that are taken. For the host."""
    replica = await current(gateway, game)
    return await submit(gateway, caller, replica, key, inputs.Start())


@put("/games/{game:str}/turns/{turn:int}/orders", responses=PENDING)
async def commit_orders(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: OrderList,
    key: KeyArg = None,
) -> Response[Answer]:
    """Commit the caller's orders, in place of any that they committed earlier in the turn."""
    replica = await current(gateway, game)
    played = game_of(replica)
    book = await gateway.store.rulebook(played.terms)
    commit = commit_of(book, played, caller.account, turn, data.orders, data.seat, data.reason)
    return await submit(gateway, caller, replica, key, commit)


@delete("/games/{game:str}/turns/{turn:int}/orders", status_code=200, responses=PENDING)
async def withdraw_orders(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    key: KeyArg = None,
    seat: SeatArg = None,
    reason: Annotated[str | None, Parameter(min_length=1, max_length=MAX_REASON_LENGTH)] = None,
) -> Response[Answer]:
    """Take the caller's orders back, so that the turn waits for them again."""
    replica = await current(gateway, game)
    return await submit(gateway, caller, replica, key, inputs.Withdraw(turn, seat, reason))


@post("/games/{game:str}/turns/{turn:int}/actions", status_code=200, responses=PENDING)
async def take_action(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Action,
    key: KeyArg = None,
) -> Response[Answer]:
    """Do something that takes effect at once: surrender, vote, or send a mod a message."""
    replica = await current(gateway, game)
    book = await gateway.store.rulebook(game_of(replica).terms)
    act = inputs.Act(turn, shaped_action(book, data.action), data.seat, data.reason)
    return await submit(gateway, caller, replica, key, act)


@post("/games/{game:str}/turns/{turn:int}/resume", status_code=200, responses=PENDING)
async def resume_game(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Resuming = _TRY_AGAIN,
    key: KeyArg = None,
) -> Response[Answer]:
    """Go on after a pause. For the host, and after a judge's pause also for a judge."""
    replica = await current(gateway, game)
    return await submit(
        gateway, caller, replica, key, inputs.Resume(turn, data.skip_failed, data.reason)
    )


@get("/games/{game:str}/requests/{request_id:str}", responses=PENDING, opt=ANSWERS_OUTSIDERS)
async def get_request(
    gateway: GatewayArg, caller: CallerArg, game: str, request_id: str
) -> Response[Answer]:
    """The verdict on a command of the caller's that was answered with 202."""
    if not re.fullmatch(r"[0-9a-f]{32}", request_id):
        raise RefusalError("invalid_id", "A request id is 32 lower-case hexadecimal digits.")
    game_id = checked_game_id(game)
    return response_of(await gateway.submissions.look_up(game_id, caller.account, request_id))


ROUTES = [
    create_game,
    list_games,  # Litestar wants all the methods of a path in one router.
    join_game,
    start_game,
    commit_orders,
    withdraw_orders,
    take_action,
    resume_game,
    get_request,
]
