import asyncio
import socket
import time
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.local.data_folder import DEFAULT_FOLDER
from warlog.local.front import front, listen_on
from warlog.local.stack import Stack, running_stack
from warlog.terminal import CommandError, complain, say

_WATCH_EVERY_S = 0.5
_STEADY_AFTER_S = 30
_MOST_QUICK_RESTARTS = 3


def up(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=65535))] = 8080,
    data: Path = DEFAULT_FOLDER,
) -> None:
    """Run NATS and the four services on loopback, in local mode, until Ctrl-C.

    Parameters
    ----------
    port
        The one port for the API and the pushes.
    data
        Where the games, the secrets and the services' logs are kept between runs.
    """
    try:
        with listen_on(port) as listener, running_stack(data) as stack:
            asyncio.run(_serve(listener, stack, f"http://127.0.0.1:{port}"))
    except KeyboardInterrupt:
        say("Stopped.")


async def _serve(listener: socket.socket, stack: Stack, url: str) -> None:
    async with front(listener, stack.port("orders"), stack.port("notifier")):
        say(f"Warlog is up at {url}")
        say(f"  API description  {url}/v1/openapi.json")
        say(f"  a guest token    curl -X POST {url}/v1/tokens")
        say(f"  games and logs   {stack.folder}")
        await _keep_alive(stack)


async def _keep_alive(stack: Stack) -> None:
    restarts: dict[str, list[float]] = {name: [] for name in stack.processes}
    while True:
        await asyncio.sleep(_WATCH_EVERY_S)
        for name, process in stack.processes.items():
            if process.is_running:
                continue
            now_s = time.monotonic()
            restarts[name] = [at for at in restarts[name] if now_s - at < _STEADY_AFTER_S] + [now_s]
            if len(restarts[name]) > _MOST_QUICK_RESTARTS:
                raise CommandError(f"{name} keeps stopping: {process.last_words()}")
            complain(f"{name} stopped and is being started again; see {process.log_file}")
            process.start()
