"""Routes for settling disputes."""

from typing import Annotated, Any

from litestar import Request, Response, post
from litestar.openapi import ResponseSpec
from litestar.params import Parameter, QueryParameter
from msgspec.structs import replace

from warlog_engine.told import Answer
from warlog_engine.told_audit import Replay
from warlog_orders.forks import NewFork, creation_of
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, TurnArg, key_or_new
from warlog_orders.replay_process import Wanted
from warlog_orders.replays import MAX_LOG_BYTES, MAX_TURNS, received
from warlog_orders.routes.answering import PENDING, create, current
from warlog_streams.new_games import id_for_creation
from warlog_streams.resolvers import public_keys

_Viewer = Annotated[
    str | None,
    QueryParameter(
        name="as",
        pattern=r"^(spectator|[1-9][0-9]{0,3})$",
        description="A seat's number, or `spectator`. Without it there is no fog.",
    ),
]
_AS_IT_IS = NewFork()
_Limit = Annotated[int, Parameter(ge=1, le=MAX_TURNS)]
_REPLAY = {200: ResponseSpec(Replay, generate_examples=False, description="A page of the log.")}


@post("/replays", status_code=200, request_max_body_size=MAX_LOG_BYTES, responses=_REPLAY)
async def replay_log(
    gateway: GatewayArg,
    caller: CallerArg,
    request: Request[Any, Any, Any],
    viewer: _Viewer = None,
    from_turn: TurnArg = 0,
    limit: _Limit = MAX_TURNS,
) -> Response[bytes]:
    """Verify an export and show its turns. No mod is run, and nothing is stored."""
    with gateway.replays.place_for(caller.account):
        data = await received(request.body())
        own_keys = await public_keys(gateway.store.connection)
        wanted = Wanted(own_keys, viewer, from_turn, limit, gateway.settings.replay_limit_s)
        return Response(await gateway.replays.read(data, wanted), media_type="application/json")


@post("/games/{game:str}/forks", status_code=201, responses=PENDING)
async def fork_game(
    gateway: GatewayArg, caller: CallerArg, game: str, data: NewFork = _AS_IT_IS, key: KeyArg = None
) -> Response[Answer]:
    """Create an unrated game that plays a turn of this one again, with dice of its own.

    The caller is its host. While a game has secrets, this is for auditors only.
    """
    key = key_or_new(key)
    fork_id = await id_for_creation(gateway.store.connection, caller.account, key)
    replica = await gateway.store.current(fork_id)
    if data.turn is None and replica.game and (origin := replica.game.terms.forked_from):
        # A retry means the turn that was open at the first try.
        data = replace(data, turn=origin.turn)
    creation = await creation_of(gateway, caller, await current(gateway, game), data)
    return await create(gateway, caller, replica, key, creation)


ROUTES = [replay_log, fork_game]
