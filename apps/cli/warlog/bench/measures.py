"""Measuring a load: its CPU when saturated, its latency when paced, and its replay."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from warlog.bench.rig import Rig
from warlog.bench.tables import Load, Table, open_tables
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_streams.pulling import consumers_are_done

_SETTLE_POLL_S = 0.1


@dataclass(frozen=True)
class Cost:
    cpu_ms_by_service: dict[str, float]
    """For one turn."""

    @property
    def cpu_ms(self) -> float:
        return sum(self.cpu_ms_by_service.values())

    @property
    def turns_per_cpu_second(self) -> float:
        return 1000 / self.cpu_ms


async def cost_of_play(rig: Rig, tables: Sequence[Table], turns: int, pace_s: float = 0) -> Cost:
    """At full speed, unless paced. Counts the work that trails the turns, such as projections."""
    await settled(rig)
    before = rig.cpu_s()
    await asyncio.gather(*(table.play(turns, pace_s) for table in tables))
    await settled(rig)
    played = turns * len(tables)
    return Cost({name: 1000 * (s - before[name]) / played for name, s in rig.cpu_s().items()})


async def cost_of(rig: Rig, load: Load, turns: int, pace_s: float = 0) -> Cost:
    async with open_tables(rig, load) as tables:
        return await cost_of_play(rig, tables, turns, pace_s)


async def paced_ms(tables: Sequence[Table], turns: int) -> tuple[float, float]:
    """The median and the 99th percentile, while each game plays a turn a second."""
    by_table = await asyncio.gather(*(table.play(turns, pace_s=1) for table in tables))
    latencies_s = sorted(each for latencies_s in by_table for each in latencies_s)
    median, slowest = (latencies_s[int((len(latencies_s) - 1) * q)] for q in (0.5, 0.99))
    return 1000 * median, 1000 * slowest


async def settled(rig: Rig) -> None:
    async with rig.connection() as connection:
        while not await consumers_are_done(connection):  # noqa: ASYNC110
            await asyncio.sleep(_SETTLE_POLL_S)


async def logs_of(rig: Rig, tables: Sequence[Table]) -> list[bytes]:
    async with rig.client("auditor") as auditor:
        return [await auditor.export(table.game) for table in tables]


def replayed_per_cpu_second(logs: Sequence[bytes]) -> float:
    catalog = Catalog()
    verify(logs[0], catalog)
    began_s = time.process_time()
    turns = sum(verify(log, catalog).game.last_resolved_turn for log in logs)
    return turns / (time.process_time() - began_s)
