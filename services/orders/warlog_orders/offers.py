"""The installed game types and mods, as front ends are told of them."""

import inspect
from functools import cache
from typing import Any

import msgspec
from pydantic import TypeAdapter

from warlog_engine.catalog import AnyGameType, Catalog, ModClass
from warlog_engine.told import ModOffer

_SHAPES_SHOWN = ("map", "order", "action", "view", "options", "report", "decision")


def schemas_of(game_type: AnyGameType) -> dict[str, Any]:
    return {
        "settings": game_type.settings_schema(),
        "map_options": game_type.map_options_schema(),
        **{name: msgspec.json.schema(getattr(game_type.shapes, name)) for name in _SHAPES_SHOWN},
    }


@cache
def mod_offers(catalog: Catalog, game_type: str) -> list[ModOffer]:
    return [_offer(mod) for mod in catalog.newest_mods(game_type).values()]


def _offer(mod: ModClass) -> ModOffer:
    return ModOffer(
        mod.name,
        mod.version,
        inspect.cleandoc(mod.__doc__ or ""),
        mod.settings_model.model_json_schema(),
        _schema_of(mod.message_model),
        _schema_of(mod.order_model),
    )


def _schema_of(model: Any) -> dict[str, Any] | None:
    return None if model is None else TypeAdapter(model).json_schema()
