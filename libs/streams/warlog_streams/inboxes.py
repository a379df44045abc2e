"""Each account's notifications. They are kept only for accounts that read them."""

from collections.abc import AsyncIterator
from typing import Any

from warlog_engine.told_notifications import Notification
from warlog_events.record import decode, encode
from warlog_streams.connection import Connection
from warlog_streams.deliveries import have_reminders_set
from warlog_streams.layout import INBOXES, LISTENERS
from warlog_streams.reading import read_subject
from warlog_streams.webhooks import Owner

_NOTIFICATION: Any = Notification
_RESTORED = "inbox.~restored"
"""No account has such a name, and the mark lasts as long as a cursor does."""


class Inboxes:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def listen(self, account: str) -> None:
        """Keeps the account's notifications from now until the bucket's expiry."""
        was_listening = await self.is_listening(account)
        await self._connection.js.publish(f"$KV.{LISTENERS}.{account}", b"1")
        if not was_listening:
            await have_reminders_set(self._connection, Owner("account", account))

    async def is_listening(self, account: str) -> bool:
        return bool(await self._connection.last(f"KV_{LISTENERS}", f"$KV.{LISTENERS}.{account}"))

    async def add(self, account: str, notification: Notification) -> None:
        headers = {"Nats-Msg-Id": notification.id}
        await self._connection.js.publish(f"inbox.{account}", encode(notification), headers=headers)

    async def last_place(self, account: str) -> int:
        last = await self._connection.last(INBOXES, f"inbox.{account}")
        return last.place if last else 0

    async def expire_cursors(self, restored_ms: int) -> None:
        """A restore gives the notifications other places."""
        await self._connection.js.publish(_RESTORED, encode(restored_ms))

    async def restored_ms(self) -> int:
        mark = await self._connection.last(INBOXES, _RESTORED)
        return decode(mark.data, int) if mark else 0

    async def after(self, account: str, place: int) -> AsyncIterator[tuple[int, Notification]]:
        async for stored in read_subject(self._connection, INBOXES, f"inbox.{account}", place):
            yield stored.place, decode(stored.data, _NOTIFICATION)
