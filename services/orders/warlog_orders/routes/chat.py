"""Routes of a game's chat."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import Parameter
from msgspec import Meta

from warlog_engine.told_chat import ChatChannel, ChatMessage, ChatPage
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Account, Body
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, key_or_new
from warlog_orders.watching import TOKEN_IS_OPTIONAL, WatcherArg
from warlog_streams.tokens import ACCOUNT_PATTERN

_AccountArg = Annotated[str, Parameter(pattern=rf"^{ACCOUNT_PATTERN}$(?!\n)", max_length=64)]
_BeforeArg = Annotated[str | None, Parameter(max_length=64, description="A page's `earlier`.")]
_MUTE = "/games/{game:str}/chat/mutes/{account:str}"
_SILENCE = "/games/{game:str}/chat/silences/{account:str}"


class NewChatMessage(Body, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=2000)]
    channel: ChatChannel = "public"
    to: Annotated[list[Account], Meta(max_length=64)] = []


@get("/games/{game:str}/chat", security=TOKEN_IS_OPTIONAL)
async def get_chat(
    gateway: GatewayArg,
    watcher: WatcherArg,
    game: str,
    before: _BeforeArg = None,
    limit: Annotated[int, Parameter(ge=1, le=200)] = 50,
) -> ChatPage:
    """The newest messages that the caller may read, or those before a cursor."""
    played, _ = await gateway.load(game)
    return await gateway.chat.page(played, watcher.account, before, limit)


@post("/games/{game:str}/chat")
async def post_chat_message(
    gateway: GatewayArg, caller: CallerArg, game: str, data: NewChatMessage, key: KeyArg = None
) -> ChatMessage:
    """Write to everybody, to the caller's team, or to some accounts of the game."""
    if data.text.isspace():
        raise RefusalError("invalid_request", "The message is blank.")
    played, _ = await gateway.load(game)
    return await gateway.chat.post(
        played, caller.account, key_or_new(key), data.channel, data.to, data.text
    )


@delete("/games/{game:str}/chat/messages/{message:str}")
async def erase_chat_message(
    gateway: GatewayArg, caller: CallerArg, game: str, message: str
) -> None:
    """Erase a message for good: one's own, or as a moderator any that one can read."""
    played, _ = await gateway.load(game)
    await gateway.chat.erase(played, caller, message)


@delete("/accounts/{account:str}/chat")
async def erase_chat_of_account(
    gateway: GatewayArg, caller: CallerArg, account: _AccountArg
) -> None:
    """Erase all that an account has written, in every game. For that account or an operator."""
    await gateway.chat.erase_all(account, caller)


@put(_MUTE, status_code=204)
async def mute(gateway: GatewayArg, caller: CallerArg, game: str, account: _AccountArg) -> None:
    """Hide an account's messages in this game from the caller. Nobody else is told."""
    played, _ = await gateway.load(game)
    await gateway.chat.mute(played, caller.account, account, muted=True)


@delete(_MUTE)
async def unmute(gateway: GatewayArg, caller: CallerArg, game: str, account: _AccountArg) -> None:
    """Show the account's messages to the caller again."""
    played, _ = await gateway.load(game)
    await gateway.chat.mute(played, caller.account, account, muted=False)


@put(_SILENCE, status_code=204)
async def silence(gateway: GatewayArg, caller: CallerArg, game: str, account: _AccountArg) -> None:
    """Bar an account from writing in this game. For a moderator."""
    played, _ = await gateway.load(game)
    await gateway.chat.silence(played, caller, account, silenced=True)


@delete(_SILENCE)
async def unsilence(
    gateway: GatewayArg, caller: CallerArg, game: str, account: _AccountArg
) -> None:
    """Let the account write again. For a moderator."""
    played, _ = await gateway.load(game)
    await gateway.chat.silence(played, caller, account, silenced=False)


ROUTES = [
    get_chat,
    post_chat_message,
    erase_chat_message,
    erase_chat_of_account,
    mute,
    unmute,
    silence,
    unsilence,
]
