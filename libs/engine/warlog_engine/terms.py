"""Turning what a host asks for into the terms that a game keeps for life."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Raw

from warlog_engine.catalog import ModClass
from warlog_engine.rulebook import Rulebook
from warlog_engine.typed_input import validated
from warlog_events.inputs import FailurePolicy, ModPin, Terms
from warlog_events.record import digest, embed
from warlog_events.refusal import RefusalError

_HOOK_PREFIX = "on_"


def draw_up_terms(
    book: Rulebook,
    seats: int,
    typed_settings: Mapping[str, Any],
    preset: str | None,
    mods: Sequence[tuple[ModClass, Mapping[str, Any]]],
    on_mod_failure: FailurePolicy,
    mod_timeout_ms: int,
) -> Terms:
    game_type = book.game_type
    settings = embed(game_type.read_settings(typed_settings, book.map, seats, preset))
    pins = tuple(_pin(mod, typed) for mod, typed in mods)
    if len({pin.name for pin in pins}) < len(pins):
        raise RefusalError("invalid_mod_settings", "A game can have each mod only once.")
    map_hash = digest(book.stored_map)
    return Terms(
        game_type.name,
        game_type.version,
        map_hash,
        seats,
        settings,
        pins,
        on_mod_failure,
        mod_timeout_ms,
    )


def _pin(mod: ModClass, typed: Mapping[str, Any]) -> ModPin:
    try:
        settings = validated(mod.settings_model, typed, "invalid_mod_settings")
    except RefusalError as refusal:
        raise RefusalError(refusal.code, f"{mod.name}: {refusal.detail}", refusal.faults) from None
    hooks = (name.removeprefix(_HOOK_PREFIX) for name in dir(mod) if name.startswith(_HOOK_PREFIX))
    return ModPin(mod.name, mod.version, Raw(settings.model_dump_json().encode()), tuple(hooks))
