"""One HTTP request to a webhook's target, at an address that has been checked."""

import asyncio
import socket
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import httpx

from warlog_engine.told_webhooks import FailureCause
from warlog_events.refusal import RefusalError
from warlog_streams.targets import Targets

_CONNECT_S = 5.0
_MOST_ADDRESSES = 3
_LONGEST_RETRY_AFTER_S = 3600


@dataclass(frozen=True)
class Miss:
    cause: FailureCause
    status: int | None = None
    retry_after_s: float = 0


async def post(
    targets: Targets, url: str, headers: Mapping[str, str], body: bytes, timeout_s: float
) -> Miss | None:
    try:
        async with asyncio.timeout(timeout_s):
            target = targets.checked_url(url)
            addresses = await targets.addresses_of(target)
            for address in addresses[:_MOST_ADDRESSES]:
                try:
                    return _verdict(await _send(target, address, headers, body))
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    continue
            return Miss("unreachable")
    except RefusalError:
        return Miss("target_refused")
    except socket.gaierror:
        return Miss("unknown_host")
    except (TimeoutError, httpx.TimeoutException):
        return Miss("timeout")
    except (httpx.HTTPError, OSError):
        return Miss("unreachable")


async def _send(
    target: httpx.URL, address: str, headers: Mapping[str, str], body: bytes
) -> httpx.Response:
    """Connects to the address itself, so the name cannot come to mean another one meanwhile.

    A bare transport follows no redirect, uses no proxy and keeps no cookie. The body of the answer
    is never read.
    """
    request = httpx.Request(
        "POST",
        target.copy_with(host=address),
        headers={**headers, "host": target.netloc.decode(), "user-agent": "Warlog"},
        content=body,
        extensions={"sni_hostname": target.raw_host.decode(), "timeout": {"connect": _CONNECT_S}},
    )
    async with httpx.AsyncHTTPTransport(verify=_tls_context()) as transport:
        response = await transport.handle_async_request(request)
        await response.aclose()
        return response


def _verdict(response: httpx.Response) -> Miss | None:
    if response.is_success:
        return None
    try:
        asked_s = min(float(response.headers.get("retry-after", 0)), _LONGEST_RETRY_AFTER_S)
    except ValueError:
        asked_s = 0
    cause: FailureCause = "redirect" if response.is_redirect else "bad_status"
    return Miss(cause, response.status_code, asked_s if asked_s > 0 else 0)


@cache
def _tls_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()
