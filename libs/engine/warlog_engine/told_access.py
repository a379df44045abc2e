"""What a caller is told about their identity, their API keys and the server's clock."""

from typing import Literal

from msgspec import Struct

Role = Literal["spectator", "player", "host", "judge", "auditor", "operator"]


class Identity(Struct, frozen=True):
    account: str
    roles: list[Role]
    expires_ms: int | None
    """When the token or the key stops working."""
    api_key: str | None
    """The id of the API key that was sent, if it was one."""


class ApiKey(Struct, frozen=True):
    id: str
    account: str
    name: str
    roles: list[Role]
    created_ms: int
    expires_ms: int | None


class IssuedApiKey(ApiKey, frozen=True):
    token: str
    """Shown this once. The server keeps only its hash."""


class ServerClock(Struct, frozen=True):
    now_ms: int
    ahead_ms: int
    """How far tests have advanced it. Outside local mode, 0."""
