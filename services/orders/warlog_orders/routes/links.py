"""Routes for invitation links. A code travels in bodies, since paths end up in access logs."""

from typing import Annotated

from litestar import Response, delete, get, post
from litestar.openapi import ResponseSpec
from litestar.params import Parameter

from warlog_engine.admission import check_host
from warlog_engine.listings import card_of
from warlog_engine.requests import request_of
from warlog_engine.seating import dead_link, live_link
from warlog_engine.told import Answer
from warlog_engine.told_lobby import AcceptedLink, InvitationLink, IssuedLink, LinkPreview
from warlog_events import inputs
from warlog_events.refusal import RefusalError
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, key_or_new
from warlog_orders.invitation_links import game_in_code, link_id
from warlog_orders.lobby_bodies import LinkAcceptance, LinkCode, NewLink
from warlog_orders.routes.answering import PENDING, current, response_of, submit
from warlog_orders.routes.server import GUEST_LIFE_S
from warlog_orders.watching import TOKEN_IS_OPTIONAL, WatcherArg
from warlog_streams.running import now_ms
from warlog_streams.store import game_of

_FOR_ONE_GUEST = NewLink()


def _pending(kind: type) -> dict[int, ResponseSpec]:
    return {202: ResponseSpec(kind, generate_examples=False, description=PENDING[202].description)}


@post("/games/{game:str}/invitation-links", status_code=200, responses=_pending(IssuedLink))
async def issue_link(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    data: NewLink = _FOR_ONE_GUEST,
    key: KeyArg = None,
) -> Response[IssuedLink]:
    """Make a code with which anybody can take a seat, even without an account. For the host."""
    replica, key = await current(gateway, game), key_or_new(key)
    code = gateway.link_codes.new_code(game, caller.account, key)
    command = inputs.IssueLink(link_id(code), data.uses, data.life_seconds * 1000)
    sent = await submit(gateway, caller, replica, key, command)
    issued = IssuedLink(command.link, code, sent.content)
    return Response(issued, status_code=sent.status_code, headers=sent.headers)


@get("/games/{game:str}/invitation-links")
async def list_links(gateway: GatewayArg, caller: CallerArg, game: str) -> list[InvitationLink]:
    """The links that are neither revoked nor used up, without their codes. For the host."""
    played = game_of(await current(gateway, game))
    check_host(played, caller.account)
    links = sorted(played.lobby.links.items(), key=lambda each: (each[1].expires_ms, each[0]))
    return [InvitationLink(name, link.uses_left, link.expires_ms) for name, link in links]


@delete("/games/{game:str}/invitation-links/{link:str}", status_code=200, responses=PENDING)
async def revoke_link(
    gateway: GatewayArg,
    caller: CallerArg,
    game: str,
    link: Annotated[str, Parameter(pattern=r"^[0-9a-f]{32}$(?!\n)")],
    key: KeyArg = None,
) -> Response[Answer]:
    """Revoke a link by its id. Those who have used it keep their seats. For the host."""
    return await submit(gateway, caller, await current(gateway, game), key, inputs.RevokeLink(link))


@post("/invitation-links/preview", status_code=200, security=TOKEN_IS_OPTIONAL)
async def preview_link(gateway: GatewayArg, data: LinkCode) -> LinkPreview:
    """The game that a code leads to. Nothing is used up."""
    if (game := (await gateway.store.current(game_in_code(data.code))).game) is None:
        raise dead_link()
    link = live_link(game, link_id(data.code), now_ms())
    return LinkPreview(card_of(game), link.uses_left, link.expires_ms)


@post(
    "/invitation-links/accept",
    status_code=200,
    security=TOKEN_IS_OPTIONAL,
    responses=_pending(AcceptedLink),
)
async def accept_link(
    gateway: GatewayArg, watcher: WatcherArg, data: LinkAcceptance, key: KeyArg = None
) -> Response[AcceptedLink]:
    """Take a seat with a code. A caller without a token gets a new account, and a token for it."""
    if not (watcher.account or gateway.settings.links_make_accounts):
        raise RefusalError("missing_token", "On this server, sign in before you use a link.")
    replica, key = await gateway.store.current(game_in_code(data.code)), key_or_new(key)
    if (game := replica.game) is None:
        raise dead_link()
    account = watcher.account or gateway.link_codes.guest_account(data.code, game.created.host, key)
    link = link_id(data.code)
    join = inputs.Join(data.entropy, data.seat, data.team, link)
    if request_of(account, key, join).id not in game.requests:
        live_link(game, link, now_ms())
    answer = await gateway.submissions.submit(replica, account, key, join)
    token = None if watcher.account else gateway.tokens.issue(account, GUEST_LIFE_S)
    sent = response_of(answer)
    accepted = AcceptedLink(account, token, answer)
    return Response(accepted, status_code=sent.status_code, headers=sent.headers)


ROUTES = [issue_link, list_links, revoke_link, preview_link, accept_link]
