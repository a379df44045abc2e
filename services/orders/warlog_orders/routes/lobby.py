"""Routes that gather a game's players. Each appends to its log."""

from typing import Annotated

from litestar import Response, delete, post
from litestar.params import Parameter

from warlog_engine.lobby import bot_account
from warlog_engine.told import Answer
from warlog_events import inputs
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg
from warlog_orders.lobby_bodies import AccountArg, Kicking, NewInvitation, SeatChoice
from warlog_orders.routes.answering import PENDING, current, submit
from warlog_orders.watching import ANSWERS_OUTSIDERS

_ANY_SEAT = SeatChoice()


@post("/games/{game:str}/invitations", status_code=200, responses=PENDING)
async def invite(
    gateway: GatewayArg, caller: CallerArg, game: str, data: NewInvitation, key: KeyArg = None
) -> Response[Answer]:
    """Invite an account. With a `seat` or a `team`, a seat is kept for it. For the host."""
    command = inputs.Invite(data.account, data.seat, data.team)
    return await submit(gateway, caller, await current(gateway, game), key, command)


@delete("/games/{game:str}/invitations/{account:str}", status_code=200, responses=PENDING)
async def withdraw_invitation(
    gateway: GatewayArg, caller: CallerArg, game: str, account: AccountArg, key: KeyArg = None
) -> Response[Answer]:
    """Take an invitation back. For the host."""
    command = inputs.Uninvite(account)
    return await submit(gateway, caller, await current(gateway, game), key, command)


@post("/games/{game:str}/decline", status_code=200, responses=PENDING, opt=ANSWERS_OUTSIDERS)
async def decline_invitation(
    gateway: GatewayArg, caller: CallerArg, game: str, key: KeyArg = None
) -> Response[Answer]:
    """Turn the caller's invitation down. To accept it, join."""
    return await submit(gateway, caller, await current(gateway, game), key, inputs.Decline())


@post("/games/{game:str}/leave", status_code=200, responses=PENDING, opt=ANSWERS_OUTSIDERS)
async def leave_game(
    gateway: GatewayArg, caller: CallerArg, game: str, key: KeyArg = None
) -> Response[Answer]:
    """Give the caller's seat up, before the game starts."""
    return await submit(gateway, caller, await current(gateway, game), key, inputs.Leave())


@post("/games/{game:str}/kick", status_code=200, responses=PENDING)
async def kick_player(
    gateway: GatewayArg, caller: CallerArg, game: str, data: Kicking, key: KeyArg = None
) -> Response[Answer]:
    """Unseat a player before the game starts. They need an invitation to return. For the host."""
    command = inputs.Kick(data.account)
    return await submit(gateway, caller, await current(gateway, game), key, command)


@post("/games/{game:str}/seat-changes", status_code=200, responses=PENDING)
async def change_seat(
    gateway: GatewayArg, caller: CallerArg, game: str, data: SeatChoice, key: KeyArg = None
) -> Response[Answer]:
    """Move to a free `seat`, or to one in a `team`, before the game starts."""
    command = inputs.ChangeSeat(data.seat, data.team)
    return await submit(gateway, caller, await current(gateway, game), key, command)


@post("/games/{game:str}/bots", status_code=200, responses=PENDING)
async def add_bot(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    data: SeatChoice = _ANY_SEAT,
    key: KeyArg = None,
) -> Response[Answer]:
    """Give a free seat to the game type's bot, which makes the game unrated. For the host."""
    command = inputs.AddBot(data.seat, data.team)
    return await submit(gateway, caller, await current(gateway, game), key, command)


@delete("/games/{game:str}/bots/{seat:int}", status_code=200, responses=PENDING)
async def remove_bot(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    seat: Annotated[int, Parameter(ge=1, le=inputs.MAX_SEATS)],
    key: KeyArg = None,
) -> Response[Answer]:
    """Free a bot's seat, before the game starts. For the host."""
    command = inputs.Kick(bot_account(seat))
    return await submit(gateway, caller, await current(gateway, game), key, command)


@post("/games/{game:str}/cancel", status_code=200, responses=PENDING)
async def cancel_game(
    gateway: GatewayArg, caller: CallerArg, game: str, key: KeyArg = None
) -> Response[Answer]:
    """Call off a game that has not started. For the host."""
    return await submit(gateway, caller, await current(gateway, game), key, inputs.Cancel())


ROUTES = [
    invite,
    withdraw_invitation,
    decline_invitation,
    leave_game,
    kick_player,
    change_seat,
    add_bot,
    remove_bot,
    cancel_game,
]
