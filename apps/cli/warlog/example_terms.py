"""The terms of a game that shows some mods off: their examples, under what the user asked for."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_engine import validated
from warlog_engine.catalog import AnyGameType, ModClass
from warlog_games.conquest.read_settings import laid_over

_USUAL_SEATS = 4


def example_terms(
    game_type: AnyGameType,
    mods: Sequence[ModClass],
    seats: int | None = None,
    preset: str | None = None,
    own_map: Any = None,
) -> dict[str, Any]:
    """As a new game's request has them. With `own_map`, the caller has yet to name the map."""
    examples = [mod.example for mod in mods]
    if seats is None:
        # A mod may need exactly two seats, while more of them only liven another's example up.
        usual = game_type.example.seats or _USUAL_SEATS
        seats = min((each.seats for each in examples if each.seats), default=usual)
    # `settings` of an example are its owner's, and a game type's own are the game's.
    settings = dict(game_type.example.settings)
    for example in (game_type.example, *examples):
        settings = laid_over(settings, example.game_settings)
    if settings:
        settings = laid_over(settings, game_type.presets().get(preset or "", {}))

    game_map, map_name = own_map, None
    if own_map is None:
        maps = game_type.built_in_maps()
        map_name = next(
            (each.map for each in (*examples, game_type.example) if each.map), next(iter(maps))
        )
        game_map = maps[map_name]
    stored = game_type.read_settings(settings, game_map, seats, preset)
    chosen = [{"name": mod.name, "settings": _settings_for(mod, game_map, stored)} for mod in mods]
    return {"seats": seats, "map": map_name, "preset": preset, "settings": settings, "mods": chosen}


def _settings_for(mod: ModClass, game_map: Any, game_settings: Any) -> Mapping[str, Any]:
    """An example may name territories of another map. The defaults then stand in for it."""
    shown = validated(mod.settings_model, mod.example.settings, "invalid_mod_settings")
    faults = list(mod.check_game(shown, game_map, game_settings))
    return {} if faults else dict(mod.example.settings)
