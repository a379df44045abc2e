"""Reaching the site that an admin command is for, and wording what goes wrong."""

import asyncio
import re
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter, validators
from pydantic import ValidationError

from warlog.commands.serve import in_terms_of_variables
from warlog.files import read_file
from warlog.local.data_folder import FolderInUseError, claimed
from warlog.local.nats_server import local_nats
from warlog.terminal import CommandError
from warlog_streams.admin.backup_file import BackupError
from warlog_streams.connection import Connection, connect
from warlog_streams.errors import PASSING, StartError, describe
from warlog_streams.local_clock import take_up_clock
from warlog_streams.logs import configure_logging
from warlog_streams.monitor_settings import IntakeSettings
from warlog_streams.settings import MOST_REPLICAS, ServiceSettings

T = TypeVar("T")

Data = Annotated[
    Path | None, Parameter(help="The folder of a `warlog up`, in place of WARLOG_NATS_URL.")
]
Json = Annotated[bool, Parameter(help="Print the result as JSON.")]
Replicas = Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=MOST_REPLICAS))]

_LOCAL_SERVER = re.compile(r'listen: "([^"]+)"\nauthorization \{ token: "([^"]+)"')


@contextmanager
def site_settings(data: Path | None, may_be_new: bool = False) -> Iterator[IntakeSettings]:
    """Whatever the variables say, only `init` and `restore` make streams."""
    configure_logging("admin", "error")
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with ExitStack() as stack:
        given: dict[str, Any] = {"self_init": False, "local_mode": False}
        if data is not None:
            given["nats_url"] = stack.enter_context(_local_server(data, may_be_new))
        try:
            settings = IntakeSettings(**given)
        except ValidationError as error:
            raise CommandError(in_terms_of_variables(error)) from None
        try:
            yield settings
        except (BackupError, StartError) as error:
            raise CommandError(str(error)) from None
        except BrokenPipeError:
            raise
        except PASSING as error:
            raise CommandError(describe(error)) from None


def on_site(settings: ServiceSettings, work: Callable[[Connection], Awaitable[T]]) -> T:
    async def run() -> T:
        async with connect(settings, "admin") as connection:
            await take_up_clock(connection)
            return await work(connection)

    return asyncio.run(run())


def time_text(at_ms: int) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


@contextmanager
def _local_server(folder: Path, may_be_new: bool) -> Iterator[str]:
    """That of the `warlog up` which uses the folder, or else one for this command."""
    config = folder / "nats.conf"
    if not (may_be_new or config.is_file()):
        raise CommandError(f"{folder}: is not the folder of a `warlog up` with its own NATS")
    with ExitStack() as stack:
        try:
            stack.enter_context(claimed(folder))
        except FolderInUseError:
            if not (found := _LOCAL_SERVER.search(read_file(config).decode(errors="replace"))):
                raise CommandError(f"{config}: names no server") from None
            url = f"nats://{found[2]}@{found[1]}"
        else:
            server, url = local_nats(folder.resolve())
            server.start()
            stack.callback(server.wait)
            stack.callback(server.send, signal.SIGTERM)
            server.wait_until_listening()
        yield url
