"""Routes for finding maps and mods, and for publishing uploaded ones."""

from typing import Annotated, Any

from litestar import Response, delete, get, put
from litestar.params import Parameter

from warlog_engine.catalog import AnyGameType
from warlog_engine.told_lobby import CatalogueEntry, CatalogueKind, CataloguePage
from warlog_events.refusal import RefusalError
from warlog_orders.gateway import CallerArg, GatewayArg
from warlog_orders.lobby_bodies import PAGE_SIZE, CursorArg, LimitArg, Publication
from warlog_orders.watching import TOKEN_IS_OPTIONAL
from warlog_streams.belongings import catalogue_keys
from warlog_streams.running import now_ms
from warlog_streams.tokens import ACCOUNT_PATTERN, OPERATOR

MAX_PUBLISHED = 200

_CATALOGUE = "/game-types/{name:str}/catalogue/{kind:str}"
_Hash = Annotated[str, Parameter(pattern=r"^[0-9a-f]{64}$(?!\n)")]
_Publisher = Annotated[str | None, Parameter(pattern=rf"^{ACCOUNT_PATTERN}$(?!\n)")]


@get(_CATALOGUE, security=TOKEN_IS_OPTIONAL)
async def list_catalogue(
    gateway: GatewayArg,
    name: str,
    kind: CatalogueKind,
    publisher: _Publisher = None,
    cursor: CursorArg = None,
    limit: LimitArg = PAGE_SIZE,
) -> CataloguePage:
    """The built-in maps or mods, and those that accounts have published, the newest first."""
    catalog = gateway.store.catalog
    game_type = catalog.newest_game_type(name)
    installed = game_type.built_in_maps() if kind == "maps" else catalog.newest_mods(name)
    built_in = [] if cursor or publisher else list(installed)
    keys, before = catalogue_keys(name, kind, publisher), int(cursor) if cursor else None
    entries: list[CatalogueEntry] = []
    async for place, entry in gateway.belongings.catalogue.newest_first(keys, before):
        if len(entries) == limit:
            return CataloguePage(built_in, entries, str(before))
        entries.append(entry)
        before = place
    return CataloguePage(built_in, entries, None)


@put(f"{_CATALOGUE}/{{content:str}}")
async def publish(
    gateway: GatewayArg,
    caller: CallerArg,
    name: str,
    kind: CatalogueKind,
    content: _Hash,
    data: Publication,
) -> CatalogueEntry:
    """List an uploaded map or mod for everybody, by its hash."""
    game_type, catalogue = (
        gateway.store.catalog.newest_game_type(name),
        gateway.belongings.catalogue,
    )
    if kind == "mods":
        await gateway.packages.find(game_type, content)
    else:
        _check_maps_are_public(game_type)
        await gateway.maps.rulebook(game_type, content)
    own = catalogue.oldest_first(catalogue_keys(name, kind, caller.account))
    published = {entry.id: entry async for _, entry in own}
    earlier = published.get(content)
    if earlier and (earlier.title, earlier.description) == (data.title, data.description):
        return earlier
    if earlier is None and len(published) >= MAX_PUBLISHED:
        detail = f"An account may publish {MAX_PUBLISHED} {kind} for each game type."
        raise RefusalError("too_many_publications", detail)
    entry = CatalogueEntry(content, data.title, data.description, caller.account, now_ms())
    await catalogue.put(catalogue_keys(name, kind, caller.account, content), entry)
    return entry


@delete(f"{_CATALOGUE}/{{content:str}}")
async def unpublish(
    gateway: GatewayArg, caller: CallerArg, name: str, kind: CatalogueKind, content: _Hash
) -> None:
    """Take the caller's entry off the list, or for an operator everybody's. The file stays."""
    gateway.store.catalog.newest_game_type(name)
    publisher = None if OPERATOR in caller.roles else caller.account
    await gateway.belongings.catalogue.erase(catalogue_keys(name, kind, publisher, content))


@get("/game-types/{name:str}/maps/{map_name:str}", security=TOKEN_IS_OPTIONAL)
async def preview_map(gateway: GatewayArg, name: str, map_name: str) -> Response[Any]:
    """A built-in map by its name, or an uploaded one by its hash, in its stored form."""
    game_type = gateway.store.catalog.newest_game_type(name)
    _check_maps_are_public(game_type)
    book = await gateway.maps.rulebook(game_type, map_name)
    return Response(book.stored_map, media_type="application/json")


def _check_maps_are_public(game_type: AnyGameType) -> None:
    if game_type.has_private_maps:
        raise RefusalError("map_is_private", f"The maps of {game_type.name} hold secrets.")


ROUTES = [list_catalogue, publish, unpublish, preview_map]
