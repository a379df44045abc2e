"""What a Kubernetes Service does: each new connection goes to a replica that was lately ready."""

import asyncio
import itertools
from contextlib import asynccontextmanager, closing, suppress

from warlog_streams.running import cancel_all, in_background

PROBE_EVERY_S = 0.25


@asynccontextmanager
async def balancer(site, *names):
    """Its address. A connection that a replica refuses is not tried elsewhere."""
    ready, turns, relays = list(names), itertools.count(), []

    async def probe():
        while True:
            await asyncio.sleep(PROBE_EVERY_S)
            ready[:] = [name for name in names if await site.is_ready(name)]

    async def relay(reader, writer):
        with closing(writer), suppress(OSError):
            if ready:
                port = site.stack.port(ready[next(turns) % len(ready)])
                answers, requests = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(_copy(reader, requests), _copy(answers, writer))

    def on_connection(reader, writer):
        relays.append(asyncio.create_task(relay(reader, writer)))

    server = await asyncio.start_server(on_connection, "127.0.0.1", 0)
    try:
        async with in_background(probe()):
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        await cancel_all(*relays)


async def _copy(reader, writer):
    with closing(writer), suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()
