"""NATS and the four services as an operator runs them, and the CPU time that they use."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from warlog.local.nats_server import local_cluster
from warlog.local.processes import Process
from warlog.local.stack import Stack, running_stack
from warlog.terminal import CommandError
from warlog_client import Client
from warlog_streams.connection import Connection, connect
from warlog_streams.settings import ServiceSettings
from warlog_streams.tokens import Tokens

_TOKEN_LIFE_S = 24 * 3600
_RATE_LIMIT = {"WARLOG_REQUESTS_PER_MINUTE": "1000000"}
"""Still counted, but a bot on loopback is quicker than the default allows for."""


class Rig:
    def __init__(self, stack: Stack, nodes: list[Process]) -> None:
        self.stack = stack
        self._processes = [*nodes, *stack.processes.values()]
        self._tokens = Tokens(stack.secrets["WARLOG_TOKEN_SECRET"])

    def token(self, *roles: str) -> str:
        """That of a new account."""
        return self._tokens.issue(secrets.token_hex(8), _TOKEN_LIFE_S, roles)

    def client(self, *roles: str) -> Client:
        gateway, notifier = (
            f"http://127.0.0.1:{self.stack.port(n)}" for n in ("orders", "notifier")
        )
        return Client(gateway, self.token(*roles), feed_url=notifier)

    def connection(self) -> AbstractAsyncContextManager[Connection]:
        return connect(ServiceSettings.model_construct(nats_url=self.stack.nats_url), "bench")

    def feed_url(self, game: str) -> str:
        return f"ws://127.0.0.1:{self.stack.port('notifier')}/v1/feeds/games/{game}"

    def cpu_s(self) -> dict[str, float]:
        """User and system time so far, by service. Workers count for the mods service."""
        used: dict[str, float] = {}
        for name, family in self._families():
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    used[name] = used.get(name, 0) + sum(member.cpu_times()[:4])
        return used

    def memory_mb(self) -> dict[str, float]:
        return {name: family[0].memory_info().rss / 1e6 for name, family in self._families()}

    def _families(self) -> Iterator[tuple[str, list[psutil.Process]]]:
        for process in self._processes:
            if not process.is_running:
                raise CommandError(f"{process.name} stopped: {process.last_words()}")
            parent = psutil.Process(process.pid)
            yield process.name.partition("-")[0], [parent, *parent.children(recursive=True)]


@contextmanager
def running_rig(parent: Path | None, nodes: int = 1) -> Iterator[Rig]:
    """Takes no `WARLOG_*` variable, since one could point it at a log that is kept for ever."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("WARLOG_")}
    environment |= _RATE_LIMIT
    with ExitStack() as started:
        folder = Path(started.enter_context(tempfile.TemporaryDirectory(None, "warlog-", parent)))
        cluster: list[Process] = []
        if nodes > 1:
            cluster, url = local_cluster(folder, nodes)
            environment |= {"WARLOG_NATS_URL": url, "WARLOG_STREAM_REPLICAS": str(nodes)}
        for node in cluster:
            node.start()
            started.callback(node.kill)
        stack = running_stack(folder / "services", local_mode=False, environment=environment)
        yield Rig(started.enter_context(stack), cluster)
