"""Routes about the server as a whole: tokens, keys, game types and maps."""

from typing import Any, Literal

from litestar import Request, get, post
from msgspec import Struct

from warlog_engine.catalog import AnyGameType, Catalog
from warlog_engine.paperwork import Document
from warlog_engine.told import GuestToken, MapSummary, ModOffer
from warlog_events.inputs import Office
from warlog_orders.bodies import MAX_MAP_BYTES
from warlog_orders.file_forms import file_form
from warlog_orders.gateway import CallerArg, GatewayArg
from warlog_orders.offers import mod_offers, schemas_of
from warlog_streams.resolvers import public_keys
from warlog_streams.tokens import new_account_id

GUEST_LIFE_S = 365 * 24 * 3600


class PublicKey(Struct):
    algorithm: Literal["ed25519"]
    key: str


class GameTypeOffer(Struct):
    name: str
    version: int
    maps: list[str]
    presets: dict[str, Any]
    mods: list[ModOffer]
    takes_uploaded_mods: bool
    schemas: dict[str, Any]
    offices: list[Office]
    documents: list[Document]


@post("/tokens", security=[{}])
async def create_guest_token(gateway: GatewayArg) -> GuestToken:
    """A token for a new guest account. In local mode only."""
    gateway.check_local_mode("Guest tokens are issued")
    account = new_account_id()
    return GuestToken(gateway.tokens.issue(account, GUEST_LIFE_S), account)


@get("/keys", security=[{}])
async def list_keys(gateway: GatewayArg) -> list[PublicKey]:
    """The keys with which this server's resolvers sign, for `warlog verify --key`."""
    return [PublicKey("ed25519", key) for key in await public_keys(gateway.store.connection)]


@get("/game-types", security=[{}])
async def list_game_types(gateway: GatewayArg) -> list[str]:
    """The names of the installed game types."""
    return list(gateway.store.catalog.newest_game_types())


@get("/game-types/{name:str}", security=[{}])
async def get_game_type(gateway: GatewayArg, name: str) -> GameTypeOffer:
    """A game type's maps, presets and mods, and JSON Schemas of all that is its own."""
    catalog = gateway.store.catalog
    return _offer(catalog, catalog.newest_game_type(name))


@post("/game-types/{name:str}/maps", request_max_body_size=MAX_MAP_BYTES)
async def upload_map(
    gateway: GatewayArg, caller: CallerArg, request: Request[Any, Any, Any], name: str
) -> MapSummary:
    """Store a map: the file as the body, or a form of `map`, `companion` and `options`."""
    game_type = gateway.store.catalog.newest_game_type(name)
    form = await file_form(request, game_type, "map")
    return await gateway.maps.upload(game_type, caller.account, form)


def _offer(catalog: Catalog, game_type: AnyGameType) -> GameTypeOffer:
    return GameTypeOffer(
        game_type.name,
        game_type.version,
        list(game_type.built_in_maps()),
        dict(game_type.presets()),
        mod_offers(catalog, game_type.name),
        game_type.scripting() is not None,
        schemas_of(game_type),
        list(game_type.offices),
        list(game_type.documents),
    )


ROUTES = [create_guest_token, list_keys, list_game_types, get_game_type, upload_map]
