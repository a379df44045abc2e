"""Commands that talk to a gateway."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import httpx
from cyclopts import Parameter
from msgspec import DecodeError

from warlog.terminal import CommandError, fault_line
from warlog_client import Client, ProblemError

T = TypeVar("T")

LOCAL_URL = "http://127.0.0.1:8080"
UrlOption = Annotated[str, Parameter(env_var="WARLOG_URL", help="The gateway's address.")]
TokenOption = Annotated[
    str,
    Parameter(
        env_var="WARLOG_TOKEN",
        show_default=False,
        help="A bearer token or an API key. The variable keeps it out of the list of processes.",
    ),
]

_PATIENCE_S = 3


def with_client(url: str, token: str, work: Callable[[Client], Awaitable[T]]) -> T:
    if not url.startswith(("http://", "https://")):
        raise CommandError(f"--url {url}: must begin with http:// or https://", status=2)
    if not (token.isascii() and token.strip().isprintable()):
        raise CommandError("--token: has characters that no token has", status=2)

    async def connected() -> T:
        address = url.rstrip("/").removesuffix("/v1")
        async with Client(address, token.strip(), patience_s=_PATIENCE_S) as client:
            return await work(client)

    try:
        return asyncio.run(connected())
    except ProblemError as problem:
        faults = "".join(f"\n  {fault_line(fault)}" for fault in problem.faults)
        hint = " Pass --token, or set WARLOG_TOKEN." * (problem.code == "missing_token")
        raise CommandError(f"{problem.detail} ({problem.code}){hint}{faults}") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CommandError(f"{url}: cannot be reached: {error or type(error).__name__}") from None
    except DecodeError:
        raise CommandError(f"{url}: does not answer as a Warlog gateway does") from None
