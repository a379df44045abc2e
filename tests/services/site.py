"""A real NATS server and the four services as processes, for tests to use and to break."""

import asyncio
import os
import secrets
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import httpx
import psutil

from tests.engine.chamber import CATALOG
from tests.plugins.conquest_mods import Ubiquitous
from tests.plugins.installing import python_path_with_plugins
from tests.warm import WarmStack
from warlog.local.data_folder import claimed
from warlog.local.stack import Stack
from warlog_client import Client, ProblemError
from warlog_engine.catalog import Catalog
from warlog_streams.connection import connect
from warlog_streams.settings import ServiceSettings
from warlog_streams.store import Store
from warlog_streams.tokens import Tokens

ALL_GAME_TYPES = Catalog(
    [*Catalog().game_types, *CATALOG.game_types], [*Catalog().mods, *CATALOG.mods, Ubiquitous]
)


PATIENT = {"WARLOG_ANSWER_WAIT_S": "30"}
"""For a site whose resolver stays up: a busy machine must not turn a verdict into a 202."""


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("WARLOG_")}


@contextmanager
def running_site(folder, durable=False, warm=True, **variables):
    environment = {
        **clean_environment(),
        "PYTHONPATH": python_path_with_plugins(folder),
        "WARLOG_LOG_LEVEL": "debug",
        **variables,
    }
    container = None
    if os.environ.get("WARLOG_TEST_NATS") == "docker":
        from tests.services.container import NatsContainer

        container = NatsContainer(folder)
        environment["WARLOG_NATS_URL"] = container.url
    with claimed(folder):
        stack = WarmStack(folder, environment, durable) if warm else Stack(folder, environment)
        try:
            stack.start()
            yield Site(stack, container)
        finally:
            stack.stop()
            if container:
                container.remove()


class Site:
    def __init__(self, stack, container):
        self.stack = stack
        self.tokens = Tokens(stack.secrets["WARLOG_TOKEN_SECRET"])
        self.closing = AsyncExitStack()
        self._container = container

    def process(self, name):
        return self._container if name == "nats" and self._container else self.stack.processes[name]

    def workers(self):
        return psutil.Process(self.process("mods").pid).children()

    def restart(self, name):
        self.process(name).start()
        self.process(name).wait_until_listening()

    def url(self, name="orders"):
        return f"http://127.0.0.1:{self.stack.port(name)}"

    def token(self, account=None, roles=()):
        return self.tokens.issue(account or secrets.token_hex(8), 3600, roles)

    def client(self, account=None, roles=(), gateway="orders", **options):
        token = self.token(account, roles)
        client = Client(self.url(gateway), token, feed_url=self.url("notifier"), **options)
        self.closing.push_async_callback(client.close)
        return client

    def http(self, client=None, gateway="orders"):
        """Plain requests under a client's token, for tests of the bytes on the wire."""
        headers = {"Authorization": f"Bearer {client.token}"} if client else {}
        http = httpx.AsyncClient(
            base_url=f"{self.url(gateway)}/v1", headers=headers, timeout=60, verify=False
        )
        self.closing.push_async_callback(http.aclose)
        return http

    async def started_game(self, game_type="conquest", seats=2, players=None, **terms):
        """The game's id and a client for each seat. The first is also the host."""
        players = players or [self.client() for _ in range(seats)]
        game = (await players[0].create_game(game_type, seats=len(players), **terms)).game
        for player in players:
            await player.join(game, entropy="")
        await players[0].start(game)
        return game, players

    @asynccontextmanager
    async def store(self):
        async with connect(ServiceSettings(nats_url=self.stack.nats_url), "test") as connection:
            yield Store(connection, ALL_GAME_TYPES)

    async def outcomes(self, game):
        async with self.store() as store:
            return [stored.outcome async for stored in store.log.outcomes(game, after=0)]

    async def input_count(self, game):
        async with self.store() as store:
            return len([stored async for stored in store.log.inputs(game, after=0)])

    def logs(self):
        return "".join(path.read_text() for path in (self.stack.folder / "logs").iterdir())


async def eventually(condition, limit_s=60):
    """The limit only keeps a broken test from hanging."""
    give_up_s = time.monotonic() + limit_s
    while True:
        result = condition()
        if result := await result if asyncio.iscoroutine(result) else result:
            return result
        assert time.monotonic() < give_up_s, "it never came to pass"
        await asyncio.sleep(0.05)


async def refusal(command):
    try:
        answer = await command
    except ProblemError as problem:
        return problem
    raise AssertionError(f"not refused: {answer}")


async def reaches_turn(client, game, turn, limit_s=60):
    async def is_there():
        return (await client.view(game)).turn >= turn

    await eventually(is_there, limit_s)


async def deploy_all(client, game):
    """The simplest legal list of a conquest seat."""
    options = await client.options(game)
    territory = options["sources"][0]["territory"]
    return [{"type": "deploy", "territory": territory, "armies": options["armies"]}]


def bid(amount):
    return [{"type": "bid", "amount": amount}]
