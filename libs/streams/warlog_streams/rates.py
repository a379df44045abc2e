"""How fast one caller may send requests to this replica."""

import ipaddress
import math

from cachetools import LRUCache

from warlog_streams.problems import TooSoonError

_CALLERS_TRACKED = 100_000
_MINUTE_S = 60


class Rates:
    """A bucket for each caller that holds a minute's requests, and refills evenly."""

    def __init__(self, per_minute: int | None) -> None:
        self._per_minute = per_minute
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_CALLERS_TRACKED)

    def spend(self, caller: str, at_s: float) -> None:
        if (size := self._per_minute) is None:
            return
        left, since_s = self._buckets.get(caller, (size, at_s))
        left = min(size, left + (at_s - since_s) * size / _MINUTE_S)
        if left < 1:
            wait_s = math.ceil((1 - left) * _MINUTE_S / size)
            raise TooSoonError("rate_limited", f"You may send {size} requests a minute.", wait_s)
        self._buckets[caller] = (left - 1, at_s)


def network_of(host: str) -> str:
    """One subscriber has a whole /64 of IPv6 addresses."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
