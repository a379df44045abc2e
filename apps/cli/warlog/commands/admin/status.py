from functools import partial

from rich import box
from rich.filesize import decimal
from rich.table import Column, Table

from warlog.commands.admin.site import Data, Json, on_site, site_settings
from warlog.terminal import console, counted, say, say_json
from warlog_streams.admin.survey import Status, survey


def status(*, data: Data = None, json: Json = False) -> int:
    """Show which services run, what waits for them, and the streams. Exits 1 on a problem."""
    with site_settings(data) as settings:
        found = on_site(settings, partial(survey, limit_mib=settings.storage_limit_mib))
    if json:
        say_json(found)
    else:
        _show(found)
    return 1 if found.problems else 0


def _show(found: Status) -> None:
    figures = (Column(heading, justify="right") for heading in ("messages", "size"))
    table = Table("stream", *figures, box=box.SIMPLE_HEAD)
    for stream in found.streams:
        table.add_row(stream.name, str(stream.messages), decimal(stream.bytes))
    console.print(table)
    shape = f"{counted(found.partitions, 'partition')}, {counted(found.replicas, 'replica')}"
    say(f"{counted(found.games, 'game')} in {decimal(found.stored_bytes)}; {shape}")
    say(f"Running: {', '.join(found.services) or 'none'}; {counted(found.resolvers, 'resolver')}")
    waiting = [counted(found.waiting_inputs, "input"), counted(found.waiting_jobs, "job")]
    if found.unprojected_outcomes is not None:
        waiting.append(f"{counted(found.unprojected_outcomes, 'outcome')} to project")
    say(f"Waiting: {', '.join(waiting)}")
    for key in found.public_keys:
        say(f"Public key: {key}")
    for problem in found.problems:
        say(f"Problem: {problem}")
