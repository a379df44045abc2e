import asyncio
from pathlib import Path
from typing import BinaryIO

from warlog.commands.admin.backup import facts_of, line_of
from warlog.commands.admin.site import Data, Json, Replicas, site_settings, time_text
from warlog.local.data_folder import SECRETS_FILE
from warlog.terminal import CommandError, counted, say, say_json
from warlog_streams.admin.backup_file import BackupError, Summary, check_backup
from warlog_streams.admin.restoring import Restoration, check_is_restorable, restore_backup
from warlog_streams.connection import Connection, connect_and
from warlog_streams.errors import PASSING, describe
from warlog_streams.layout import Layout, read_layout
from warlog_streams.settings import ServiceSettings


def restore(
    file: Path,
    /,
    *,
    check: bool = False,
    replicas: Replicas = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Fill an empty server from a backup, with the services stopped. If cut off, run it again.

    Parameters
    ----------
    file
        A file from `warlog admin backup`.
    check
        Only read the file to its end, offline, and say whether it is sound.
    replicas
        How many NATS servers keep each stream. Without it or WARLOG_STREAM_REPLICAS,
        as many as `warlog admin init` has set up here, or else as the backup's site had.
    """
    if file.exists() and not file.is_file():
        raise CommandError(f"{file}: must be a plain file, since it is checked before it is used")
    with file.open("rb") as opened:
        try:
            check_is_restorable(backup := check_backup(opened))
        except BackupError as error:
            raise CommandError(f"{file}: {error}") from None
        if check:
            say_json(facts_of(file, backup)) if json else say(line_of(file, backup))
            return
        with site_settings(data, may_be_new=True) as settings:
            replicas = replicas or settings.stream_replicas
            done = asyncio.run(_restore(settings, opened, backup, replicas))
    if json:
        counts = {"games": done.games, "notices": done.notices}
        say_json({**facts_of(file, backup), "restored_ms": done.at_ms, **counts})
        return
    say(f"Restored {counted(done.games, 'game')} from {line_of(file, backup)}")
    say(f"The gap ends at {time_text(done.at_ms)}. Games that get a notice of it: {done.notices}.")
    if data is None:
        say("Now start the resolvers, with the secrets that they had, and then the other services.")
    else:
        say(f"Before `warlog up`, copy the old folder's {SECRETS_FILE} into {data}.")


async def _restore(
    settings: ServiceSettings, file: BinaryIO, backup: Summary, replicas: int | None
) -> Restoration:
    opening = backup.opening
    layout = Layout(opening.layout_version, opening.partition_counts, opening.replicas)
    async with connect_and(settings, "admin", read_layout) as (client, js, _):
        try:
            return await restore_backup(
                Connection(client, js, settings, layout), file, backup, replicas
            )
        except PASSING as error:
            raise CommandError(
                f"the restore was cut off, so run it again: {describe(error)}"
            ) from None
