"""Taking deliveries off the queue, posting them, and putting those that fail back for later."""

import asyncio
import random
from collections import Counter, deque
from contextlib import aclosing, suppress
from http import HTTPStatus

import structlog
from msgspec.structs import replace

from warlog_engine.told_notifications import type_of
from warlog_engine.told_webhooks import WebhookFailure, WebhookNews, WebhookTested
from warlog_events.record import decode
from warlog_notifier.chat_texts import with_text
from warlog_notifier.settings import NotifierSettings
from warlog_notifier.webhooks.bodies import body_of
from warlog_notifier.webhooks.posting import Miss, post
from warlog_notifier.webhooks.signing import signed_headers
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.connection import Connection
from warlog_streams.deliveries import Post, queue_post_at
from warlog_streams.errors import PASSING, describe
from warlog_streams.pulling import POST_ACK_WAIT_S, Delivery, due_posts
from warlog_streams.running import cancel_all, in_background, now_ms, repeat, wall_ms
from warlog_streams.targets import Targets
from warlog_streams.webhooks import StoredWebhook, Webhooks

log = structlog.get_logger(__name__)

_MOST_WEBHOOKS_AT_ONCE = 256
_MOST_AT_ONCE_FOR_ONE_PAYER = 10
"""Or the slow targets of one host's many games would take every line."""
_MOST_WAITING = 32
_BUSY_S = 5.0
_PULL_AGAIN_S = 0.25
_JITTER = 0.1


class _BusyError(Exception):
    pass


class Courier:
    """Each webhook has a line of its own, so a slow target holds up nobody else."""

    def __init__(
        self, connection: Connection, rooms: ChatRooms, settings: NotifierSettings
    ) -> None:
        self._connection = connection
        self._rooms = rooms
        self._settings = settings
        self._webhooks = Webhooks(connection)
        self._targets = Targets(settings.webhook_networks)
        self._lines: dict[str, deque[Delivery]] = {}
        self._posting: Counter[str] = Counter()
        self._workers: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        holding = repeat("hold deliveries", POST_ACK_WAIT_S / 3, self._hold)
        try:
            async with in_background(holding):
                await repeat("take deliveries", _PULL_AGAIN_S, self._take)
        finally:
            await cancel_all(*self._workers)

    async def _take(self) -> None:
        async with aclosing(due_posts(self._connection)) as batches:
            async for batch in batches:
                for delivery in batch:
                    await self._line_up(delivery)

    async def _line_up(self, delivery: Delivery) -> None:
        webhook_id = delivery.subject_key
        line = self._lines.get(webhook_id)
        if line is None and len(self._lines) < _MOST_WEBHOOKS_AT_ONCE:
            self._lines[webhook_id] = deque([delivery])
            worker = asyncio.create_task(self._work(webhook_id))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        elif line is not None and len(line) < _MOST_WAITING:
            line.append(delivery)
        else:
            await delivery.retry_in(_BUSY_S)

    async def _hold(self) -> None:
        """What waits here must not be handed to another replica."""
        for delivery in [each for line in self._lines.values() for each in line]:
            await delivery.hold()

    async def _work(self, webhook_id: str) -> None:
        line = self._lines[webhook_id]
        while line:
            try:
                await self._deliver(decode(line[0].message.data, Post))
            except _BusyError:
                await line.popleft().retry_in(_BUSY_S)
                continue
            except PASSING as error:
                log.warning("will retry a webhook", webhook=webhook_id, cause=describe(error))
                await line.popleft().retry_in(_BUSY_S)
                continue
            except Exception:
                log.exception("webhook failed", webhook=webhook_id)
            with suppress(*PASSING):
                await line.popleft().ack()
        del self._lines[webhook_id]

    async def _deliver(self, queued: Post) -> None:
        webhook = await self._webhooks.find(queued.owner, queued.webhook)
        if webhook is None:
            return
        news = await self._news_in(queued)
        if news is None:
            miss = None
        elif webhook.disabled:
            miss = Miss("disabled")
        else:
            miss = await self._post(webhook, news)
        if miss:
            await self._failed(queued, miss)
        elif queued.attempt > 1:
            await self._webhooks.forget_failure(webhook.id, queued.news.id)

    async def _post(self, webhook: StoredWebhook, news: WebhookNews) -> Miss | None:
        if self._posting[webhook.payer] >= _MOST_AT_ONCE_FOR_ONE_PAYER:
            raise _BusyError
        body = body_of(webhook.format, news)
        headers = signed_headers(webhook.secret, news.id, wall_ms() // 1000, body)
        headers["content-type"] = "application/json"
        timeout_s = self._settings.webhook_timeout_s
        self._posting[webhook.payer] += 1
        try:
            return await post(self._targets, webhook.url, headers, body, timeout_s)
        finally:
            self._posting -= Counter([webhook.payer])

    async def _news_in(self, queued: Post) -> WebhookNews | None:
        if isinstance(queued.news, WebhookTested):
            return queued.news
        reader = queued.owner.id if queued.owner.kind == "account" else None
        return await with_text(self._rooms, queued.news, reader)

    async def _failed(self, queued: Post, miss: Miss) -> None:
        news, next_try_ms = queued.news, self._next_try_ms(queued, miss)
        if miss.status == HTTPStatus.GONE:
            await self._webhooks.disable(queued.owner, queued.webhook)
        failure = WebhookFailure(
            news.id,
            type_of(news),
            None if isinstance(news, WebhookTested) else news.game,
            now_ms(),
            queued.attempt,
            miss.cause,
            miss.status,
            next_try_ms,
        )
        await self._webhooks.note_failure(queued.webhook, failure)
        if next_try_ms is not None:
            again = replace(queued, attempt=queued.attempt + 1)
            await queue_post_at(self._connection, again, next_try_ms)

    def _next_try_ms(self, queued: Post, miss: Miss) -> int | None:
        pauses_s = self._settings.webhook_retry_s
        is_final = miss.status == HTTPStatus.GONE or miss.cause == "disabled"
        if is_final or isinstance(queued.news, WebhookTested) or queued.attempt > len(pauses_s):
            return None
        pause_s = max(pauses_s[queued.attempt - 1], miss.retry_after_s)
        return now_ms() + int(1000 * pause_s * random.uniform(1, 1 + _JITTER))
