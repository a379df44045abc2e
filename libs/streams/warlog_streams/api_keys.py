"""API keys: long-lived credentials for programs, stored as hashes and revocable at once."""

import hmac
import re
import secrets
from collections.abc import Iterable

from warlog_engine.told_access import ApiKey, IssuedApiKey, Role
from warlog_events.record import Record, digest
from warlog_events.refusal import RefusalError
from warlog_streams.account_records import AccountRecords
from warlog_streams.connection import Connection
from warlog_streams.layout import API_KEYS
from warlog_streams.running import wall_ms
from warlog_streams.tokens import ACCOUNT_PATTERN, Caller, expired_token

KEY_PREFIX = "wlk."
MAX_KEYS = 32

_KEY = re.compile(rf"{re.escape(KEY_PREFIX)}({ACCOUNT_PATTERN})\.([0-9a-f]{{16}})\.[0-9a-f]{{64}}")
_NEVER_S = 253_402_300_799
"""The end of the year 9999: a feed's time limit must be a finite number."""


class _StoredKey(Record):
    name: str
    roles: tuple[Role, ...]
    created_ms: int
    expires_ms: int | None
    token_hash: str
    """A fast hash is enough for 256 random bits."""


class _KeyRing(Record):
    keys: dict[str, _StoredKey] = {}


class ApiKeys:
    def __init__(self, connection: Connection) -> None:
        self._rings = AccountRecords(connection, API_KEYS, _KeyRing())

    async def issue(
        self, account: str, name: str, roles: Iterable[Role], life_ms: int | None
    ) -> IssuedApiKey:
        key_id, created_ms = secrets.token_hex(8), wall_ms()
        token = f"{KEY_PREFIX}{account}.{key_id}.{secrets.token_hex(32)}"
        expires_ms = None if life_ms is None else created_ms + life_ms
        granted = sorted(set(roles))
        stored = _StoredKey(name, tuple(granted), created_ms, expires_ms, digest(token.encode()))

        def with_key(ring: _KeyRing) -> _KeyRing:
            if len(ring.keys) >= MAX_KEYS:
                detail = f"An account has at most {MAX_KEYS} API keys. Revoke one first."
                raise RefusalError("too_many_api_keys", detail)
            return _KeyRing({**ring.keys, key_id: stored})

        await self._rings.change(account, with_key)
        return IssuedApiKey(key_id, account, name, granted, created_ms, expires_ms, token)

    async def of(self, account: str) -> list[ApiKey]:
        """The oldest first."""
        listed = [
            ApiKey(key_id, account, key.name, list(key.roles), key.created_ms, key.expires_ms)
            for key_id, key in (await self._rings.read(account)).keys.items()
        ]
        return sorted(listed, key=lambda key: key.created_ms)

    async def revoke(self, account: str, key_id: str) -> None:
        def without_key(ring: _KeyRing) -> _KeyRing:
            if key_id not in ring.keys:
                raise RefusalError("unknown_api_key", "The account has no API key with this id.")
            return _KeyRing({each: key for each, key in ring.keys.items() if each != key_id})

        await self._rings.change(account, without_key)

    async def exists(self, account: str, key_id: str) -> bool:
        return key_id in (await self._rings.read(account)).keys

    async def caller(self, token: str) -> Caller:
        if (parts := _KEY.fullmatch(token)) is None:
            raise revoked_key()
        account, key_id = parts.groups()
        key = (await self._rings.read(account)).keys.get(key_id)
        if key is None or not hmac.compare_digest(key.token_hash, digest(token.encode())):
            raise revoked_key()
        expires_s = _NEVER_S if key.expires_ms is None else key.expires_ms / 1000
        if expires_s <= wall_ms() / 1000:
            raise expired_token()
        return Caller(account, frozenset(key.roles), expires_s, key_id)


def expiry_ms(caller: Caller) -> int | None:
    return round(caller.expires_s * 1000) if caller.expires_s < _NEVER_S else None


def revoked_key() -> RefusalError:
    return RefusalError("invalid_token", "The API key was revoked, or is not one of this server's.")
