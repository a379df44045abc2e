"""Snapshots and standings. Each names the sequence that it covers, and may be deleted at will."""

import secrets
import zlib
from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError
from nats.js.errors import APIError, KeyWrongLastSequenceError, NotFoundError

from warlog_engine.told import Standings
from warlog_events.record import Record, decode, encode
from warlog_streams.connection import MAX_MESSAGE_BYTES, Connection
from warlog_streams.initialising import ensure_bucket
from warlog_streams.layout import EPOCH_KEY, GAMES, PROJECTIONS
from warlog_streams.packing import packed, unpacked
from warlog_streams.replica import Replica

T = TypeVar("T")

_LAYOUT = "v3"
"""Changes whenever `Replica` or `Game` does, so that no release reads another's snapshots."""


class Epoch(Record):
    """A new one begins when the projections are found missing, and must be built again."""

    name: str
    began_at: int
    """The log's last sequence at the time."""


class ProjectedStandings(Record):
    place: int
    link: str
    standings: Standings
    """As a spectator sees them."""
    players: tuple[str, ...] = ()
    """The accounts that see more than that."""


class Projections:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def snapshot(self, game_id: str) -> Replica | None:
        return await self._get(f"snapshot.{game_id}", Replica)

    async def standings(self, game_id: str) -> ProjectedStandings | None:
        return await self._get(f"standings.{game_id}", ProjectedStandings)

    async def save(self, replica: Replica, standings: Standings) -> None:
        await self._put(f"snapshot.{replica.game_id}", replica)
        game = replica.game
        players = (
            (*game.accounts.values(), *game.court.judges) if game and not game.finished else ()
        )
        projected = ProjectedStandings(replica.place, replica.link, standings, players)
        await self._put(f"standings.{replica.game_id}", projected)

    async def epoch(self) -> Epoch:
        while (found := await self._read(EPOCH_KEY)) is None:
            js = self._connection.js
            await ensure_bucket(js, PROJECTIONS, self._connection.settings)
            epoch = Epoch(secrets.token_hex(8), (await js.stream_info(GAMES)).state.last_seq)
            with suppress(KeyWrongLastSequenceError):
                await (await js.key_value(PROJECTIONS)).create(EPOCH_KEY, encode(epoch))
        return decode(found, Epoch)

    async def _get(self, key: str, kind: type[T]) -> T | None:
        try:
            found = await self._read(f"{_LAYOUT}.{key}")
            return unpacked(found, kind) if found else None
        except (APIError, DecodeError, zlib.error):
            return None

    async def _read(self, key: str) -> bytes | None:
        try:
            found = await self._connection.last(f"KV_{PROJECTIONS}", f"$KV.{PROJECTIONS}.{key}")
        except NotFoundError:
            return None
        return found.data if found and found.data else None

    async def _put(self, key: str, value: Record) -> None:
        data = packed(value)
        # Going without only makes the next reader start further back.
        if len(data) <= MAX_MESSAGE_BYTES:
            await self._connection.js.publish(f"$KV.{PROJECTIONS}.{_LAYOUT}.{key}", data)
