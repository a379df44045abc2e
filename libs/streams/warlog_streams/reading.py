"""Reading one subject's messages in order, a page at a time."""

import asyncio
from collections.abc import AsyncIterator

from nats.aio.msg import Msg

from warlog_engine.catalog import UnavailableError
from warlog_events.record import encode
from warlog_streams.connection import Connection, Message

SEQUENCE_HEADER = "Nats-Sequence"

_PAGE_MESSAGES = 256
_PAGE_BYTES = 4 * 1024 * 1024
_PAGE_TIMEOUT_S = 1.0


async def read_subject(
    connection: Connection, stream: str, subject: str, after: int, through: int | None = None
) -> AsyncIterator[Message]:
    """Any replica may serve a page, since all hold a prefix. The leader says where to end."""
    if through is None:
        last = await connection.last(stream, subject)
        through = last.place if last else 0
    while after < through:
        page = await _page(connection, stream, subject, after)
        if not page:
            following = await connection.next(stream, subject, after)
            if following is None:
                raise UnavailableError(f"{subject} ends before sequence {through}")
            page = [following]
        for message in page:
            if message.place <= through:
                yield message
        after = page[-1].place


async def _page(connection: Connection, stream: str, subject: str, after: int) -> list[Message]:
    client = connection.client
    replies: asyncio.Queue[Msg] = asyncio.Queue()
    inbox = client.new_inbox()
    subscription = await client.subscribe(inbox, cb=replies.put)
    wanted = {"seq": after + 1, "next_by_subj": subject}
    request = encode({**wanted, "batch": _PAGE_MESSAGES, "max_bytes": _PAGE_BYTES})
    page: list[Message] = []
    try:
        await client.publish(f"$JS.API.DIRECT.GET.{stream}", request, reply=inbox)
        while True:
            async with asyncio.timeout(_PAGE_TIMEOUT_S):
                reply = await replies.get()
            headers = reply.headers or {}
            # Each reply names the one before it, which shows one that was lost on the way.
            follows = not page or headers.get("Nats-Last-Sequence") == str(page[-1].place)
            if "Status" in headers or not follows:
                return page
            page.append(Message(int(headers[SEQUENCE_HEADER]), reply.data, headers))
    except TimeoutError:
        return page
    finally:
        await subscription.unsubscribe()
