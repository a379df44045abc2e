"""One run from start to end, which leaves a folder for the checker."""

import asyncio
import signal
from dataclasses import dataclass
from pathlib import Path

from chaos.children import Child
from chaos.cluster import Cluster
from chaos.conductor import Conductor
from chaos.journal import Began, Journal, read_journal
from chaos.log_copy import copy_exports, copy_stream
from chaos.players import Players, Progress
from chaos.schedule import draw_schedule
from chaos.tables import TABLES
from warlog.terminal import say
from warlog_client import Client
from warlog_streams.tokens import AUDITOR, Tokens

_EXPORT_PATIENCE_S = 3
_TOKEN_LIFE_S = 24 * 3600


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: int
    turns: int
    tables: int
    think_s: float
    patience_s: float
    fenced: bool


def run(plan: Plan, folder: Path) -> None:
    cluster, journal = Cluster(folder, plan.fenced), Journal(folder)
    progress = Progress(TABLES[: plan.tables])
    urls, tokens = (cluster.url("orders"), cluster.url("notifier")), Tokens(cluster.token_secret)
    bots = Players(urls, tokens, journal, progress, plan.think_s, plan.patience_s)
    players = Child("players", bots.run, folder / "logs")
    try:
        say(f"Starting three NATS nodes and two replicas of each service in {folder}")
        cluster.start()
        players.start()
        conductor = Conductor(cluster, players, progress, journal, plan.patience_s)
        conductor.conduct(draw_schedule(plan.seed, plan.faults), plan.turns)
        players.send(signal.SIGKILL)
        say("Copying the log.")
        asyncio.run(_copy_log(cluster, tokens, folder))
    finally:
        players.send(signal.SIGKILL)
        players.reap()
        cluster.stop()


async def _copy_log(cluster: Cluster, tokens: Tokens, folder: Path) -> None:
    games = [entry.game for entry in read_journal(folder) if isinstance(entry, Began)]
    token = tokens.issue("auditor", _TOKEN_LIFE_S, [AUDITOR])
    async with Client(cluster.url("orders"), token, patience_s=_EXPORT_PATIENCE_S) as auditor:
        await copy_exports(auditor, games, folder)
    await copy_stream(cluster.nats_url, folder)
