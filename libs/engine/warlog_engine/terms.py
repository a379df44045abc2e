"""Turning what a host asks for into the terms that a game keeps for life."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Raw

from warlog_engine.catalog import ModClass
from warlog_engine.game_type import Rules
from warlog_engine.offices import check_bench
from warlog_engine.rulebook import Rulebook
from warlog_engine.scripting import Package, Watch
from warlog_engine.typed_input import refusal_of, validated
from warlog_events.inputs import FailurePolicy, ModPin, Terms
from warlog_events.record import decode, digest, embed, encode
from warlog_events.refusal import RefusalError

MAX_MOD_SETTINGS_BYTES = 256 * 1024

_HOOK_PREFIX = "on_"


def draw_up_terms(
    book: Rulebook,
    seats: int,
    typed_settings: Mapping[str, Any],
    preset: str | None,
    mods: Sequence[tuple[ModClass, Mapping[str, Any]] | ModPin],
    on_mod_failure: FailurePolicy,
    mod_timeout_ms: int,
    judges: Mapping[str, str] | None = None,
) -> Terms:
    game_type = book.game_type
    settings = game_type.read_settings(typed_settings, book.map, seats, preset)
    pins = pinned(book, settings, mods)
    check_bench(game_type.offices, judges or {})
    rules = book.rules_under(embed(settings))
    takes_late_joins = type(rules).join is not Rules.join
    map_hash = digest(book.stored_map)
    return Terms(
        game_type.name,
        game_type.version,
        map_hash,
        seats,
        embed(settings),
        pins,
        on_mod_failure,
        mod_timeout_ms,
        tuple(game_type.offices),
        dict(judges or {}),
        takes_late_joins,
        game_type.has_private_maps,
        teams=dict(rules.teams()),
    )


def pinned(
    book: Rulebook, settings: Any, mods: Sequence[tuple[ModClass, Mapping[str, Any]] | ModPin]
) -> tuple[ModPin, ...]:
    pins = tuple(mod if isinstance(mod, ModPin) else _pin(book, settings, *mod) for mod in mods)
    if len({pin.name for pin in pins}) < len(pins):
        raise RefusalError("invalid_mod_settings", "A game can have each mod only once.")
    return pins


def pin_upload(
    book: Rulebook,
    game_settings: Raw,
    name: str,
    package: Package,
    typed: Mapping[str, Any],
    watch: Watch,
) -> ModPin:
    """This runs the mod's code."""
    scripting = book.scripting
    settings = decode(game_settings, book.shapes.settings)
    with watch.timing(name, "configure"):
        configured = scripting.configure(package, name, typed, book.map, settings, watch)
    stored = embed(configured.settings)
    if len(stored) > MAX_MOD_SETTINGS_BYTES:
        detail = f"{name}: its settings take more than {MAX_MOD_SETTINGS_BYTES} bytes."
        raise RefusalError("invalid_mod_settings", detail)
    return ModPin(name, scripting.version, stored, tuple(configured.hooks), digest(encode(package)))


def _pin(book: Rulebook, game_settings: Any, mod: ModClass, typed: Mapping[str, Any]) -> ModPin:
    try:
        settings = validated(mod.settings_model, typed, "invalid_mod_settings")
        if faults := list(mod.check_game(settings, book.map, game_settings)):
            raise refusal_of("invalid_mod_settings", faults)
    except RefusalError as refusal:
        raise RefusalError(refusal.code, f"{mod.name}: {refusal.detail}", refusal.faults) from None
    hooks = (name.removeprefix(_HOOK_PREFIX) for name in dir(mod) if name.startswith(_HOOK_PREFIX))
    return ModPin(mod.name, mod.version, Raw(settings.model_dump_json().encode()), tuple(hooks))
