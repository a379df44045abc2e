"""Who may write, read and moderate a game's chat."""

import secrets
from collections.abc import Sequence

from warlog_engine.game import Game
from warlog_engine.lobby import is_bot
from warlog_engine.seating import members
from warlog_engine.told_chat import ChatChannel, ChatMessage, ChatPage
from warlog_events.record import NULL, digest
from warlog_events.refusal import RefusalError
from warlog_orders.moderators import check_moderator
from warlog_streams.chat_room import ChatRoom, Erased, Muted, Said, Silenced
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.tokens import OPERATOR, Caller

MOST_ENTRIES_PER_ACCOUNT = 5000
BURST = 20

_BURST_MS = 10_000
_ID_BYTES = 12


class Chat:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms = ChatRooms(store.connection)

    async def page(
        self, game: Game, reader: str | None, before: str | None, limit: int
    ) -> ChatPage:
        channels = await self._channels(game, reader)
        room = await self._rooms.current(game.id)
        said, has_earlier = room.page(reader, before, limit)
        return ChatPage(
            messages=[each.told() for each in said],
            earlier=said[0].id if has_earlier else None,
            cursor=room.last_cursor(reader),
            channels=[] if reader in room.silenced else channels,
            muted=sorted(room.muted_by(reader)),
            silenced=sorted(room.silenced),
        )

    async def post(
        self, game: Game, author: str, key: str, channel: ChatChannel, to: Sequence[str], text: str
    ) -> ChatMessage:
        if author not in _people(game):
            raise RefusalError("not_in_game", "Only those with a part in the game may write here.")
        audience = await self._audience(game, author, channel, to)
        message_id = digest(f"chat\n{game.id}\n{author}\n{key}".encode())[: 2 * _ID_BYTES]
        seat = game.seat_of(author)
        said = Said(message_id, author, now_ms(), audience, game.turn.number, seat, channel, text)

        def decide(room: ChatRoom) -> Said | None:
            if room.message(message_id, author):
                return None
            if author in room.silenced:
                raise RefusalError("silenced", "A moderator has barred you from this game's chat.")
            _check_limits(room, author)
            return said

        found = (await self._rooms.append(game.id, decide)).message(message_id, author)
        if found is None or isinstance(found[1], Erased):
            raise RefusalError("message_erased", "The message under this key has been erased.")
        stored = found[1].told()
        if (stored.channel, stored.to, stored.text) != (channel, said.told().to, text):
            raise RefusalError("idempotency_key_reused", "This key was used for another message.")
        return stored

    async def erase(self, game: Game, caller: Caller, message_id: str) -> None:
        found = (await self._rooms.current(game.id)).message(message_id, caller.account)
        if found is None:
            raise RefusalError("unknown_message", "This game's chat has no such message.")
        author = found[1].by if isinstance(found[1], Said) else found[1].author
        if author != caller.account:
            check_moderator(game, caller, "erase the messages of others")
        await self._erase(game.id, message_id, author, by=caller.account)

    async def erase_all(self, author: str, caller: Caller) -> None:
        if author != caller.account and OPERATOR not in caller.roles:
            detail = "Only an operator may erase all that another account has written."
            raise RefusalError("not_your_account", detail)
        async for game_id in self._rooms.games_of(author):
            for message_id in (await self._rooms.current(game_id)).ids_of_messages_by(author):
                await self._erase(game_id, message_id, author, by=caller.account)

    async def mute(self, game: Game, reader: str, account: str, muted: bool) -> None:
        if account == reader:
            raise RefusalError("invalid_request", "You cannot mute yourself.")

        def decide(room: ChatRoom) -> Muted | None:
            if (account in room.muted_by(reader)) == muted:
                return None
            _check_limits(room, reader)
            return Muted(_new_id(), reader, now_ms(), (reader,), account, muted)

        await self._rooms.append(game.id, decide)

    async def silence(self, game: Game, caller: Caller, account: str, silenced: bool) -> None:
        check_moderator(game, caller, "silence others")
        if account == caller.account and OPERATOR not in caller.roles:
            raise RefusalError("not_a_moderator", "Nobody moderates themselves.")

        def decide(room: ChatRoom) -> Silenced | None:
            if (account in room.silenced) == silenced:
                return None
            _check_limits(room, caller.account)
            return Silenced(_new_id(), caller.account, now_ms(), None, account, silenced)

        await self._rooms.append(game.id, decide)

    async def _erase(self, game_id: str, message_id: str, author: str, by: str) -> None:
        """The mark comes first, so a try that broke off can be finished by the next."""

        def decide(room: ChatRoom) -> Erased | None:
            match room.message(message_id, author):
                case (place, Said() as said):
                    return Erased(_new_id(), by, now_ms(), said.audience, message_id, author, place)
            return None

        if found := (await self._rooms.append(game_id, decide)).message(message_id, author):
            await self._rooms.delete(game_id, place=found[0])

    async def _channels(self, game: Game, account: str | None) -> list[ChatChannel]:
        if account is None or account not in _people(game):
            return []
        has_team = bool(await self._teammates(game, account))
        return ["public", "team", "private"] if has_team else ["public", "private"]

    async def _audience(
        self, game: Game, author: str, channel: ChatChannel, to: Sequence[str]
    ) -> tuple[str, ...] | None:
        if (channel == "private") != bool(to) or author in to:
            detail = "`to` names the others who get a private message, and is for no other channel."
            raise RefusalError("invalid_request", detail)
        if channel == "public":
            return None
        others = await self._teammates(game, author) if channel == "team" else set(to)
        if not others:
            raise RefusalError("no_team", "You have no teammate in this game.")
        if strangers := sorted(others - _people(game)):
            detail = f"{strangers[0]} has no part in this game."
            raise RefusalError("unknown_recipient", detail)
        return tuple(sorted({author, *others}))

    async def _teammates(self, game: Game, account: str) -> set[str]:
        if (own := game.seat_of(account)) is None:
            return set()
        book = await self._store.rulebook(game.terms)
        seats = book.rules(game).teammates(None if game.state == NULL else book.state(game), own)
        return {held for seat, held in game.accounts.items() if seat in seats} & _people(game) - {
            account
        }


def _people(game: Game) -> set[str]:
    return {account for account in members(game) if not is_bot(account)}


def _check_limits(room: ChatRoom, account: str) -> None:
    """By account, since a limit on the room would show how much is said in private."""
    written_ms = room.written_ms(account)
    if len(written_ms) >= MOST_ENTRIES_PER_ACCOUNT:
        detail = f"One account may write to a game's chat {MOST_ENTRIES_PER_ACCOUNT} times."
        raise RefusalError("chat_full", detail)
    if len(written_ms) >= BURST and now_ms() - written_ms[-BURST] < _BURST_MS:
        detail = f"You may write to a game's chat {BURST} times in {_BURST_MS // 1000} s."
        raise RefusalError("chatting_too_fast", detail)


def _new_id() -> str:
    return secrets.token_hex(_ID_BYTES)
