"""Metrics of the whole installation, read from JetStream at each scrape.

The gateway serves them, so that they are right while no resolver or mods service is alive.
"""

import asyncio
import time
from typing import get_args

import structlog

from warlog_orders.heartbeat import Heartbeat, Pause
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING, describe
from warlog_streams.instruments import Gauge
from warlog_streams.layout import DELIVERIES, GAMES, JOBS, TIMERS
from warlog_streams.soundings import (
    ConsumerState,
    consumers_of,
    storage_of,
    stream_state,
    waiting_inputs,
)

log = structlog.get_logger(__name__)

_LIMIT_S = 4.0
_OVERDUE_AFTER_S = 1.0


class Overview:
    def __init__(self, connection: Connection, heartbeat: Heartbeat, limit_mib: int | None) -> None:
        self._connection = connection
        self._heartbeat = heartbeat
        self._limit_mib = limit_mib
        self._waiting_since_s: dict[tuple[str, int], float] = {}
        """By consumer, and by the sequence up to which it has finished everything."""
        self._rung_since_s: dict[str, float] = {}

    async def measure(self) -> list[Gauge]:
        """What cannot be read just now is left out, and never given as 0 or as it last was."""
        paused = Gauge("clocks_paused", "1 while this gateway holds the turns' clocks.", "reason")
        for reason in get_args(Pause):
            paused.set(self._heartbeat.paused_for == reason, reason)
        backlog = Gauge("backlog_messages", "Messages that wait or are being worked on.", "queue")
        gauges = [paused, backlog]
        parts = (
            self._inputs(backlog, gauges),
            self._jobs(backlog),
            self._posts(backlog),
            self._timers(gauges),
            self._storage(gauges),
            self._replicas(gauges),
        )
        limited = (asyncio.wait_for(part, _LIMIT_S) for part in parts)
        for error in await asyncio.gather(*limited, return_exceptions=True):
            if isinstance(error, PASSING):
                log.debug("cannot measure", cause=describe(error))
            elif error is not None:
                raise error
        return gauges

    async def _inputs(self, backlog: Gauge, gauges: list[Gauge]) -> None:
        consumers = await consumers_of(self._connection, GAMES)
        partitions = [each for each in consumers if each.partition is not None]
        backlog.set(await waiting_inputs(self._connection, consumers), "inputs")
        for queue, prefix in (("projections", "projector-"), ("notifications", "notifier")):
            # The projector of an earlier epoch lingers for a while.
            if alike := [each for each in consumers if each.name.startswith(prefix)]:
                backlog.set(max(alike, key=lambda each: each.created).unfinished, queue)
        stalled = Gauge("inputs_stalled_seconds", "The longest that an input was seen waiting.")
        stalled.set(self._longest_wait_s(partitions))
        gauges.append(stalled)

    def _longest_wait_s(self, partitions: list[ConsumerState]) -> float:
        now_s, before = time.monotonic(), self._waiting_since_s
        heads = [(each.name, each.ack_floor.stream_seq) for each in partitions if each.unfinished]
        self._waiting_since_s = {head: before.get(head, now_s) for head in heads}
        return now_s - min(self._waiting_since_s.values(), default=now_s)

    async def _jobs(self, backlog: Gauge) -> None:
        backlog.set((await stream_state(self._connection, JOBS)).state.messages, "jobs")

    async def _posts(self, backlog: Gauge) -> None:
        posts = await stream_state(self._connection, DELIVERIES, "d.post.*")
        backlog.set(sum(posts.state.subjects.values()), "webhooks")

    async def _timers(self, gauges: list[Gauge]) -> None:
        rung = (await stream_state(self._connection, TIMERS, "t.due.*")).state.subjects
        now_s, before = time.monotonic(), self._rung_since_s
        self._rung_since_s = {subject: before.get(subject, now_s) for subject in rung}
        overdue = Gauge("overdue_turns", "Games whose timer has rung and is still unanswered.")
        overdue.set(sum(now_s - since >= _OVERDUE_AFTER_S for since in self._rung_since_s.values()))
        gauges.append(overdue)

    async def _storage(self, gauges: list[Gauge]) -> None:
        storage = await storage_of(self._connection, self._limit_mib)
        used = Gauge("storage_used_bytes", "What the streams hold, over all their replicas.")
        left = Gauge("storage_left_bytes", "What more they may hold, if their limit is known.")
        used.set(storage.used_bytes)
        if storage.limit_bytes is not None:
            left.set(max(storage.limit_bytes - storage.used_bytes, 0))
        gauges += (used, left)

    async def _replicas(self, gauges: list[Gauge]) -> None:
        followers = (await stream_state(self._connection, GAMES)).followers
        behind = Gauge("log_replicas_behind", "Copies of the log that are away or catching up.")
        behind.set(sum(not each.current for each in followers))
        gauges.append(behind)
