"""Loopback proxies: links that can be cut, and load balancers that follow readiness."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import Connection
from typing import Literal, cast

import uvloop

LOOPBACK = "127.0.0.1"

LinkState = Literal["up", "reset", "silent"]
"""`reset` breaks connections at once. `silent` tells nobody, and delivers late if it can."""

_PROBE_EVERY_S = 0.5
_PROBE_TIMEOUT_S = 1.0
_MISSES_TO_LEAVE = 2


@dataclass(frozen=True)
class Backend:
    port: int
    health_port: int


class _End(asyncio.Protocol):
    """One side of a connection through a proxy."""

    def __init__(self, link: "_Link | None", other: "_End | None" = None) -> None:
        self.link, self.other = link, other
        self.transport: asyncio.Transport
        self._held: list[bytes] = []
        self._is_lost = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._held.append(data)
        self.pass_on()

    def connection_lost(self, _: Exception | None) -> None:
        self._is_lost = True
        self.pass_on()

    def pass_on(self) -> None:
        if self.link is None or self.other is None or self.link.state == "silent":
            return
        held, self._held = self._held, []
        if not self.other.transport.is_closing():
            self.other.transport.writelines(held)
        if self._is_lost:
            self.other.transport.close()
            self.link.ends.discard(self)


class _Link:
    """The connections from one place to one port."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.state: LinkState = "up"
        self.ends: set[_End] = set()
        self._audible = asyncio.Event()
        self._audible.set()

    def become(self, state: LinkState) -> None:
        self.state = state
        (self._audible.clear if state == "silent" else self._audible.set)()
        for end in list(self.ends):
            if state == "reset":
                end.transport.abort()
            else:
                end.pass_on()

    async def carry(self, near: _End) -> bool:
        await self._audible.wait()
        if self.state == "reset":
            return False
        try:
            _, far = await asyncio.get_running_loop().create_connection(
                lambda: _End(None, near), LOOPBACK, self.port
            )
        except OSError:
            return False
        near.other, near.link, far.link = far, self, self
        self.ends |= {near, far}
        near.pass_on()
        far.pass_on()
        return True


class _Entrance:
    """Listens, and gives each connection to the next of its links that takes it."""

    def __init__(self, links: Sequence[_Link]) -> None:
        self._links = list(links)
        self._turns = count()
        self._connecting: set[asyncio.Task[None]] = set()

    async def listen(self, port: int) -> None:
        await asyncio.get_running_loop().create_server(self._accept, LOOPBACK, port, backlog=512)

    def _accept(self) -> _End:
        near = _End(None)
        # Not at once, since `near` has no transport yet.
        asyncio.get_running_loop().call_soon(self._begin, near)
        return near

    def _begin(self, near: _End) -> None:
        self._connecting.add(task := asyncio.create_task(self._connect(near)))
        task.add_done_callback(self._connecting.discard)

    async def _connect(self, near: _End) -> None:
        first = next(self._turns) % len(self._links)
        for link in self._links[first:] + self._links[:first]:
            if await link.carry(near):
                return
        near.transport.abort()


async def _follow_readiness(backends: Sequence[Backend], links: Sequence[_Link]) -> None:
    """A replica that is not ready loses its connections, unless no other is ready either."""
    misses = [0] * len(backends)
    while True:
        answers = await asyncio.gather(*(is_ready(each.health_port) for each in backends))
        misses = [0 if ready else n + 1 for ready, n in zip(answers, misses, strict=True)]
        for link, missed in zip(links, misses, strict=True):
            link.become("reset" if missed >= _MISSES_TO_LEAVE and any(answers) else "up")
        await asyncio.sleep(_PROBE_EVERY_S)


async def is_ready(health_port: int) -> bool:
    with suppress(OSError):
        async with asyncio.timeout(_PROBE_TIMEOUT_S):
            reader, writer = await asyncio.open_connection(LOOPBACK, health_port)
            try:
                writer.write(b"GET /readyz HTTP/1.1\r\nHost: chaos\r\nConnection: close\r\n\r\n")
                return b" 200 " in await reader.readline()
            finally:
                writer.close()
    return False


def run_proxies(
    links: Mapping[int, int], fronts: Mapping[int, Sequence[Backend]], orders: Connection
) -> None:
    """Both mappings are by the port to listen on. An order is some links' ports and a state."""

    async def serve() -> None:
        by_port = {port: _Link(target) for port, target in links.items()}
        for port, link in by_port.items():
            await _Entrance([link]).listen(port)
        probing = []
        for port, backends in fronts.items():
            balanced = [_Link(backend.port) for backend in backends]
            await _Entrance(balanced).listen(port)
            probing.append(_follow_readiness(backends, balanced))

        def obey() -> None:
            ports, state = orders.recv()
            for port in ports:
                by_port[port].become(state)
            orders.send("done")

        asyncio.get_running_loop().add_reader(orders.fileno(), obey)
        await asyncio.gather(*probing)

    uvloop.run(serve())
