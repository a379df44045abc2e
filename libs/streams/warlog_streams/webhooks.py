"""The webhooks of accounts and of games, and the deliveries to them that have failed."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from warlog_engine.told_notifications import NotificationType
from warlog_engine.told_webhooks import WebhookFailure, WebhookFormat
from warlog_events.record import Record, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import WEBHOOK_FAILURES, WEBHOOKS

SECRET_PREFIX = "whsec_"
MOST_FAILURES_LISTED = 100

_FAILURES = f"KV_{WEBHOOK_FAILURES}"


class Owner(Record):
    kind: Literal["account", "game"]
    id: str


class StoredWebhook(Record):
    id: str
    url: str
    format: WebhookFormat
    types: tuple[NotificationType, ...] | None
    secret: str
    created_ms: int
    payer: str
    """Whose share of a notifier it uses: as a rule, the account that made it."""
    disabled: bool = False


WebhookList = tuple[StoredWebhook, ...]


class Webhooks:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def of(self, owner: Owner) -> WebhookList:
        return (await self._read(owner))[0]

    async def find(self, owner: Owner, webhook_id: str) -> StoredWebhook | None:
        return next((each for each in await self.of(owner) if each.id == webhook_id), None)

    async def change(
        self, owner: Owner, changed: Callable[[WebhookList], WebhookList]
    ) -> WebhookList:
        while True:
            known, revision = await self._read(owner)
            if (wanted := changed(known)) == known:
                return known
            with suppress(FenceError):
                await self._connection.publish_fenced(_subject(owner), encode(wanted), {}, revision)
                return wanted

    async def disable(self, owner: Owner, webhook_id: str) -> None:
        def disabled(known: WebhookList) -> WebhookList:
            return tuple(replace(w, disabled=True) if w.id == webhook_id else w for w in known)

        await self.change(owner, disabled)

    async def remove(self, owner: Owner, webhook_id: str) -> None:
        await self.change(owner, lambda known: tuple(w for w in known if w.id != webhook_id))
        await self.forget_failure(webhook_id, "*")

    async def note_failure(self, webhook_id: str, failure: WebhookFailure) -> None:
        await self._connection.js.publish(_failure(webhook_id, failure.id), encode(failure))
        all_of_them = _failure(webhook_id, "*")
        await self._connection.keep_latest(WEBHOOK_FAILURES, all_of_them, MOST_FAILURES_LISTED)

    async def forget_failure(self, webhook_id: str, notification_id: str) -> None:
        subject = _failure(webhook_id, notification_id)
        await self._connection.js.purge_stream(_FAILURES, subject=subject)

    async def failures(self, webhook_id: str) -> list[WebhookFailure]:
        """The latest first."""
        failures, after = {}, 0
        while found := await self._connection.next(_FAILURES, _failure(webhook_id, "*"), after):
            failure, after = decode(found.data, WebhookFailure), found.place
            failures[failure.id] = failure
        return sorted(failures.values(), key=lambda failure: -failure.tried_ms)

    async def _read(self, owner: Owner) -> tuple[WebhookList, int]:
        found = await self._connection.last(f"KV_{WEBHOOKS}", _subject(owner))
        return (decode(found.data, WebhookList), found.place) if found else ((), 0)


def _subject(owner: Owner) -> str:
    return f"$KV.{WEBHOOKS}.{owner.kind}.{owner.id}"


def _failure(webhook_id: str, notification_id: str) -> str:
    return f"$KV.{WEBHOOK_FAILURES}.{webhook_id}.{notification_id}"
