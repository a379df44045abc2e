"""The benchmark's questions. Each ratio is to a plain load on the same rig."""

import asyncio
import statistics
import time
import tracemalloc
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warlog.bench import measures
from warlog.bench.grid import Grid
from warlog.bench.measures import Cost, cost_of, cost_of_play
from warlog.bench.rig import Rig
from warlog.bench.tables import Load, Table, open_tables, reading
from warlog.bench.waiting import add_waiting_games, fill_caches
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_streams.store import Store

Figures = dict[str, Any]

_MODS = Path(__file__).parent / "mods"
_CLOCK = {"auto_boot_seconds": 3 * 24 * 3600}
_SCALE = 10
_EARLY_TURN = 20
_COLD_LOADS = 50
_SLOW_PACE_S = 4
"""Long enough for each turn to get projections of its own."""


@dataclass(frozen=True)
class Sizes:
    games: int = 50
    turns: int = 30
    late_turn: int = 2000
    waiting_games: int = 100_000
    watchers: int = 2000

    @property
    def brief(self) -> int:
        """The turns for a warm-up, and for a load that is paced or costly."""
        return max(1, self.turns // 3)


async def headline(rig: Rig, sizes: Sizes) -> Figures:
    await cost_of(rig, Load(sizes.games), sizes.brief)
    async with open_tables(rig, Load(sizes.games)) as tables:
        cost = await cost_of_play(rig, tables, sizes.turns)
    logs = await measures.logs_of(rig, tables)
    async with open_tables(rig, Load(sizes.games)) as tables:
        await measures.settled(rig)
        p50_ms, p99_ms = await measures.paced_ms(tables, sizes.brief)
    by_http = await cost_of(rig, Load(sizes.games, by_http=True), sizes.turns)
    return {
        **_figures_of(cost),
        "p50_ms": p50_ms,
        "p99_ms": p99_ms,
        "replay_turns_per_cpu_second": measures.replayed_per_cpu_second(logs),
        "http_turns_per_cpu_second": by_http.turns_per_cpu_second,
    }


async def notifications(rig: Rig, sizes: Sizes) -> Figures:
    plain = await _plain(rig, sizes)
    cost = await cost_of(rig, Load(sizes.games, settings=_CLOCK, is_notified=True), sizes.turns)
    return _compared(cost, plain)


async def slow_games(rig: Rig, sizes: Sizes) -> Figures:
    await cost_of(rig, Load(sizes.games), sizes.brief)
    load = Load(2 * sizes.games, by_http=True, settings=_CLOCK, is_notified=True)
    return _figures_of(await cost_of(rig, load, sizes.brief, _SLOW_PACE_S))


async def mods(rig: Rig, sizes: Sizes) -> Figures:
    chosen = []
    async with rig.client() as modder:
        for name, files in _mod_files().items():
            uploaded = await modder.upload_mod("conquest", files)
            chosen.append({"name": name, "package": uploaded.package})
    plain, load = await _plain(rig, sizes), Load(sizes.games, mods=chosen)
    await cost_of(rig, load, 1)
    return _compared(await cost_of(rig, load, sizes.turns), plain)


async def scale(rig: Rig, sizes: Sizes) -> Figures:
    await cost_of(rig, Load(sizes.games), sizes.brief)
    costs, peaks, replays = [], [], []
    for grid in (Grid(), Grid(_SCALE)):
        async with open_tables(rig, Load(sizes.games, grid)) as tables:
            costs.append(await cost_of_play(rig, tables, sizes.brief))
        logs = await measures.logs_of(rig, tables)
        replays.append(measures.replayed_per_cpu_second(logs))
        peaks.append(_peak_bytes_of_replay(logs[0]))
    return {
        **_compared(costs[1], costs[0]),
        "replay_cpu_ratio": replays[0] / replays[1],
        "replay_memory_ratio": peaks[1] / peaks[0],
    }


async def long_game(rig: Rig, sizes: Sizes) -> Figures:
    await cost_of(rig, Load(sizes.games), sizes.brief)
    costs, loads_ms = [], []
    async with open_tables(rig, Load(max(1, sizes.games // 5))) as tables:
        for turn in (min(_EARLY_TURN, sizes.late_turn), sizes.late_turn):
            await asyncio.gather(*(each.play(turn - each.readers[0].turn) for each in tables))
            await measures.settled(rig)
            loads_ms.append(await _cold_load_ms(rig, tables))
            costs.append(await cost_of_play(rig, tables, 2 * sizes.turns))
    return {
        **_compared(costs[1], costs[0]),
        "turn": sizes.late_turn,
        "cold_load_ms": loads_ms[1],
        "cold_load_ratio": loads_ms[1] / loads_ms[0],
    }


async def waiting_games(rig: Rig, sizes: Sizes) -> Figures:
    plain = await _plain(rig, sizes)
    async with open_tables(rig, Load(1, settings=_CLOCK)) as (model,):
        games = await add_waiting_games(rig, model.game, sizes.waiting_games)
    await fill_caches(rig, games)
    cost = await _plain(rig, sizes)
    return {**_compared(cost, plain), "games": len(games), "memory_mb": rig.memory_mb()}


async def watchers(rig: Rig, sizes: Sizes) -> Figures:
    async with open_tables(rig, Load(1)) as (table,), AsyncExitStack() as opened:
        readers = [
            await opened.enter_async_context(reading(rig, table.game, rig.token()))
            for _ in range(sizes.watchers)
        ]
        before_s = sum(rig.cpu_s().values())
        waits_s = [await table.play_turn(readers) for _ in range(sizes.brief)]
        cpu_ms = 1000 * (sum(rig.cpu_s().values()) - before_s) / sizes.brief
    return {"watchers": len(readers), "slowest_ms": 1000 * max(waits_s), "cpu_ms_per_turn": cpu_ms}


Study = Callable[[Rig, Sizes], Coroutine[Any, Any, Figures]]


async def _plain(rig: Rig, sizes: Sizes) -> Cost:
    await cost_of(rig, Load(sizes.games), sizes.brief)
    return await cost_of(rig, Load(sizes.games), sizes.turns)


def _figures_of(cost: Cost) -> Figures:
    return {
        "turns_per_cpu_second": cost.turns_per_cpu_second,
        "cpu_ms_per_turn": cost.cpu_ms_by_service,
    }


def _compared(cost: Cost, plain: Cost) -> Figures:
    return {**_figures_of(cost), "cpu_ratio": cost.cpu_ms / plain.cpu_ms}


def _mod_files() -> dict[str, dict[str, bytes]]:
    folders = sorted(_MODS.iterdir())
    return {mod.name: {each.name: each.read_bytes() for each in mod.iterdir()} for mod in folders}


def _peak_bytes_of_replay(log: bytes) -> int:
    """A process's own size would hide a game's."""
    catalog = Catalog()
    verify(log, catalog)
    tracemalloc.start()
    try:
        verify(log, catalog)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def _cold_load_ms(rig: Rig, tables: Sequence[Table]) -> float:
    """The median time that a service takes to get a game that it has not cached."""
    times_s, catalog = [], Catalog()
    async with rig.connection() as connection:
        for table in [*tables] * _COLD_LOADS:
            store, began_s = Store(connection, catalog), time.perf_counter()
            await store.current(table.game)
            times_s.append(time.perf_counter() - began_s)
    return 1000 * statistics.median(times_s)
