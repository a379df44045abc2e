"""Noticing a log that answers reads but takes no writes.

That is what a lone NATS server does from the moment its disk is full until it is restarted. It
says so to no client: writes just go unanswered, while those to other streams may still succeed.
"""

from contextlib import suppress

from nats.aio.msg import Msg

from warlog_streams.connection import REQUEST_TIMEOUT_S, Connection
from warlog_streams.errors import PASSING
from warlog_streams.layout import GAMES
from warlog_streams.running import wall_ms
from warlog_streams.soundings import stream_state

_SUBJECT = "writes.lost"


async def report_lost_write(connection: Connection) -> None:
    """For whoever has waited in vain for the log to acknowledge a write."""
    sent_ms = wall_ms() - int(REQUEST_TIMEOUT_S * 1000)
    with suppress(*PASSING):
        await connection.client.publish(_SUBJECT, str(sent_ms).encode())


class LostWrites:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lost_ms = 0
        self._connected_ms = wall_ms()
        self._reconnects = connection.client.stats["reconnects"]

    async def listen(self) -> None:
        async def on_report(message: Msg) -> None:
            self._lost_ms = max(self._lost_ms, int(message.data))

        await self._connection.client.subscribe(_SUBJECT, cb=on_report)

    async def is_log_frozen(self) -> bool:
        """From a lost write until the next that is stored, or the server's restart."""
        log = await stream_state(self._connection, GAMES)
        if (reconnects := self._connection.client.stats["reconnects"]) != self._reconnects:
            self._reconnects, self._connected_ms = reconnects, wall_ms()
        # In a cluster, a server that cannot write gives up the lead, and writes are lost in any
        # election.
        if log.followers or self._lost_ms < self._connected_ms:
            return False
        written = log.state.last_ts
        return written is None or written.timestamp() * 1000 < self._lost_ms
