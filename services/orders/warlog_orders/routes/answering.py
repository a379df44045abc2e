"""What every route that appends a command has in common."""

from litestar import Response
from litestar.openapi import ResponseSpec

from warlog_engine.told import Answer
from warlog_events.inputs import AccountCommand, Create
from warlog_orders.gateway import Gateway, key_or_new
from warlog_streams.ids import checked_game_id
from warlog_streams.replica import Replica
from warlog_streams.tokens import Caller

PENDING = {
    202: ResponseSpec(
        Answer, generate_examples=False, description="Stored; poll `Location` for the verdict."
    )
}


async def current(gateway: Gateway, game: str) -> Replica:
    return await gateway.store.current(checked_game_id(game))


async def submit(
    gateway: Gateway, caller: Caller, replica: Replica, key: str | None, command: AccountCommand
) -> Response[Answer]:
    answer = await gateway.submissions.submit(replica, caller.account, key_or_new(key), command)
    return response_of(answer)


async def create(
    gateway: Gateway, caller: Caller, replica: Replica, key: str, command: Create
) -> Response[Answer]:
    if replica.game is None:
        await gateway.allowances.spend_on_game(caller.account, replica.game_id)
    response = await submit(gateway, caller, replica, key, command)
    if response.status_code == 200:
        response.status_code = 201
        response.headers["Location"] = f"/v1/games/{replica.game_id}"
    return response


def response_of(answer: Answer) -> Response[Answer]:
    if answer.status == "accepted":
        return Response(answer, status_code=200)
    poll = {"Location": f"/v1/games/{answer.game}/requests/{answer.request}", "Retry-After": "1"}
    return Response(answer, status_code=202, headers=poll)
