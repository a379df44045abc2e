"""Routes for feed tickets and webhooks."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import Parameter

from warlog_engine.told_feeds import FeedTicket
from warlog_engine.told_webhooks import Webhook, WebhookFailure, WebhookTested
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, key_or_new
from warlog_orders.webhooks import NewWebhook

_GameArg = Annotated[str | None, Parameter(description="Lists this game's, not the caller's.")]


@post("/feed-tickets")
async def create_feed_ticket(gateway: GatewayArg, caller: CallerArg) -> FeedTicket:
    """A ticket that opens the caller's event streams for a minute, in place of the token."""
    return gateway.tickets.issue(caller)


@post("/webhooks")
async def create_webhook(
    gateway: GatewayArg, caller: CallerArg, data: NewWebhook, key: KeyArg = None
) -> Webhook:
    """Have the caller's notifications, or a game's public ones, posted to an address."""
    return await gateway.webhooks.create(caller, data, key_or_new(key))


@get("/webhooks")
async def list_webhooks(
    gateway: GatewayArg, caller: CallerArg, game: _GameArg = None
) -> list[Webhook]:
    """The caller's webhooks or a game's, without their secrets."""
    return await gateway.webhooks.listed(caller, game)


@delete("/webhooks/{webhook:str}")
async def delete_webhook(gateway: GatewayArg, caller: CallerArg, webhook: str) -> None:
    """Remove a webhook, with its failures and whatever still waits for it."""
    await gateway.webhooks.remove(caller, webhook)


@post("/webhooks/{webhook:str}/tests", status_code=202)
async def test_webhook(gateway: GatewayArg, caller: CallerArg, webhook: str) -> WebhookTested:
    """Post a test message, once. If it is not delivered, it shows among the failures."""
    return await gateway.webhooks.test(caller, webhook)


@get("/webhooks/{webhook:str}/failures")
async def list_webhook_failures(
    gateway: GatewayArg, caller: CallerArg, webhook: str
) -> list[WebhookFailure]:
    """The last 100 notifications that have not been delivered, the latest first."""
    return await gateway.webhooks.failures(caller, webhook)


ROUTES = [
    create_feed_ticket,
    create_webhook,
    list_webhooks,
    delete_webhook,
    test_webhook,
    list_webhook_failures,
]
