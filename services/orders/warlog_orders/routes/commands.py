"""Routes that append to a game's log."""

import re

from litestar import Response, delete, get, post, put
from litestar.openapi import ResponseSpec

from warlog_engine.admission import own_seat
from warlog_engine.terms import draw_up_terms
from warlog_engine.told import Answer
from warlog_events import inputs
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Action, Joining, NewGame, OrderList, Resuming
from warlog_orders.gateway import CallerArg, Gateway, GatewayArg, KeyArg, TurnArg, key_or_new
from warlog_orders.shapes import shaped_action, shaped_orders
from warlog_streams.ids import checked_game_id, new_game_id
from warlog_streams.replica import Replica
from warlog_streams.store import game_of
from warlog_streams.tokens import Caller

_PENDING = {
    202: ResponseSpec(
        Answer, generate_examples=False, description="Stored; poll `Location` for the verdict."
    )
}
_ANY_SEAT = Joining()
_TRY_AGAIN = Resuming()


@post("/games", status_code=201, responses=_PENDING)
async def create_game(
    gateway: GatewayArg, caller: CallerArg, data: NewGame, key: KeyArg = None
) -> Response[Answer]:
    """Create a game. The caller is its host, and has no seat until they join."""
    if data.seed is not None:
        gateway.check_local_mode("A seed can be chosen")
    catalog = gateway.store.catalog
    game_type = catalog.newest_game_type(data.game_type)
    mods = [(catalog.newest_mod(game_type.name, mod.name), mod.settings) for mod in data.mods]
    book = await gateway.maps.rulebook(game_type, data.map)
    timeout_ms = data.mod_timeout_seconds * 1000
    terms = draw_up_terms(
        book, data.seats, data.settings, data.preset, mods, data.on_mod_failure, timeout_ms
    )
    key = key_or_new(key)
    game_id = new_game_id(caller.account, key, gateway.store.connection.partitions)
    replica = await gateway.store.current(game_id)
    response = await _submit(gateway, caller, replica, key, inputs.Create(terms, data.seed))
    if response.status_code == 200:
        response.status_code = 201
        response.headers["Location"] = f"/v1/games/{game_id}"
    return response


@post("/games/{game:str}/join", status_code=200, responses=_PENDING)
async def join_game(
    gateway: GatewayArg, caller: CallerArg, game: str, data: Joining = _ANY_SEAT, key: KeyArg = None
) -> Response[Answer]:
    """Take a seat. Random text in `entropy` keeps the operator from choosing the dice."""
    replica = await _current(gateway, game)
    return await _submit(gateway, caller, replica, key, inputs.Join(data.entropy, data.seat))


@post("/games/{game:str}/start", status_code=200, responses=_PENDING)
async def start_game(
    gateway: GatewayArg, caller: CallerArg, game: str, key: KeyArg = None
) -> Response[Answer]:
    """Start with the seats that are taken. For the host."""
    replica = await _current(gateway, game)
    return await _submit(gateway, caller, replica, key, inputs.Start())


@put("/games/{game:str}/turns/{turn:int}/orders", responses=_PENDING)
async def commit_orders(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: OrderList,
    key: KeyArg = None,
) -> Response[Answer]:
    """Commit the caller's orders, in place of any that they committed earlier in the turn."""
    replica = await _current(gateway, game)
    played = game_of(replica)
    seat = own_seat(played, caller.account, data.seat)
    book = await gateway.store.rulebook(played.terms)
    commit = inputs.Commit(turn, shaped_orders(book, played, seat, data.orders), data.seat)
    return await _submit(gateway, caller, replica, key, commit)


@delete("/games/{game:str}/turns/{turn:int}/orders", status_code=200, responses=_PENDING)
async def withdraw_orders(
    gateway: GatewayArg, caller: CallerArg, game: str, turn: TurnArg, key: KeyArg = None
) -> Response[Answer]:
    """Take the caller's orders back, so that the turn waits for them again."""
    replica = await _current(gateway, game)
    return await _submit(gateway, caller, replica, key, inputs.Withdraw(turn))


@post("/games/{game:str}/turns/{turn:int}/actions", status_code=200, responses=_PENDING)
async def take_action(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Action,
    key: KeyArg = None,
) -> Response[Answer]:
    """Do something that takes effect at once: surrender, vote, or send a mod a message."""
    replica = await _current(gateway, game)
    book = await gateway.store.rulebook(game_of(replica).terms)
    act = inputs.Act(turn, shaped_action(book, data.action), data.seat)
    return await _submit(gateway, caller, replica, key, act)


@post("/games/{game:str}/turns/{turn:int}/resume", status_code=200, responses=_PENDING)
async def resume_game(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    turn: TurnArg,
    data: Resuming = _TRY_AGAIN,
    key: KeyArg = None,
) -> Response[Answer]:
    """Go on after a mod has paused the game. For the host."""
    replica = await _current(gateway, game)
    return await _submit(gateway, caller, replica, key, inputs.Resume(turn, data.skip_failed))


@get("/games/{game:str}/requests/{request_id:str}", responses=_PENDING)
async def get_request(
    gateway: GatewayArg, caller: CallerArg, game: str, request_id: str
) -> Response[Answer]:
    """The verdict on a command of the caller's that was answered with 202."""
    if not re.fullmatch(r"[0-9a-f]{32}", request_id):
        raise RefusalError("invalid_id", "A request id is 32 lower-case hexadecimal digits.")
    game_id = checked_game_id(game)
    return _response(await gateway.submissions.look_up(game_id, caller.account, request_id))


async def _current(gateway: Gateway, game: str) -> Replica:
    return await gateway.store.current(checked_game_id(game))


async def _submit(
    gateway: Gateway,
    caller: Caller,
    replica: Replica,
    key: str | None,
    command: inputs.AccountCommand,
) -> Response[Answer]:
    answer = await gateway.submissions.submit(replica, caller.account, key_or_new(key), command)
    return _response(answer)


def _response(answer: Answer) -> Response[Answer]:
    if answer.status == "accepted":
        return Response(answer, status_code=200)
    poll = {"Location": f"/v1/games/{answer.game}/requests/{answer.request}", "Retry-After": "1"}
    return Response(answer, status_code=202, headers=poll)


ROUTES = [
    create_game,
    join_game,
    start_game,
    commit_orders,
    withdraw_orders,
    take_action,
    resume_game,
    get_request,
]
