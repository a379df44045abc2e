"""The installed mods, as front ends are told of them."""

import inspect
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from warlog_engine.catalog import Catalog, ModClass
from warlog_engine.told import ModOffer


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
