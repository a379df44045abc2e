"""Registering webhooks, for an account or for a game."""

import base64
import secrets
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warlog_engine.told_notifications import NotificationType
from warlog_engine.told_webhooks import Webhook, WebhookFailure, WebhookFormat, WebhookTested
from warlog_events.record import digest
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Body, Name
from warlog_orders.invitation_links import payer_for
from warlog_orders.moderators import check_moderator
from warlog_streams.deliveries import Post, have_reminders_set, queue_post
from warlog_streams.ids import checked_game_id
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.targets import Targets
from warlog_streams.tokens import Caller
from warlog_streams.webhooks import SECRET_PREFIX, Owner, StoredWebhook, WebhookList, Webhooks

MOST_WEBHOOKS = 10

_TEST_EVERY_MS = 5000


class NewWebhook(Body, frozen=True):
    url: Annotated[str, Meta(min_length=1, max_length=2000)]
    format: WebhookFormat = "standard"
    game: Name | None = None
    types: Annotated[list[NotificationType], Meta(min_length=1, max_length=64)] | None = None


class WebhookRegistry:
    def __init__(self, store: Store, targets: Targets) -> None:
        self._store = store
        self._targets = targets
        self._webhooks = Webhooks(store.connection)

    async def create(self, caller: Caller, asked: NewWebhook, key: str) -> Webhook:
        self._targets.checked_url(asked.url)
        owner = await self._owner(caller, asked.game)
        own_part = digest(f"webhook\n{caller.account}\n{key}".encode())[:24]
        new = StoredWebhook(
            # The id of a game's webhook says where to find it.
            id=own_part if asked.game is None else f"{asked.game}_{own_part}",
            url=asked.url,
            format=asked.format,
            types=None if asked.types is None else tuple(dict.fromkeys(asked.types)),
            secret=SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode(),
            created_ms=now_ms(),
            payer=payer_for(caller.account),
        )

        def with_new(known: WebhookList) -> WebhookList:
            if any(each.id == new.id for each in known):
                return known
            if len(known) >= MOST_WEBHOOKS:
                detail = f"An account or a game has {MOST_WEBHOOKS} webhooks at most. Delete one."
                raise RefusalError("too_many_webhooks", detail)
            return (*known, new)

        stored = next(w for w in await self._webhooks.change(owner, with_new) if w.id == new.id)
        if (stored.url, stored.format, stored.types) != (new.url, new.format, new.types):
            raise RefusalError("idempotency_key_reused", "This key was used for another webhook.")
        await have_reminders_set(self._store.connection, owner)
        return replace(_told(owner, stored), secret=stored.secret)

    async def listed(self, caller: Caller, game_id: str | None) -> list[Webhook]:
        owner = await self._owner(caller, game_id)
        return [_told(owner, each) for each in await self._webhooks.of(owner)]

    async def remove(self, caller: Caller, webhook_id: str) -> None:
        await self._webhooks.remove(await self._owner_of(caller, webhook_id), webhook_id)

    async def test(self, caller: Caller, webhook_id: str) -> WebhookTested:
        """Tests in quick succession are one, so that nobody floods a target with them."""
        owner = await self._owner_of(caller, webhook_id)
        at_ms = now_ms() // _TEST_EVERY_MS * _TEST_EVERY_MS
        news = WebhookTested(digest(f"{webhook_id}\n{at_ms}".encode())[:32], at_ms)
        await queue_post(self._store.connection, Post(owner, webhook_id, news))
        return news

    async def failures(self, caller: Caller, webhook_id: str) -> list[WebhookFailure]:
        await self._owner_of(caller, webhook_id)
        return await self._webhooks.failures(webhook_id)

    async def _owner(self, caller: Caller, game_id: str | None) -> Owner:
        if game_id is None:
            return Owner("account", caller.account)
        game = await self._store.existing(checked_game_id(game_id))
        check_moderator(game, caller, "manage a game's webhooks")
        return Owner("game", game.id)

    async def _owner_of(self, caller: Caller, webhook_id: str) -> Owner:
        owner = await self._owner(caller, webhook_id.rpartition("_")[0] or None)
        if await self._webhooks.find(owner, webhook_id) is None:
            raise RefusalError("unknown_webhook", "You have no such webhook.")
        return owner


def _told(owner: Owner, stored: StoredWebhook) -> Webhook:
    game = owner.id if owner.kind == "game" else None
    types = None if stored.types is None else list(stored.types)
    return Webhook(
        stored.id, stored.url, stored.format, game, types, stored.created_ms, stored.disabled
    )
