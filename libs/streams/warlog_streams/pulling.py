"""Pulling from a durable consumer without waiting for a batch to fill, as the libraries do."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

from msgspec import Struct
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import api

from warlog_events.record import encode
from warlog_streams.connection import Connection, Message
from warlog_streams.errors import PASSING
from warlog_streams.ids import game_in
from warlog_streams.layout import CHAT, DELIVERIES, GAMES, TIMERS
from warlog_streams.mailbox import Mailbox

POST_ACK_WAIT_S = 6

_BATCH = 128
_EXPIRES_S = 1.0
_GRACE_S = 0.5
_MOST_GATHERED = 2048
_ORDINARY_ENDS = (None, "404", "408")
"""Of a request: it was filled, there was nothing, or it expired."""
_TROUBLES_BEFORE_GIVING_UP = 3
_AFTER_TROUBLE_S = 0.1
_TELL_EVERY_S = 0.25
_SHORT_REPLY_TOKENS = 9
"""The longer form of an acknowledgement's subject has a domain and an account too."""
_PROJECTOR_LIFE_S = 7 * 24 * 3600


class Delivery(Struct, frozen=True):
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


def outcomes_to_project(
    connection: Connection, epoch: str, every_s: float
) -> AsyncGenerator[list[Delivery]]:
    """A new epoch starts from the beginning, at each game's last outcome."""
    config = api.ConsumerConfig(
        filter_subject="games.*.*.out",
        deliver_policy=api.DeliverPolicy.LAST_PER_SUBJECT,
        headers_only=True,
        ack_wait=15,
        inactive_threshold=_PROJECTOR_LIFE_S,
    )
    return _pull(connection, GAMES, f"projector-{epoch}", config, every_s)


def outcomes_to_tell(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    return _pull(connection, GAMES, "notifier", _news_of("games.*.*.out"), _TELL_EVERY_S)


def chat_to_tell(connection: Connection) -> AsyncGenerator[list[Delivery]]:
    return _pull(connection, CHAT, "notifier", _news_of("chat.*.*"), _TELL_EVERY_S)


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
    connection: Connection, stream: str, name: str, config: api.ConsumerConfig, every_s: float = 0
) -> AsyncGenerator[list[Delivery]]:
    """Yields what has arrived, or nothing after a second. Ends if the consumer stays silent.

    With `every_s` it takes a batch at most that often, which costs far less for each message.
    """
    await connection.js.add_consumer(
        stream, config, name=name, durable_name=name, max_deliver=-1, max_ack_pending=-1
    )
    puller = _Puller(connection.client, f"$JS.API.CONSUMER.MSG.NEXT.{stream}.{name}")
    subscription = await connection.client.subscribe(puller.inbox, cb=puller.hear)
    try:
        while puller.troubles < _TROUBLES_BEFORE_GIVING_UP:
            yield await (puller.gathered(every_s) if every_s else puller.arrived(_BATCH))
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()
        for untouched in puller.take_deliveries():
            await untouched.retry_in(0)


class _Puller:
    def __init__(self, client: Client, subject: str) -> None:
        self.inbox = client.new_inbox()
        self.troubles = 0
        """The requests in a row that ended badly."""
        self._client = client
        self._subject = subject
        self._mailbox: Mailbox[Msg] = Mailbox()
        self._owed = 0
        """What the open request may still bring."""
        self._rests_until_s = 0.0

    async def hear(self, message: Msg) -> None:
        self._mailbox.put(message)

    async def arrived(self, most: int, waits: bool = True) -> list[Delivery]:
        if self._owed <= 0:
            if self.troubles:
                await asyncio.sleep(_AFTER_TROUBLE_S)
            how = {"expires": int(_EXPIRES_S * 1e9)} if waits else {"no_wait": True}
            await self._client.publish(self._subject, encode({"batch": most, **how}), self.inbox)
            self._owed = most
        await self._mailbox.wait(_EXPIRES_S + _GRACE_S)
        status = None if self._mailbox.items else "silence"
        for message in self._mailbox.items:
            if not message.reply:
                status = (message.headers or {}).get("Status", "")
        deliveries = self.take_deliveries()
        self._owed = self._owed - len(deliveries) if status is None else 0
        self.troubles = 0 if status in _ORDINARY_ENDS else self.troubles + 1
        return deliveries

    async def gathered(self, every_s: float) -> list[Delivery]:
        await asyncio.sleep(self._rests_until_s - time.monotonic())
        if batch := await self.arrived(1):
            batch += await self.arrived(_MOST_GATHERED, waits=False)
            while self._owed > 0:
                batch += await self.arrived(_MOST_GATHERED, waits=False)
            if len(batch) < _MOST_GATHERED:
                self._rests_until_s = time.monotonic() + every_s
        return batch

    def take_deliveries(self) -> list[Delivery]:
        deliveries = [_delivery(each) for each in self._mailbox.items if each.reply]
        self._mailbox.items.clear()
        return deliveries


def _delivery(msg: Msg) -> Delivery:
    """`Msg.metadata` would take several times as long."""
    tokens = msg.reply.split(".")
    tries, place, number = tokens[4:7] if len(tokens) == _SHORT_REPLY_TOKENS else tokens[6:9]
    message = Message(int(place), msg.data, msg.headers or {})
    return Delivery(game_in(msg.subject), message, int(number), tries != "1", msg)
