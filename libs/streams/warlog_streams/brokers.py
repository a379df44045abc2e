"""FastStream brokers, for the consumers to which order does not matter."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from faststream.nats import NatsBroker
from faststream.nats.message import NatsMessage
from faststream.nats.security import NatsSecurity, NatsUserPassword
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.errors import ServiceUnavailableError

from warlog_streams.connection import PING_EVERY_S, RECONNECT_WAIT_S, server_urls
from warlog_streams.credentials import inbox_prefix, password_of, tls_context
from warlog_streams.errors import PASSING
from warlog_streams.insisting import through_elections
from warlog_streams.settings import ServiceSettings


def new_broker(settings: ServiceSettings, name: str) -> NatsBroker:
    """Its handlers are given the whole message, with its body unparsed."""
    return NatsBroker(
        server_urls(settings),
        name=f"warlog-{name}-consumer",
        max_reconnect_attempts=-1,
        reconnect_time_wait=RECONNECT_WAIT_S,  # type: ignore[arg-type]
        ping_interval=PING_EVERY_S,
        inbox_prefix=inbox_prefix(name),
        security=_security(settings),
        graceful_timeout=3,
        # FastStream's injection would take each message through a thread.
        apply_types=False,
        decoder=_undecoded,
        # FastStream's own logger prints two coloured lines for each message.
        logger=logging.getLogger("consumer"),
    )


async def _undecoded(message: NatsMessage) -> Any:
    return message


def _security(settings: ServiceSettings) -> NatsSecurity:
    tls, password = tls_context(settings), password_of(settings)
    if settings.nats_user and password:
        return NatsUserPassword(settings.nats_user, password, ssl_context=tls)
    return NatsSecurity(ssl_context=tls)


@asynccontextmanager
async def consuming(broker: NatsBroker) -> AsyncIterator[None]:
    await through_elections(broker.start)
    for subscriber in broker.subscribers:
        subscription = getattr(subscriber, "subscription", None)
        if isinstance(subscription, JetStreamContext.PullSubscription):
            _pause_while_leaderless(subscription)
    try:
        yield
    finally:
        with suppress(*PASSING):
            await broker.stop()


def _pause_while_leaderless(subscription: JetStreamContext.PullSubscription) -> None:
    """FastStream would ask again at once, and keep a core busy for the whole election."""
    fetch = subscription.fetch

    async def fetch_or_pause(*arguments: Any, **options: Any) -> list[Msg]:
        try:
            return await fetch(*arguments, **options)
        except ServiceUnavailableError:
            await asyncio.sleep(RECONNECT_WAIT_S)
            raise

    subscription.fetch = fetch_or_pause  # type: ignore[method-assign]
