"""One feed of notifications from all of an account's games."""

import base64
import hashlib
import struct

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from warlog_engine.told_feeds import Subscribed
from warlog_engine.told_notifications import Notified
from warlog_events.refusal import RefusalError
from warlog_notifier.bells import Bells
from warlog_notifier.chat_texts import with_text
from warlog_notifier.pushes import Push, Pushes
from warlog_notifier.watching import signed_in
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.inboxes import Inboxes
from warlog_streams.layout import INBOX_EXPIRY_S
from warlog_streams.running import now_ms
from warlog_streams.tokens import Caller

_RENEW_MS = 24 * 3600 * 1000
_CURSOR_LIFE_MS = INBOX_EXPIRY_S * 1000 - 2 * _RENEW_MS
_POSITION = struct.Struct(">QQ")


class InboxCursors:
    """A place in the stream counts what others were told, so a cursor holds it encrypted."""

    def __init__(self, secret: str) -> None:
        self._cipher = AESSIV(hashlib.sha256(f"inbox cursors\n{secret}".encode()).digest())

    def make(self, account: str, place: int, at_ms: int) -> str:
        sealed = self._cipher.encrypt(_POSITION.pack(place, at_ms), [account.encode()])
        return base64.urlsafe_b64encode(sealed).decode().rstrip("=")

    def place(self, account: str, cursor: str, restored_ms: int = 0) -> int:
        if cursor == "start":
            return 0
        try:
            sealed = base64.urlsafe_b64decode(f"{cursor}=")
            place, at_ms = _POSITION.unpack(self._cipher.decrypt(sealed, [account.encode()]))
        except (ValueError, InvalidTag):
            detail = 'A cursor is "start" or one from this account\'s feed.'
            raise RefusalError("invalid_cursor", detail) from None
        if at_ms < restored_ms:
            detail = "The server was restored from a backup. Subscribe without this cursor."
            raise RefusalError("cursor_expired", detail)
        if at_ms < now_ms() - _CURSOR_LIFE_MS:
            detail = "Some of what came after this cursor may be gone. Subscribe without it."
            raise RefusalError("cursor_expired", detail)
        return int(place)


class AccountFeeds:
    def __init__(self, inboxes: Inboxes, rooms: ChatRooms, cursors: InboxCursors) -> None:
        self.bells = Bells(inboxes.last_place)
        self._inboxes = inboxes
        self._rooms = rooms
        self._cursors = cursors

    async def open(self, caller: Caller | None, cursor: str | None) -> Pushes:
        account, inboxes = signed_in(caller).account, self._inboxes
        with self.bells.listening(account) as bell:
            last = await inboxes.last_place(account)
            restored_ms = await inboxes.restored_ms()
            place = last if cursor is None else self._cursors.place(account, cursor, restored_ms)
            renewed_ms = now_ms()
            await inboxes.listen(account)
            yield self._subscribed(account, place) if cursor is None else None
            while True:
                if last > place:
                    async for place, stored in inboxes.after(account, place):  # noqa: B020
                        if notification := await with_text(self._rooms, stored, account):
                            cursor = self._cursors.make(
                                account, place, max(stored.at_ms, restored_ms)
                            )
                            yield Push.of(Notified(cursor, notification))
                if now_ms() - renewed_ms > _RENEW_MS:
                    renewed_ms = now_ms()
                    await inboxes.listen(account)
                    yield self._subscribed(account, place)
                last = await bell.next()

    def _subscribed(self, account: str, place: int) -> Push:
        return Push.of(Subscribed(self._cursors.make(account, place, now_ms())))
