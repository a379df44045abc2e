"""Whether commands are taken: not while the resolvers are far behind, or storage is nearly full.

It is one answer for the whole installation, so it tells nothing about any game.
"""

import time
from typing import Literal

import structlog

from warlog_streams.connection import Connection
from warlog_streams.layout import GAMES
from warlog_streams.monitor_settings import IntakeSettings
from warlog_streams.problems import TooSoonError
from warlog_streams.soundings import Storage, consumers_of, storage_of

log = structlog.get_logger(__name__)

Reason = Literal["backlog", "storage"]

REFRESH_EVERY_S = 1.0

_TRUSTED_FOR_S = 15.0
_LEAST_RESERVE_BYTES = 4 * 1024 * 1024
_RESERVE_SHARE = 0.02
_REFUSALS: dict[Reason, tuple[str, int]] = {
    "backlog": ("The server is far behind, so it did not take this request.", 2),
    "storage": ("The server has run out of storage, so it did not take this request.", 10),
}


class Intake:
    def __init__(self, connection: Connection, settings: IntakeSettings) -> None:
        self._connection = connection
        self._settings = settings
        self._reason: Reason | None = None
        self._refreshed_s = 0.0

    @property
    def closed_for(self) -> Reason | None:
        """Without news from NATS, it is for the append itself to fail."""
        if self._reason is not None and time.monotonic() - self._refreshed_s < _TRUSTED_FOR_S:
            return self._reason
        return None

    def check(self) -> None:
        """Raises a 503 with `Retry-After`. It does no I/O."""
        if (reason := self.closed_for) is not None:
            raise TooSoonError("unavailable", *_REFUSALS[reason])

    async def refresh(self) -> None:
        reason: Reason | None = None
        if is_nearly_full(await storage_of(self._connection, self._settings.storage_limit_mib)):
            reason = "storage"
        elif await self._is_far_behind():
            reason = "backlog"
        if reason != self._reason:
            if reason is None:
                log.info("taking commands again")
            else:
                log.warning("refusing commands", reason=reason)
        self._reason, self._refreshed_s = reason, time.monotonic()

    async def _is_far_behind(self) -> bool:
        if not (limit := self._settings.max_backlog):
            return False
        consumers = await consumers_of(self._connection, GAMES)
        # Not those that are being tried again: one stuck game must not close the door on all.
        waiting = sum(each.num_pending for each in consumers if each.partition is not None)
        return waiting > (limit // 2 if self._reason == "backlog" else limit)


def is_nearly_full(storage: Storage) -> bool:
    """The reserve is for the outcomes of what has been taken already."""
    if storage.limit_bytes is None:
        return False
    reserve_bytes = max(_LEAST_RESERVE_BYTES, storage.limit_bytes * _RESERVE_SHARE)
    return storage.limit_bytes - storage.used_bytes < reserve_bytes
