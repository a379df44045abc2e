"""How many games, maps and mods one account may add in a day. All are kept for ever."""

import math
from collections.abc import Sequence
from typing import Literal

from warlog_events.record import Record, digest
from warlog_events.refusal import RefusalError
from warlog_orders.invitation_links import payer_for
from warlog_orders.settings import GatewaySettings
from warlog_streams.account_records import AccountRecords
from warlog_streams.connection import Connection
from warlog_streams.layout import ALLOWANCES
from warlog_streams.problems import TooSoonError
from warlog_streams.running import now_ms

Kind = Literal["games", "maps", "mods"]

_DAY_MS = 24 * 3600 * 1000
_MIB = 1024 * 1024


class _Use(Record, array_like=True):
    kind: Kind
    name: str
    at_ms: int
    size: int


class _Uses(Record):
    uses: tuple[_Use, ...] = ()
    """The oldest first."""


class Allowances:
    def __init__(self, connection: Connection, settings: GatewaySettings) -> None:
        self._records = AccountRecords(connection, ALLOWANCES, _Uses())
        self._upload_mib = settings.limit("upload_mib_per_day")
        self._counts = {
            "games": settings.limit("games_per_day"),
            "maps": settings.limit("maps_per_day"),
            "mods": settings.limit("mods_per_day"),
        }

    async def spend_on_game(self, account: str, game_id: str) -> None:
        await self._spend(account, _Use("games", digest(game_id.encode())[:16], now_ms(), 0))

    async def spend_on_upload(self, account: str, kind: Kind, stored: bytes) -> None:
        await self._spend(account, _Use(kind, digest(stored)[:16], now_ms(), len(stored)))

    async def _spend(self, account: str, use: _Use) -> None:
        """What was counted in the last day is free, so a retry costs nothing."""

        def with_use(record: _Uses) -> _Uses:
            recent = [each for each in record.uses if each.at_ms > use.at_ms - _DAY_MS]
            if any((each.kind, each.name) == (use.kind, use.name) for each in recent):
                return record
            self._check_count(recent, use)
            self._check_size(recent, use)
            return _Uses((*recent, use))

        if self._counts[use.kind] is not None or (use.size and self._upload_mib is not None):
            await self._records.change(payer_for(account), with_use)

    def _check_count(self, recent: Sequence[_Use], use: _Use) -> None:
        alike = [each for each in recent if each.kind == use.kind]
        if (most := self._counts[use.kind]) is not None and len(alike) >= most:
            raise _until_gone(alike[-most], use, f"An account may add {most} {use.kind} a day.")

    def _check_size(self, recent: Sequence[_Use], use: _Use) -> None:
        if self._upload_mib is None or not use.size:
            return
        detail = f"An account may store {self._upload_mib} MiB of maps and mods a day."
        if (room := self._upload_mib * _MIB - use.size) < 0:
            raise RefusalError("body_too_large", detail)
        for earlier in reversed(recent):
            if (room := room - earlier.size) < 0:
                raise _until_gone(earlier, use, detail)


def _until_gone(earlier: _Use, use: _Use, detail: str) -> TooSoonError:
    wait_s = math.ceil((earlier.at_ms + _DAY_MS - use.at_ms) / 1000)
    return TooSoonError("daily_quota_exceeded", detail, wait_s)
