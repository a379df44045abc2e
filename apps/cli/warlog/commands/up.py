import asyncio
import socket
import time
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.local.data_folder import DEFAULT_FOLDER, check_secrets_are_set
from warlog.local.front import front, listen_on
from warlog.local.stack import Stack, running_stack
from warlog.terminal import CommandError, complain, say
from warlog_streams.settings import is_loopback

_WATCH_EVERY_S = 0.5
_STEADY_AFTER_S = 30
_MOST_QUICK_RESTARTS = 3


def up(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=65535))] = 8080,
    data: Path = DEFAULT_FOLDER,
    host: str = "127.0.0.1",
    public: bool = False,
) -> None:
    """Run NATS and the four services until Ctrl-C.

    Parameters
    ----------
    port
        The one port for the API and the pushes.
    data
        Where the games, the secrets and the services' logs are kept between runs.
    host
        The address to listen on. Any but a loopback one implies --public.
    public
        Leave local mode, as is needed behind a proxy: no guest tokens, chosen seeds or test
        clock. The secrets must be set as variables.
    """
    local_mode = is_loopback(host) and not public
    if not local_mode:
        check_secrets_are_set()
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    try:
        with listen_on(host, port) as listener, running_stack(data, local_mode) as stack:
            asyncio.run(_serve(listener, stack, url, local_mode))
    except KeyboardInterrupt:
        say("Stopped.")


async def _serve(listener: socket.socket, stack: Stack, url: str, local_mode: bool) -> None:
    async with front(listener, stack.port("orders"), stack.port("notifier")):
        say(f"Warlog is up at {url}")
        say(f"  the console      {url}/")
        say(f"  API description  {url}/v1/docs")
        if local_mode:
            say(f"  a guest token    curl -X POST {url}/v1/tokens")
        else:
            say("  a token          warlog token ACCOUNT")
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
