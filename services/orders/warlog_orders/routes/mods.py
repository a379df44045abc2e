"""Routes for uploaded mods: their files, and the sessions in which their client hooks run."""

from typing import Any

from litestar import Request, Response, get, post
from litestar.datastructures import CacheControlHeader

from warlog_engine.archives import MAX_UPLOAD_BYTES
from warlog_engine.screens import Screen
from warlog_engine.told import ModList, ModSession, ModSummary
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import ModEvent, NewGameSession, NewSession
from warlog_orders.gateway import CallerArg, GatewayArg, KeyArg, key_or_new
from warlog_orders.offers import mod_offers
from warlog_orders.packages import summary_of_mod
from warlog_orders.session_setups import checked_session_id, setup_of
from warlog_orders.uploads import upload_in
from warlog_streams.identities import check_role
from warlog_streams.upload_lists import uploads_of

_FOR_EVER = CacheControlHeader(public=True, max_age=365 * 24 * 3600, immutable=True)
_IMAGE_HEADERS = {
    # Anyone can have made the file, so a browser must never take it for a page of this site.
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "cross-origin",
}


@post("/game-types/{name:str}/mods", request_max_body_size=MAX_UPLOAD_BYTES)
async def upload_mod(
    gateway: GatewayArg, caller: CallerArg, request: Request[Any, Any, Any], name: str
) -> Response[ModSummary]:
    """Store a mod under its content hash: a zip, or a folder's files as a form or as JSON."""
    game_type = gateway.store.catalog.newest_game_type(name)
    summary = await gateway.packages.add(game_type, caller.account, await upload_in(request))
    return Response(summary, headers={"Location": f"{request.url.path}/{summary.package}"})


@get("/game-types/{name:str}/mods")
async def list_mods(gateway: GatewayArg, caller: CallerArg, name: str) -> ModList:
    """The installed mods, and those that the caller has uploaded."""
    store = gateway.store
    game_type = store.catalog.newest_game_type(name).name
    uploaded = await uploads_of(store.connection, game_type, caller.account)
    return ModList(mod_offers(store.catalog, game_type), uploaded)


@get("/game-types/{name:str}/mods/{package:str}")
async def get_mod(gateway: GatewayArg, caller: CallerArg, name: str, package: str) -> ModSummary:
    """An uploaded mod's hooks, description and images."""
    game_type = gateway.store.catalog.newest_game_type(name)
    return summary_of_mod(package, await gateway.packages.find(game_type, package))


@get(
    "/game-types/{name:str}/mods/{package:str}/images/{path:path}",
    security=[{}],
    cache_control=_FOR_EVER,
    media_type="image/*",
)
async def get_mod_image(gateway: GatewayArg, name: str, package: str, path: str) -> Response[bytes]:
    """One of an uploaded mod's images. It needs no token, so that a page can simply link to it."""
    reading = await gateway.packages.find(gateway.store.catalog.newest_game_type(name), package)
    path = path.removeprefix("/")
    if (media_type := reading.images.get(path)) is None:
        raise RefusalError("unknown_image", f"The mod has no image {path!r}.")
    return Response(reading.package.files[path], media_type=media_type, headers=_IMAGE_HEADERS)


@post("/mod-sessions")
async def open_mod_session(
    gateway: GatewayArg, caller: CallerArg, data: NewSession, key: KeyArg = None
) -> Response[ModSession]:
    """Start an uploaded mod's client hooks for the caller: for its settings form, or in a game."""
    if isinstance(data, NewGameSession):
        # A mod's menu can act for the caller's seat.
        check_role(caller, "player")
    setup = await setup_of(gateway, caller.account, key_or_new(key), data)
    session = await gateway.sessions.open(setup)
    return Response(session, headers={"Location": f"/v1/mod-sessions/{session.id}"})


@get("/mod-sessions/{session:str}")
async def get_mod_session(gateway: GatewayArg, caller: CallerArg, session: str) -> ModSession:
    """The caller's session with its last screen. No code of the mod runs."""
    return await gateway.sessions.look_up(caller.account, checked_session_id(session))


@post("/mod-sessions/{session:str}/events", status_code=200)
async def send_mod_event(
    gateway: GatewayArg, caller: CallerArg, session: str, data: ModEvent, key: KeyArg = None
) -> Screen:
    """Show the mod the game as it is now and the caller's gesture, and send its messages."""
    session_id = checked_session_id(session)
    return await gateway.sessions.take(
        caller.account, session_id, key_or_new(key), data.gesture, data.draft
    )


ROUTES = [
    upload_mod,
    list_mods,
    get_mod,
    get_mod_image,
    open_mod_session,
    get_mod_session,
    send_mod_event,
]
