"""Waiting between tries, for a limited time."""

import asyncio
import time

_FIRST_PAUSE_S = 0.05
_LONGEST_PAUSE_S = 1.0


class Patience:
    def __init__(self, limit_s: float) -> None:
        self._until_s = time.monotonic() + limit_s
        self._pause_s = _FIRST_PAUSE_S

    async def pause(self) -> bool:
        """False, at once, when the time is up."""
        if time.monotonic() >= self._until_s:
            return False
        await asyncio.sleep(self._pause_s)
        self._pause_s = min(2 * self._pause_s, _LONGEST_PAUSE_S)
        return True

    async def pause_for(self, wait_s: float) -> bool:
        """False, at once, if the time would be up by then."""
        if time.monotonic() + wait_s > self._until_s:
            return False
        await asyncio.sleep(wait_s)
        return True
