import asyncio
from functools import partial
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.commands.admin.site import Data, Json, Replicas, site_settings
from warlog.terminal import counted, say, say_json
from warlog_streams.connection import connect_and
from warlog_streams.initialising import Initialised, initialise
from warlog_streams.settings import MOST_PARTITIONS, ServiceSettings

_Partitions = Annotated[
    int | None, Parameter(validator=validators.Number(gte=1, lte=MOST_PARTITIONS))
]


def init(
    *,
    partitions: _Partitions = None,
    replicas: Replicas = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Make the streams, or bring them up to date. It is safe to repeat, and while games run.

    Parameters
    ----------
    partitions
        The most resolvers that can share the work. It can be raised, and never lowered.
        Without it or WARLOG_PARTITIONS, a log keeps its number, and a new one gets 16.
    replicas
        How many NATS servers keep each stream: 3 in a cluster.
        Without it or WARLOG_STREAM_REPLICAS, a log keeps its number, and a new one gets 1.
    """
    with site_settings(data) as settings:
        wanted = (partitions or settings.partitions, replicas or settings.stream_replicas)
        done = asyncio.run(_initialise(settings, *wanted))
    layout = done.layout
    if json:
        numbers = {"partitions": layout.partitions, "replicas": layout.replicas}
        say_json({**numbers, "made": done.made, "updated": done.updated})
        return
    for verb, streams in (("Made", done.made), ("Updated", done.updated)):
        if streams:
            say(f"{verb} {', '.join(streams)}.")
    partitioned, kept = counted(layout.partitions, "partition"), counted(layout.replicas, "replica")
    say(f"The streams are up to date, with {partitioned} and {kept}.")


async def _initialise(
    settings: ServiceSettings, partitions: int | None, replicas: int | None
) -> Initialised:
    work = partial(initialise, partitions=partitions, replicas=replicas)
    async with connect_and(settings, "admin", work) as (_, _, done):
        return done
