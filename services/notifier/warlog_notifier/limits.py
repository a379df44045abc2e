"""How often one caller may open a feed at this notifier, and how many they may hold open."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from litestar.connection import ASGIConnection

from warlog_events.refusal import RefusalError
from warlog_notifier.settings import NotifierSettings
from warlog_streams.problems import TooSoonError
from warlog_streams.rates import Rates, network_of
from warlog_streams.tokens import Caller

_TRY_AGAIN_S = 5


class FeedLimits:
    def __init__(self, settings: NotifierSettings) -> None:
        per_address = settings.limit("anonymous_feeds_per_address")
        self.account_rates = Rates(settings.limit("requests_per_minute"))
        self._address_rates = Rates(settings.limit("anonymous_requests_per_minute"))
        self._accounts = _Places(settings.limit("feeds_per_account"), "An account")
        self._addresses = _Places(per_address, "An address without a token")
        # Apart from the anonymous, who would otherwise lock out the players at their address.
        self._arrivals = _Places(per_address, "An address that has yet to say who is calling")

    @asynccontextmanager
    async def admitted(
        self,
        connection: ASGIConnection[Any, Any, Any, Any],
        identify: Callable[[], Awaitable[Caller | None]],
    ) -> AsyncIterator[Caller | None]:
        """Holds one of the caller's places. A refused token counts against its address."""
        address = network_of(connection.client.host) if connection.client else ""
        with self._arrivals.held_by(address):
            try:
                caller = await identify()
            except RefusalError:
                self._address_rates.spend(address, time.monotonic())
                raise
        who, rates, places = (
            (caller.account, self.account_rates, self._accounts)
            if caller
            else (address, self._address_rates, self._addresses)
        )
        rates.spend(who, time.monotonic())
        with places.held_by(who):
            yield caller


class _Places:
    def __init__(self, most: int | None, holder: str) -> None:
        self._most = most
        self._holder = holder
        self._held: Counter[str] = Counter()

    @contextmanager
    def held_by(self, who: str) -> Iterator[None]:
        if self._most is not None and self._held[who] >= self._most:
            detail = f"{self._holder} may have {self._most} feeds open at once."
            raise TooSoonError("rate_limited", detail, _TRY_AGAIN_S)
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]
