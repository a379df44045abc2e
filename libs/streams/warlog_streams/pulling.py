"""Pulling from a durable consumer without waiting for a batch to fill, as the libraries do."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass

from nats.aio.msg import Msg
from nats.js import api

from warlog_events.record import encode
from warlog_streams.connection import Connection, Message
from warlog_streams.errors import PASSING
from warlog_streams.ids import game_in
from warlog_streams.layout import CHAT, DELIVERIES, GAMES, TIMERS

POST_ACK_WAIT_S = 6

_BATCH = 128
_EXPIRES_S = 1.0
_GRACE_S = 0.5
_REQUEST_EXPIRED = "408"
_PROJECTOR_LIFE_S = 7 * 24 * 3600


@dataclass(frozen=True)
class Delivery:
    """A message about one game."""

    game_id: str
    message: Message
    number: int
    """Counts the consumer's deliveries, so a jump means that some went elsewhere."""
    is_repeat: bool
    _msg: Msg

    @property
    def subject_key(self) -> str:
        """For a message that is about something else than a game."""
        return self._msg.subject.rpartition(".")[2]

    async def hold(self) -> None:
        await self._msg.in_progress()

    async def ack(self) -> None:
        await self._msg.ack()

    async def retry_in(self, delay_s: float) -> None:
        with suppress(*PASSING):
            await self._msg.nak(delay=delay_s)


def partition_inputs(connection: Connection, partition: int) -> AsyncGenerator[list[Delivery]]:
    config = api.ConsumerConfig(filter_subject=f"games.{partition}.*.in", ack_wait=3)
    return _pull(connection, GAMES, f"r{partition}", config)


def due_timers(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    config = api.ConsumerConfig(filter_subject="t.due.*", ack_wait=3)
    return _pull(connection, TIMERS, "due", config)


def outcomes_to_project(connection: Connection, epoch: str) -> AsyncGenerator[list[Delivery]]:
    """A new epoch starts from the beginning, at each game's last outcome."""
    config = api.ConsumerConfig(
        filter_subject="games.*.*.out",
        deliver_policy=api.DeliverPolicy.LAST_PER_SUBJECT,
        headers_only=True,
        ack_wait=15,
        inactive_threshold=_PROJECTOR_LIFE_S,
    )
    return _pull(connection, GAMES, f"projector-{epoch}", config)


def outcomes_to_tell(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    return _pull(connection, GAMES, "notifier", _news_of("games.*.*.out"))


def chat_to_tell(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    return _pull(connection, CHAT, "notifier", _news_of("chat.*.*"))


def due_reminders(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    config = api.ConsumerConfig(filter_subject="d.remind.*", ack_wait=10)
    return _pull(connection, DELIVERIES, "reminders", config)


def due_posts(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    config = api.ConsumerConfig(filter_subject="d.post.*", ack_wait=POST_ACK_WAIT_S)
    return _pull(connection, DELIVERIES, "posts", config)


async def consumers_are_done(connection: Connection) -> bool:
    """Whether everything in the log has been folded, projected and told."""
    consumers = await connection.js.consumers_info(GAMES)
    return not any(each.num_pending or each.num_ack_pending for each in consumers)


def _news_of(subjects: str) -> api.ConsumerConfig:
    """From the consumer's making on: a restored log is no news."""
    return api.ConsumerConfig(
        filter_subject=subjects,
        deliver_policy=api.DeliverPolicy.NEW,
        headers_only=True,
        ack_wait=10,
    )


async def _pull(
    connection: Connection, stream: str, name: str, config: api.ConsumerConfig
) -> AsyncGenerator[list[Delivery]]:
    """Yields what has arrived, or nothing after a second. Ends if the consumer falls silent."""
    await connection.js.add_consumer(
        stream, config, name=name, durable_name=name, max_deliver=-1, max_ack_pending=-1
    )
    client = connection.client
    arrived: asyncio.Queue[Msg] = asyncio.Queue()
    inbox = client.new_inbox()
    subscription = await client.subscribe(inbox, cb=arrived.put)
    request = encode({"batch": _BATCH, "expires": int(_EXPIRES_S * 1e9)})
    try:
        while True:
            subject = f"$JS.API.CONSUMER.MSG.NEXT.{stream}.{name}"
            await client.publish(subject, request, reply=inbox)
            remaining, status = _BATCH, None
            while remaining > 0 and status is None:
                batch, status = await _take(arrived)
                remaining -= len(batch)
                yield batch
            if status not in (None, _REQUEST_EXPIRED):
                return
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()


async def _take(arrived: asyncio.Queue[Msg]) -> tuple[list[Delivery], str | None]:
    """The deliveries that are here, and the status that ended the request if it has ended."""
    try:
        async with asyncio.timeout(_EXPIRES_S + _GRACE_S):
            messages = [await arrived.get()]
    except TimeoutError:
        return [], "silence"
    messages += [arrived.get_nowait() for _ in range(arrived.qsize())]
    statuses = [(msg.headers or {}).get("Status", "") for msg in messages if not msg.reply]
    return [_delivery(msg) for msg in messages if msg.reply], statuses[-1] if statuses else None


def _delivery(msg: Msg) -> Delivery:
    meta = msg.metadata
    message = Message(meta.sequence.stream, msg.data, msg.headers or {})
    is_repeat = meta.num_delivered > 1
    return Delivery(game_in(msg.subject), message, meta.sequence.consumer, is_repeat, msg)
