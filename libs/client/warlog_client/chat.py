"""A game's chat, as `Client.chat` gives it."""

import secrets
from collections.abc import AsyncGenerator, Sequence

from warlog_client.paths import joined, query_string
from warlog_client.transport import Follow, Send
from warlog_engine.told_chat import ChatChannel, ChatMessage, ChatPage, ChatUpdate
from warlog_events.record import decode


class Chat:
    def __init__(self, game_path: str, send: Send, follow: Follow) -> None:
        self._path = f"{game_path}/chat"
        self._send = send
        self._follow = follow

    async def page(self, before: str | None = None, limit: int = 50) -> ChatPage:
        """The newest messages, or with a page's `earlier` those before it."""
        query = query_string(before=before, limit=limit)
        return decode(await self._send("GET", self._path + query), ChatPage)

    async def post(
        self,
        text: str,
        channel: ChatChannel | None = None,
        *,
        to: Sequence[str] = (),
        key: str | None = None,
    ) -> ChatMessage:
        """With `to` the message is private, and otherwise public unless `channel` says `team`."""
        body = {"text": text, "channel": channel or ("private" if to else "public"), "to": to}
        sent = await self._send("POST", self._path, body, key or secrets.token_hex(16))
        return decode(sent, ChatMessage)

    async def erase(self, message_id: str) -> None:
        await self._send("DELETE", self._part("messages", message_id))

    async def mute(self, account: str, muted: bool = True) -> None:
        """Hides the account's messages from this client's account alone."""
        await self._send("PUT" if muted else "DELETE", self._part("mutes", account))

    async def silence(self, account: str, silenced: bool = True) -> None:
        """Bars the account from writing. For a moderator."""
        await self._send("PUT" if silenced else "DELETE", self._part("silences", account))

    def updates(self, cursor: str | None = None) -> AsyncGenerator[ChatUpdate]:
        """Each update once, after a page's or an update's `cursor`, or from now on."""
        return self._follow(self._path, cursor, ChatUpdate)

    def _part(self, kind: str, name: str) -> str:
        return self._path + joined(kind, name)
