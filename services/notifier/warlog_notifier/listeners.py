"""Who wants a game's notifications, and handing one to their inbox and their webhooks."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from itertools import filterfalse

from msgspec.structs import replace

from warlog_engine.game import Game
from warlog_engine.lobby import is_bot
from warlog_engine.seating import members
from warlog_engine.told_notifications import Notification, type_of
from warlog_events.record import digest, encode
from warlog_streams.connection import Connection
from warlog_streams.deliveries import Post, queue_post
from warlog_streams.inboxes import Inboxes
from warlog_streams.layout import LISTENERS, WEBHOOKS
from warlog_streams.soundings import stream_state
from warlog_streams.webhooks import Owner, StoredWebhook, Webhooks

_READ_AT_ONCE = 32
_MOST_KNOWN = 20_000


@dataclass(frozen=True)
class Listener:
    reader: str | None
    """None is the public, for which a game's own webhooks stand."""
    owner: Owner
    has_inbox: bool
    webhooks: tuple[StoredWebhook, ...]


class Listeners:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._inboxes = Inboxes(connection)
        self._webhooks = Webhooks(connection)
        self._known: dict[Owner, Listener] = {}
        self._known_as_of: list[tuple[int, datetime | None]] = []

    async def are_there_any(self) -> bool:
        """Ask before each batch: it also forgets those that it knows, if any may have changed."""
        streams = [await stream_state(self._connection, f"KV_{b}") for b in (LISTENERS, WEBHOOKS)]
        as_of = [(each.state.messages, each.state.last_ts) for each in streams]
        if as_of != self._known_as_of or len(self._known) > _MOST_KNOWN:
            self._known, self._known_as_of = {}, as_of
        return any(messages for messages, _ in as_of)

    async def of(self, game: Game) -> list[Listener]:
        accounts = sorted(filterfalse(is_bot, {*members(game), *game.lobby.kicked}))
        owners = [Owner("game", game.id), *(Owner("account", each) for each in accounts)]
        missing = [owner for owner in owners if owner not in self._known]
        known = self._known
        for at in range(0, len(missing), _READ_AT_ONCE):
            for found in await asyncio.gather(*map(self._read, missing[at : at + _READ_AT_ONCE])):
                known[found.owner] = found
        return [each for owner in owners if (each := known[owner]).has_inbox or each.webhooks]

    async def _read(self, owner: Owner) -> Listener:
        reader = owner.id if owner.kind == "account" else None
        has_inbox = reader is not None and await self._inboxes.is_listening(reader)
        return Listener(reader, owner, has_inbox, await self._webhooks.of(owner))

    async def tell(self, listener: Listener, news: Notification) -> None:
        news = replace(news, id=digest(encode((listener.owner, news)))[:32])
        if listener.has_inbox and listener.reader:
            await self._inboxes.add(listener.reader, news)
        for webhook in listener.webhooks:
            is_wanted = webhook.types is None or type_of(news) in webhook.types
            if is_wanted and not webhook.disabled and news.at_ms >= webhook.created_ms:
                await queue_post(self._connection, Post(listener.owner, webhook.id, news))
