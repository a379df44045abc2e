"""The terms of a game that a host asks for."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from warlog_engine.catalog import ModClass
from warlog_engine.rulebook import Rulebook
from warlog_engine.terms import draw_up_terms
from warlog_events.inputs import ModPin, Terms
from warlog_events.record import digest, embed
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import ModChoice, NewGame
from warlog_orders.gateway import Gateway
from warlog_streams.mod_requests import PinWanted, request_pin


async def terms_of(gateway: Gateway, host: str, asked: NewGame) -> Terms:
    book = await gateway.maps.rulebook(
        gateway.store.catalog.newest_game_type(asked.game_type), asked.map
    )
    settings = book.game_type.read_settings(asked.settings, book.map, asked.seats, asked.preset)
    mods = [await chosen_mod(gateway, host, book, settings, choice) for choice in asked.mods]
    timeout_ms = asked.mod_timeout_seconds * 1000
    terms = draw_up_terms(
        book,
        asked.seats,
        asked.settings,
        asked.preset,
        mods,
        asked.on_mod_failure,
        timeout_ms,
        asked.judges,
    )
    bots = tuple(sorted(set(asked.bots)))
    if bots and bots[-1] > asked.seats:
        raise RefusalError("no_such_seat", f"bots: the seats are 1 to {asked.seats}.")
    return replace(
        terms, title=asked.title, private=asked.private, practice=asked.practice, bots=bots
    )


async def chosen_mod(
    gateway: Gateway, host: str, book: Rulebook, game_settings: Any, choice: ModChoice
) -> tuple[ModClass, Mapping[str, Any]] | ModPin:
    game_type = book.game_type
    if choice.package is None:
        return gateway.store.catalog.newest_mod(game_type.name, choice.name), choice.settings
    await gateway.packages.find(game_type, choice.package)
    wanted = PinWanted(
        account=host,
        game_type=game_type.name,
        rules_version=game_type.version,
        map=digest(book.stored_map),
        game_settings=embed(game_settings),
        mod=choice.name,
        package=choice.package,
        settings=choice.settings,
    )
    return await request_pin(gateway.store.connection, wanted)
