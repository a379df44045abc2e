"""Routes for the caller's identity and API keys, and for the server's clock."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import Parameter
from msgspec import Meta

from warlog_engine.told_access import ApiKey, Identity, IssuedApiKey, Role, ServerClock
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Account, Body, Name
from warlog_orders.gateway import CallerArg, GatewayArg
from warlog_streams.api_keys import expiry_ms
from warlog_streams.follow_ups import bring_schedules_forward
from warlog_streams.identities import ROLES, check_role
from warlog_streams.local_clock import advance_clock
from warlog_streams.running import CLOCK, now_ms
from warlog_streams.tokens import ACCOUNT_PATTERN, Caller

_BOT_PREFIX = "bot-"
_DAY_MS = 24 * 3600 * 1000
_MOST_AHEAD_MS = 100 * 365 * _DAY_MS

_Owner = Annotated[
    str | None,
    Parameter(pattern=rf"^{ACCOUNT_PATTERN}$(?!\n)", description="For an operator: whose keys."),
]


class NewApiKey(Body, frozen=True):
    name: Name
    roles: Annotated[tuple[Role, ...], Meta(min_length=1, max_length=len(ROLES))] = ("player",)
    expires_in_days: Annotated[int, Meta(ge=1, le=3650)] | None = None
    account: Account | None = None
    """From an operator: a bot's own account, which starts with `bot-`."""


class ClockAdvance(Body, frozen=True):
    by_ms: Annotated[int, Meta(ge=1, le=366 * _DAY_MS)]


@get("/identity")
async def get_identity(caller: CallerArg) -> Identity:
    """The account and the roles that the caller's token or API key stands for."""
    roles = [role for role in ROLES if role in caller.roles]
    return Identity(caller.account, roles, expiry_ms(caller), caller.api_key)


@post("/api-keys")
async def create_api_key(gateway: GatewayArg, caller: CallerArg, data: NewApiKey) -> IssuedApiKey:
    """A key for a program, with some of the caller's roles. Its `token` is shown only here."""
    account = _owner(caller, data.account)
    if account != caller.account and not account.startswith(_BOT_PREFIX):
        detail = f"A key is for your own account, or for one that starts with `{_BOT_PREFIX}`."
        raise RefusalError("not_your_account", detail)
    for role in data.roles:
        check_role(caller, role)
    life_ms = None if data.expires_in_days is None else data.expires_in_days * _DAY_MS
    # With an everyday role of its own, the key never falls back on the default ones.
    roles: list[Role] = ["spectator", *data.roles]
    return await gateway.identities.api_keys.issue(account, data.name, roles, life_ms)


@get("/api-keys")
async def list_api_keys(
    gateway: GatewayArg, caller: CallerArg, account: _Owner = None
) -> list[ApiKey]:
    """The caller's API keys, without their tokens."""
    return await gateway.identities.api_keys.of(_owner(caller, account))


@delete("/api-keys/{key_id:str}")
async def revoke_api_key(
    gateway: GatewayArg, caller: CallerArg, key_id: str, account: _Owner = None
) -> None:
    """End an API key at once, on every gateway. A key may revoke itself."""
    is_itself = key_id == caller.api_key and account in (None, caller.account)
    owner = caller.account if is_itself else _owner(caller, account)
    await gateway.identities.api_keys.revoke(owner, key_id)


@get("/clock", security=[{}])
async def get_clock() -> ServerClock:
    """The server's time, against which deadlines are counted."""
    return ServerClock(now_ms(), CLOCK.ahead_ms)


@post("/clock/advances", status_code=200)
async def advance_local_clock(
    gateway: GatewayArg, caller: CallerArg, data: ClockAdvance
) -> ServerClock:
    """Move the time on for all games, so that their deadlines fire. In local mode only."""
    gateway.check_local_mode("The clock can be advanced")
    if CLOCK.ahead_ms + data.by_ms > _MOST_AHEAD_MS:
        raise RefusalError("invalid_request", "The clock can be at most 100 years ahead.")
    await advance_clock(gateway.store.connection, data.by_ms)
    await bring_schedules_forward(gateway.store.connection, data.by_ms)
    return ServerClock(now_ms(), CLOCK.ahead_ms)


def _owner(caller: Caller, named: str | None) -> str:
    if caller.api_key is not None:
        detail = "An API key cannot manage API keys, or one that leaked could never be shut out."
        raise RefusalError("token_needed", detail)
    if named not in (None, caller.account):
        check_role(caller, "operator")
    return named or caller.account


ROUTES = [
    get_identity,
    create_api_key,
    list_api_keys,
    revoke_api_key,
    get_clock,
    advance_local_clock,
]
