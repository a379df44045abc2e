"""Who wants a game's notifications, and handing one to their inbox and their webhooks."""

from dataclasses import dataclass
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
from warlog_streams.webhooks import Owner, StoredWebhook, Webhooks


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

    async def are_there_any(self) -> bool:
        return await self._inboxes.is_anybody_listening() or await self._webhooks.are_there_any()

    async def of(self, game: Game) -> list[Listener]:
        public = Owner("game", game.id)
        listeners = [Listener(None, public, False, await self._webhooks.of(public))]
        for account in sorted(filterfalse(is_bot, {*members(game), *game.lobby.kicked})):
            owner, has_inbox = Owner("account", account), await self._inboxes.is_listening(account)
            listeners.append(Listener(account, owner, has_inbox, await self._webhooks.of(owner)))
        return [each for each in listeners if each.has_inbox or each.webhooks]

    async def tell(self, listener: Listener, news: Notification) -> None:
        news = replace(news, id=digest(encode((listener.owner, news)))[:32])
        if listener.has_inbox and listener.reader:
            await self._inboxes.add(listener.reader, news)
        for webhook in listener.webhooks:
            is_wanted = webhook.types is None or type_of(news) in webhook.types
            if is_wanted and not webhook.disabled and news.at_ms >= webhook.created_ms:
                await queue_post(self._connection, Post(listener.owner, webhook.id, news))
