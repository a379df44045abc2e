"""Three NATS nodes and two replicas of each service, with a proxy on every link between them."""

import asyncio
import json
import os
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import httpx

from chaos.children import FORKING, Child
from chaos.links import LOOPBACK, Backend, LinkState, is_ready, run_proxies
from chaos.unfenced import take_the_fence_out
from warlog.local.nats_server import find_server
from warlog.local.processes import free_port
from warlog.main import main as warlog_main
from warlog.terminal import CommandError
from warlog_engine.catalog import Catalog
from warlog_streams.layout import GAMES

SERVICES = ("orders", "resolver", "mods", "notifier")
REPLICAS = {service: (f"{service}-1", f"{service}-2") for service in SERVICES}
NODES = ("nats-1", "nats-2", "nats-3")

_FRONTED = ("orders", "notifier")
_START_LIMIT_S = 120
_LOOK_EVERY_S = 0.1


class Cluster:
    def __init__(self, folder: Path, fenced: bool) -> None:
        self.token_secret = secrets.token_hex(32)
        self._folder = folder
        self._fenced = fenced
        self._secrets = {name: secrets.token_hex(32) for name in ("nats", "signing", "sealing")}
        replicas = [name for names in REPLICAS.values() for name in names]
        self._ports = {name: free_port() for name in (*NODES, *replicas)}
        self._health_ports = {name: free_port() for name in (*NODES, *replicas)}
        self._route_ports = {node: free_port() for node in NODES}
        self._fronts = {service: free_port() for service in _FRONTED}
        self._links = {(a, b): free_port() for a in (*NODES, *replicas) for b in NODES if a != b}
        self._dead_end = socket.socket()
        self._dead_end.bind((LOOPBACK, 0))
        self._orders, heard = FORKING.Pipe()
        (logs := folder / "logs").mkdir()
        runs: dict[str, Callable[[], object]] = {
            "proxies": partial(run_proxies, self._link_targets(), self._backends(), heard),
            **{node: partial(self._run_node, find_server(), node) for node in NODES},
            **{name: partial(self._run_service, name) for name in replicas},
        }
        self.children = {name: Child(name, run, logs) for name, run in runs.items()}

    def url(self, service: str) -> str:
        return f"http://{LOOPBACK}:{self._fronts[service]}"

    @property
    def nats_url(self) -> str:
        """Past the proxies."""
        return self._nats_urls(self._ports[node] for node in NODES)

    def start(self) -> None:
        for service in SERVICES:
            import_module(f"warlog_{service}.service")
        Catalog().mods  # noqa: B018
        self.children["proxies"].start()
        for node in NODES:
            self.children[node].start()
        self._initialise()
        for names in REPLICAS.values():
            for name in names:
                self.children[name].start()
        give_up_s = time.monotonic() + _START_LIMIT_S
        while waited_for := self.not_ready():
            for child in self.children.values():
                if child.has_died or (child.name in waited_for and time.monotonic() > give_up_s):
                    raise CommandError(f"{child.name} did not start: {child.last_words()}")
            time.sleep(_LOOK_EVERY_S)

    def stop(self) -> None:
        for child in self.children.values():
            child.send(signal.SIGKILL)
        for child in self.children.values():
            child.reap()
        self._dead_end.close()

    def not_ready(self) -> list[str]:
        async def ask(names: list[str]) -> list[str]:
            answers = await asyncio.gather(*(is_ready(self._health_ports[name]) for name in names))
            return [name for name, ready in zip(names, answers, strict=True) if not ready]

        behind = [node for node in NODES if self._monitor(node, "healthz").get("status") != "ok"]
        return behind + asyncio.run(ask([name for names in REPLICAS.values() for name in names]))

    def leader(self) -> str | None:
        """The node that leads the log's stream."""
        for node in NODES:
            for account in self._monitor(node, "jsz?streams=true").get("account_details", ()):
                for stream in account.get("stream_detail", ()):
                    if stream["name"] == GAMES and stream["cluster"].get("leader") == node:
                        return node
        return None

    def set_links(self, these: Collection[str], those: Collection[str], state: LinkState) -> None:
        """Those between the two groups, whichever side has dialled."""
        ports = [
            port
            for (a, b), port in self._links.items()
            if (a in these and b in those) or (a in those and b in these)
        ]
        self._orders.send((ports, state))
        if not self._orders.poll(_START_LIMIT_S):
            raise CommandError(f"the proxies failed: {self.children['proxies'].last_words()}")
        self._orders.recv()

    def _monitor(self, node: str, page: str) -> dict[str, Any]:
        with suppress(httpx.HTTPError):
            url = f"http://{LOOPBACK}:{self._health_ports[node]}/{page}"
            return dict(httpx.get(url, timeout=2, verify=False, trust_env=False).json())
        return {}

    def _link_targets(self) -> dict[int, int]:
        return {
            port: (self._route_ports if a in NODES else self._ports)[b]
            for (a, b), port in self._links.items()
        }

    def _backends(self) -> dict[int, list[Backend]]:
        return {
            port: [Backend(self._ports[n], self._health_ports[n]) for n in REPLICAS[service]]
            for service, port in self._fronts.items()
        }

    def _nats_urls(self, ports: Iterable[int]) -> str:
        return ",".join(f"nats://{self._secrets['nats']}@{LOOPBACK}:{port}" for port in ports)

    def _run_node(self, program: str, node: str) -> None:
        routes = [port for (a, _), port in self._links.items() if a == node]
        secret = self._secrets["nats"]
        config = {
            "server_name": node,
            "listen": f"{LOOPBACK}:{self._ports[node]}",
            "http": f"{LOOPBACK}:{self._health_ports[node]}",
            "authorization": {"token": secret},
            "ping_interval": "5s",
            "jetstream": {"store_dir": str(self._folder / node), "sync_interval": "always"},
            "cluster": {
                "name": "chaos",
                "ping_interval": "2s",
                "listen": f"{LOOPBACK}:{self._route_ports[node]}",
                "authorization": {"user": "route", "password": secret},
                "routes": [f"nats://route:{secret}@{LOOPBACK}:{port}" for port in routes],
                # Or nodes and clients would learn the real addresses, and go round a cut link.
                "advertise": f"{LOOPBACK}:{self._dead_end.getsockname()[1]}",
                "no_advertise": True,
            },
        }
        (file := self._folder / f"{node}.conf").touch(mode=0o600)
        file.write_text(json.dumps(config, indent=2, ensure_ascii=False), "utf-8")
        os.execv(program, [program, "--config", str(file)])

    def _initialise(self) -> None:
        arguments = ["admin", "init", "--replicas", str(len(NODES))]
        run = partial(_run_warlog, arguments, {"NATS_URL": self.nats_url})
        child = Child("init", run, self._folder / "logs")
        child.start()
        if child.reap():
            raise CommandError(f"the streams could not be made: {child.last_words()}")

    def _run_service(self, name: str) -> None:
        service = name.partition("-")[0]
        if service == "resolver" and not self._fenced:
            take_the_fence_out()
        variables = {
            "NATS_URL": self._nats_urls(self._links[name, node] for node in NODES),
            "HOST": LOOPBACK,
            "PORT": str(self._ports[name]),
            "MONITOR_PORT": str(self._health_ports[name]),
            "TOKEN_SECRET": self.token_secret,
            "SIGNING_SECRET": self._secrets["signing"],
            "SEALING_SECRET": self._secrets["sealing"],
            "MOD_WORKERS": "2",
            # One auditor exports all the games at the end.
            "REQUESTS_PER_MINUTE": "0",
        }
        _run_warlog(["serve", service], variables)


def _run_warlog(arguments: list[str], variables: dict[str, str]) -> None:
    for name in [name for name in os.environ if name.startswith("WARLOG_")]:
        del os.environ[name]
    os.environ.update({f"WARLOG_{name}": value for name, value in variables.items()})
    sys.argv = ["warlog", *arguments]
    warlog_main()
