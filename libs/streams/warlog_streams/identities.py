"""Who is calling, by any of the three credentials: our token, the provider's, or an API key."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

import jwt

from warlog_engine.told_access import Role
from warlog_events.refusal import RefusalError
from warlog_streams.api_keys import KEY_PREFIX, ApiKeys, revoked_key
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING
from warlog_streams.problems import unavailable
from warlog_streams.provider import ALGORITHMS, Provider
from warlog_streams.provider_keys import ProviderKeys
from warlog_streams.running import wall_ms
from warlog_streams.settings import WebSettings
from warlog_streams.tokens import Caller, Tokens, expired_token

ROLES: tuple[Role, ...] = get_args(Role)

_EVERYDAY_ROLES = frozenset({"spectator", "player", "host", "judge"})
_RECHECK_KEY_S = 3


class Identities:
    def __init__(self, connection: Connection, settings: WebSettings) -> None:
        self.api_keys = ApiKeys(connection)
        self._tokens = Tokens(settings.token_secret.get_secret_value())
        self._default_roles = frozenset(settings.default_roles)
        issuer = settings.oidc_issuer
        self._provider = Provider(settings, ProviderKeys(issuer)) if issuer else None

    async def caller(self, token: str) -> Caller:
        """Whoever is known may watch. One who has no everyday role gets the default ones."""
        try:
            caller = await self._as_signed(token)
        except PASSING:
            raise unavailable() from None
        roles = caller.roles.intersection(ROLES)
        if not roles & _EVERYDAY_ROLES:
            roles |= self._default_roles
        return replace(caller, roles=roles | {"spectator"})

    async def outlive(self, caller: Caller) -> None:
        """Raises `RefusalError` once the credential has expired or was revoked, for a feed."""
        while (left_s := caller.expires_s - wall_ms() / 1000) > 0:
            await asyncio.sleep(min(left_s, _RECHECK_KEY_S) if caller.api_key else left_s)
            with suppress(*PASSING):
                if caller.api_key and not await self.api_keys.exists(
                    caller.account, caller.api_key
                ):
                    raise revoked_key()
        raise expired_token()

    async def _as_signed(self, token: str) -> Caller:
        if token.startswith(KEY_PREFIX):
            return await self.api_keys.caller(token)
        if self._provider and (header := _header_of(token)).get("alg") in ALGORITHMS:
            return await self._provider.caller(token, header.get("kid"), header["alg"])
        return self._tokens.caller(token)


def check_role(caller: Caller, *roles: Role) -> None:
    if caller.roles.isdisjoint(roles):
        raise RefusalError("role_needed", f"This needs the role {' or '.join(roles)}.")


def _header_of(token: str) -> dict[str, Any]:
    try:
        return jwt.get_unverified_header(token)
    except (jwt.InvalidTokenError, UnicodeError, RecursionError):
        return {}
