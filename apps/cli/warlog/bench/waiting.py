"""Filling the log with running games that wait for their players."""

import secrets
from collections.abc import Sequence

from warlog.bench.measures import settled
from warlog.bench.rig import Rig
from warlog.bench.tables import reading
from warlog_engine.catalog import Catalog
from warlog_engine.requests import request_of
from warlog_events.inputs import AccountCommand, Create, Input, Join, Start, Terms
from warlog_events.record import FORMAT_VERSION
from warlog_streams.admin.games import for_each
from warlog_streams.ids import new_game_id
from warlog_streams.running import now_ms
from warlog_streams.settings import ServiceSettings
from warlog_streams.store import Store

_GAMES_AT_ONCE = 2000


async def add_waiting_games(rig: Rig, model: str, count: int) -> list[str]:
    """With the terms of `model`. Their inputs skip the gateway, and the resolver does the rest."""
    games: list[str] = []
    async with rig.connection() as connection:
        store = Store(connection, Catalog())
        terms = (await store.existing(model)).terms
        for added in range(0, count, _GAMES_AT_ONCE):
            hosts = [secrets.token_hex(8) for _ in range(min(_GAMES_AT_ONCE, count - added))]
            games += (await for_each(hosts, lambda host: _add(store, terms, host))).values()
            await settled(rig)
    return games


async def fill_caches(rig: Rig, games: Sequence[str]) -> None:
    """So that the gateway and the notifier hold as many games as they ever will."""

    async def visit(game: str) -> None:
        async with reading(rig, game, rig.token()):
            await visitor.view(game)

    async with rig.client() as visitor:
        await for_each(games[: ServiceSettings.model_fields["cached_games"].default], visit)


async def _add(store: Store, terms: Terms, host: str) -> str:
    game = new_game_id(host, "create", store.connection.partitions)
    commands: list[tuple[str, AccountCommand]] = [
        (host, Create(terms)),
        (host, Join("")),
        (secrets.token_hex(8), Join("")),
        (host, Start()),
    ]
    for key, (account, command) in enumerate(commands):
        request = request_of(account, str(key), command)
        asked = Input(FORMAT_VERSION, now_ms(), command, request)
        await store.log.append_input(game, asked, request.id)
    return game
