"""The webhooks of an account and of its games, as `Client.webhooks` gives them."""

import secrets
from collections.abc import Sequence

from warlog_client.paths import joined, query_string
from warlog_client.transport import Send
from warlog_engine.told_notifications import NotificationType
from warlog_engine.told_webhooks import Webhook, WebhookFailure, WebhookFormat, WebhookTested
from warlog_events.record import decode


class Webhooks:
    def __init__(self, send: Send) -> None:
        self._send = send

    async def create(
        self,
        url: str,
        body_format: WebhookFormat = "standard",
        *,
        game: str | None = None,
        types: Sequence[NotificationType] | None = None,
        key: str | None = None,
    ) -> Webhook:
        """Keep the answer's `secret`: it is not told again."""
        body = {"url": url, "format": body_format, "game": game, "types": types}
        sent = await self._send("POST", "/webhooks", body, key or secrets.token_hex(16))
        return decode(sent, Webhook)

    async def all(self, game: str | None = None) -> list[Webhook]:
        query = query_string(game=game)
        return decode(await self._send("GET", f"/webhooks{query}"), list[Webhook])

    async def delete(self, webhook: str) -> None:
        await self._send("DELETE", _path(webhook))

    async def test(self, webhook: str) -> WebhookTested:
        return decode(await self._send("POST", f"{_path(webhook)}/tests"), WebhookTested)

    async def failures(self, webhook: str) -> list[WebhookFailure]:
        return decode(await self._send("GET", f"{_path(webhook)}/failures"), list[WebhookFailure])


def _path(webhook: str) -> str:
    return joined("webhooks", webhook)
