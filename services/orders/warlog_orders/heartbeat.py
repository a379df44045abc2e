"""The gateway's heartbeat, which it withholds while players cannot get a command in.

Silence is an outage, and turns are extended by it. So nobody is late for being refused.
"""

from collections.abc import Awaitable, Callable
from typing import Literal

import structlog

from warlog_streams.intake import Intake, Reason
from warlog_streams.lost_writes import LostWrites

log = structlog.get_logger(__name__)

Pause = Literal[Reason, "frozen"]


class Heartbeat:
    def __init__(
        self, beat: Callable[[], Awaitable[None]], intake: Intake, lost_writes: LostWrites
    ) -> None:
        self._beat = beat
        self._intake = intake
        self._lost_writes = lost_writes
        self.paused_for: Pause | None = None

    async def beat_unless_paused(self) -> None:
        is_frozen = await self._lost_writes.is_log_frozen()
        if is_frozen and self.paused_for != "frozen":
            log.error("the log takes no writes", advice="make room on its disk, and restart NATS")
        self.paused_for = "frozen" if is_frozen else self._intake.closed_for
        if self.paused_for is None:
            await self._beat()
