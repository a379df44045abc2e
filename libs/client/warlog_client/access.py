"""The client's calls about its identity, its API keys and the server's clock."""

from collections.abc import Sequence

import jwt

from warlog_client.connection import Connection
from warlog_client.paths import given, joined, query_string
from warlog_engine.told_access import ApiKey, Identity, IssuedApiKey, Role, ServerClock
from warlog_events.record import decode

_KEY_PREFIX = "wlk."


class AccessCalls(Connection):
    _identified: tuple[str, str] | None = None
    """A token, and the account that the server said it stands for."""

    @property
    def account(self) -> str:
        """The id by which others name this client. A provider's token needs `identity` first."""
        if self._identified and self._identified[0] == self.token:
            return self._identified[1]
        if self.token.startswith(_KEY_PREFIX):
            return self.token.split(".")[1]
        if jwt.get_unverified_header(self.token).get("alg") != "HS256":
            raise LookupError("Only the server knows this token's account: await identity() first.")
        return str(jwt.decode(self.token, options={"verify_signature": False})["sub"])

    async def identity(self) -> Identity:
        token, identity = self.token, await self._get("/identity", Identity)
        self._identified = (token, identity.account)
        return identity

    async def create_api_key(
        self,
        name: str,
        roles: Sequence[Role] = ("player",),
        *,
        expires_in_days: int | None = None,
        account: str | None = None,
    ) -> IssuedApiKey:
        """`account` is for an operator, here and in the next two."""
        body = given(name=name, roles=roles, expires_in_days=expires_in_days, account=account)
        return decode(await self._send("POST", "/api-keys", body, may_repeat=False), IssuedApiKey)

    async def api_keys(self, *, account: str | None = None) -> list[ApiKey]:
        return await self._get("/api-keys" + query_string(account=account), list[ApiKey])

    async def revoke_api_key(self, key_id: str, *, account: str | None = None) -> None:
        await self._send("DELETE", joined("api-keys", key_id) + query_string(account=account))

    async def clock(self) -> ServerClock:
        return await self._get("/clock", ServerClock)

    async def advance_clock(self, by_ms: int) -> ServerClock:
        """In local mode. The deadlines that it passes fire just after it returns."""
        sent = await self._send("POST", "/clock/advances", {"by_ms": by_ms}, may_repeat=False)
        return decode(sent, ServerClock)
