"""The signing keys of an OpenID Connect provider, found by discovery and kept through rotation."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import httpx
import jwt
import structlog
from msgspec import Struct

from warlog_events.record import decode
from warlog_events.refusal import RefusalError
from warlog_streams.errors import describe
from warlog_streams.settings import checked_provider_url

log = structlog.get_logger(__name__)

T = TypeVar("T")

FRESH_FOR_S = 300
USABLE_FOR_S = 24 * 3600
"""Players go on through an outage of the provider, but a withdrawn key does not last for ever."""
FETCH_PAUSE_S = 10
"""Anyone can send a token that names an unknown key, and must not flood the provider with it."""

_TIMEOUT_S = 5
_MAX_DOCUMENT_BYTES = 1024 * 1024


class _Discovery(Struct):
    issuer: str
    jwks_uri: str


class _KeySet(Struct):
    keys: list[dict[str, Any]]


class ProviderKeys:
    def __init__(self, issuer: str, clock_s: Callable[[], float] = time.monotonic) -> None:
        self._issuer = issuer
        self._clock_s = clock_s
        self._keys: list[dict[str, Any]] = []
        self._fetched_s = self._tried_s = float("-inf")
        self._one_fetch = asyncio.Lock()

    async def find(self, key_id: str | None, algorithm: str) -> list[jwt.PyJWK]:
        """The keys that could have signed a token with this header."""
        known = self._matching(key_id, algorithm)
        is_stale = self._clock_s() - self._fetched_s > FRESH_FOR_S
        # Only one request waits for a provider that is slow, unless the others cannot do without.
        if not known or (is_stale and not self._one_fetch.locked()):
            await self._refresh()
            known = self._matching(key_id, algorithm)
        is_out_of_reach = self._fetched_s < self._tried_s
        if is_out_of_reach and (not known or self._clock_s() - self._fetched_s > USABLE_FOR_S):
            raise RefusalError("unavailable", "The identity provider's keys cannot be read now.")
        return known

    def _matching(self, key_id: str | None, algorithm: str) -> list[jwt.PyJWK]:
        found = []
        for key in self._keys:
            is_meant = key.get("use", "sig") == "sig" and key.get("alg", algorithm) == algorithm
            if is_meant and key_id in (None, key.get("kid")):
                with suppress(jwt.PyJWTError):
                    found.append(jwt.PyJWK(key, algorithm))
        return found

    async def _refresh(self) -> None:
        async with self._one_fetch:
            if self._clock_s() - self._tried_s < FETCH_PAUSE_S:
                return
            try:
                async with asyncio.timeout(_TIMEOUT_S):
                    self._keys = await self._fetch()
            except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError) as error:
                log.warning("cannot read the identity provider's keys", cause=describe(error))
                self._tried_s = self._clock_s()
            else:
                self._fetched_s = self._tried_s = self._clock_s()

    async def _fetch(self) -> list[dict[str, Any]]:
        async with httpx.AsyncClient() as http:
            address = f"{self._issuer.rstrip('/')}/.well-known/openid-configuration"
            found = await _read(http, address, _Discovery)
            if found.issuer != self._issuer:
                raise ValueError(f"it calls itself {found.issuer}, unlike WARLOG_OIDC_ISSUER")
            return (await _read(http, checked_provider_url(found.jwks_uri), _KeySet)).keys


async def _read(http: httpx.AsyncClient, address: str, kind: type[T]) -> T:
    body = bytearray()
    async with http.stream("GET", address) as response:
        async for chunk in response.raise_for_status().aiter_bytes():
            body += chunk
            if len(body) > _MAX_DOCUMENT_BYTES:
                raise ValueError(f"{address} is over {_MAX_DOCUMENT_BYTES} bytes")
    return decode(bytes(body), kind)
