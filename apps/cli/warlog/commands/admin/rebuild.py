import time

from warlog.commands.admin.site import Data, Json, on_site, site_settings
from warlog.terminal import CommandError, say, say_json
from warlog_streams.admin.rebuilding import begin_rebuild, rebuild_progress
from warlog_streams.connection import Connection
from warlog_streams.resolvers import living_resolvers

_PATIENCE_S = 120


def rebuild(
    *, empty_lists: bool = False, no_wait: bool = False, data: Data = None, json: Json = False
) -> None:
    """Have the resolvers build snapshots, standings, lists, timers and jobs again, while serving.

    Parameters
    ----------
    empty_lists
        Also throw away the lists of games and the results, which then lack games until the end.
    no_wait
        Return once it is asked for. `warlog admin status` shows what is left.
    """

    async def work(connection: Connection) -> None:
        if not (no_wait or await living_resolvers(connection)):
            raise CommandError("no resolver is running: start one, or pass --no-wait")
        epoch = await begin_rebuild(connection, empty_lists)
        if no_wait:
            return
        before, since_s = None, time.monotonic()
        async for left in rebuild_progress(connection, epoch):
            if left != before:
                before, since_s = left, time.monotonic()
            elif time.monotonic() - since_s > _PATIENCE_S:
                raise CommandError("the rebuild stands still: see the resolvers' logs")

    with site_settings(data) as settings:
        on_site(settings, work)
    if json:
        say_json({"finished": not no_wait})
    else:
        say(
            "The resolvers will rebuild the projections." if no_wait else "Rebuilt the projections."
        )
