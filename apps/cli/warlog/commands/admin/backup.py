import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.commands.admin.private_files import private_file
from warlog.commands.admin.site import Data, Json, on_site, site_settings, time_text
from warlog.terminal import CommandError, counted, say, say_json
from warlog_engine.receipts import LONGEST_SETTLING_MS
from warlog_streams.admin.backing_up import back_up
from warlog_streams.admin.backup_file import Summary
from warlog_streams.layout import GAMES
from warlog_streams.running import wall_ms

_Settle = Annotated[
    float, Parameter(validator=validators.Number(gte=0, lte=LONGEST_SETTLING_MS // 2000))
]
_NOT_IN_IT = (
    "It holds hidden orders and webhook secrets. It does not hold WARLOG_SEALING_SECRET, without "
    "which its running games cannot go on, nor any other WARLOG_* secret: keep those apart."
)


def backup(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    settle: _Settle = 5,
    data: Data = None,
    json: Json = False,
) -> None:
    """Copy all that cannot be rebuilt into one file, while the services run.

    Parameters
    ----------
    file
        A new file; a folder, for a file named after the time; or `-` for standard output.
    settle
        Seconds to wait for requests that are on their way. 0 is right if no gateway runs.
    """
    if file.startswith("-") and file != "-":
        raise CommandError(f"{file}: is no option of this command", 2)
    if file == "-" and (json or sys.stdout.isatty()):
        raise CommandError("with `-`, send the output to a file or a pipe, and leave out --json", 2)
    path = None if file == "-" else _new_path(file)
    with (
        site_settings(data) as settings,
        nullcontext(sys.stdout.buffer) if path is None else private_file(path) as output,
    ):
        made = on_site(settings, lambda connection: back_up(connection, output, settle))
    if path is not None and json:
        say_json(facts_of(path, made))
    elif path is not None:
        say(f"{line_of(path, made)}\n{_NOT_IN_IT}")


def facts_of(path: Path, made: Summary) -> dict[str, object]:
    until_ms = made.opening.complete_until_ms
    return {"file": str(path), "complete_until_ms": until_ms, "messages": made.messages}


def line_of(path: Path, made: Summary) -> str:
    in_log = made.messages[GAMES]
    size = (
        f"{counted(in_log, 'message')} of the log and {sum(made.messages.values()) - in_log} more"
    )
    return f"{path}: complete until {time_text(made.opening.complete_until_ms)}, with {size}."


def _new_path(given: str) -> Path:
    path = Path(given)
    if given.endswith("/") or path.is_dir():
        path /= f"warlog-{time_text(wall_ms()).replace(':', '').replace('-', '')}.backup"
    # A missing folder may be a volume that is not mounted.
    if not path.parent.is_dir():
        raise CommandError(f"{path.parent}: there is no such folder")
    if path.exists():
        raise CommandError(f"{path}: exists, and a backup never replaces a file")
    return path
