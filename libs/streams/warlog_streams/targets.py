"""Where a webhook may point: at public addresses, and at the networks that the operator names."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from warlog_events.refusal import RefusalError

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_NOT_PUBLIC = tuple(
    ip_network(each)
    # Some releases of Python call these global. The last is a cloud's address for its own hosts.
    for each in (
        "192.0.0.0/24",
        "192.88.99.0/24",
        "2001::/23",
        "2002::/16",
        "3fff::/20",
        "168.63.129.16/32",
    )
)
_LOOK_UPS = ThreadPoolExecutor(32, "webhook-names")
"""A slow name server must not use up the threads on which NATS's own name is looked up."""


async def _look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().run_in_executor(
        _LOOK_UPS, socket.getaddrinfo, host, None, socket.AF_UNSPEC, socket.SOCK_STREAM
    )
    return list(dict.fromkeys(str(each[4][0]) for each in found))


class Targets:
    def __init__(
        self,
        allowed: Sequence[Network],
        look_up: Callable[[str], Awaitable[list[str]]] = _look_up,
    ) -> None:
        self._allowed = allowed
        self._look_up = look_up

    def checked_url(self, text: str) -> httpx.URL:
        """All that can be said without a name server."""
        url = _parsed(text)
        if address := _literal(url.raw_host.decode()):
            self._check(url, address)
        elif url.host.rstrip(".").rpartition(".")[2] == "localhost":
            self._check(url, IPv4Address("127.0.0.1"))
        elif url.scheme == "http" and not self._allowed:
            raise _needs_tls()
        return url

    async def addresses_of(self, url: httpx.URL) -> list[str]:
        """Those to connect to. A name is refused if any of its addresses is."""
        host = url.raw_host.decode()
        literal = _literal(host)
        addresses = [literal] if literal else map(ip_address, await self._look_up(host))
        return [str(self._check(url, address)) for address in addresses]

    def _check(self, url: httpx.URL, address: Address) -> Address:
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        if any(address in network for network in self._allowed):
            return address
        if not _is_public(address):
            detail = "The target's address is not public, and the operator has not allowed it."
            raise RefusalError("target_refused", detail)
        if url.scheme == "http":
            raise _needs_tls()
        return address


def _parsed(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        is_sound = url.host and url.raw_host.decode().encode("idna") and url.port != 0
    except (httpx.InvalidURL, ValueError):
        is_sound = False
    if not is_sound or url.scheme not in ("http", "https") or (url.port or 0) not in range(2**16):
        raise RefusalError("invalid_url", "A webhook's address is like https://example.org/path.")
    if url.userinfo or b"%" in url.raw_host:
        detail = "A webhook's address holds no user name or password, and its host no space or %."
        raise RefusalError("invalid_url", detail)
    return url


def _literal(host: str) -> Address | None:
    """Resolvers also read "2130706433" and "0x7f.1" as addresses."""
    try:
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (ValueError, OSError):
        return None


def _is_public(address: Address) -> bool:
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    is_special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not is_special


def _needs_tls() -> RefusalError:
    return RefusalError("target_refused", "A target on the public internet needs https.")
