"""Reading uploaded logs, each in a process of its own: a file can make the rules run for ever."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress

from warlog_events.record import decode, encode
from warlog_events.refusal import RefusalError
from warlog_orders import replay_process
from warlog_streams.problems import unavailable

MAX_LOG_BYTES = 64 * 1024 * 1024
MAX_TURNS = 1000
UPLOAD_LIMIT_S = 120.0

_MOST_WAITING = 8
_MOST_OF_ONE_ACCOUNT = 2


class Replays:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._waiting: list[str] = []

    @contextmanager
    def place_for(self, account: str) -> Iterator[None]:
        """Taken before the file is read, which bounds the memory that files take."""
        waiting = self._waiting
        if len(waiting) >= _MOST_WAITING or waiting.count(account) >= _MOST_OF_ONE_ACCOUNT:
            raise RefusalError("queue_full", "Too many logs are waiting to be read. Try again.")
        waiting.append(account)
        try:
            yield
        finally:
            waiting.remove(account)

    async def read(self, data: bytes, wanted: replay_process.Wanted) -> bytes:
        """A `Replay` as JSON."""
        async with self._one_at_a_time:
            status, output = await _run(encode(wanted) + b"\n" + data)
        if status == replay_process.REFUSED:
            raise RefusalError(*decode(output, tuple[str, str]))
        if status == -signal.SIGALRM:
            detail = f"The log takes more than {wanted.limit_s:g} s to read. Use `warlog replay`."
            raise RefusalError("replay_too_costly", detail)
        if status:
            raise unavailable()
        return output


async def received(body: Awaitable[bytes]) -> bytes:
    """An upload that stalls must not keep its place in the queue."""
    try:
        async with asyncio.timeout(UPLOAD_LIMIT_S):
            return await body
    except TimeoutError:
        detail = f"The log did not arrive within {UPLOAD_LIMIT_S:g} s. Use `warlog replay`."
        raise RefusalError("too_slow", detail) from None


async def _run(request: bytes) -> tuple[int, bytes]:
    # Our variables hold the gateway's secrets.
    environment = {k: v for k, v in os.environ.items() if not k.upper().startswith("WARLOG_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", replay_process.__name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=environment,
    )
    try:
        output, _ = await process.communicate(request)
        return await process.wait(), output
    finally:
        with suppress(ProcessLookupError):
            process.kill()
