"""Checking the settings that a host or a judge types."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from pydantic import Field, RootModel

from warlog_engine import Fault, RefusalError, refusal_of, validated
from warlog_games.conquest.read_settings import laid_over
from warlog_games.nations import limits
from warlog_games.nations.settings import Settings, UnitType

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "no-clock": {"day_seconds": None},
    "one-evening": {
        "day_seconds": 180,
        "day_ends_early": True,
        "question_seconds": 180,
        "ends_with_first_war": True,
    },
}
_CODE = "invalid_settings"


class TypedSettings(RootModel[Settings]):
    pass


class TypedUnitTypes(
    RootModel[Annotated[dict[str, UnitType], Field(max_length=limits.UNIT_TYPES)]]
):
    pass


def read_settings(typed: Mapping[str, Any], preset: str | None = None) -> Settings:
    if preset is not None and preset not in PRESETS:
        raise RefusalError(_CODE, f"There is no preset {preset!r}. There is: {', '.join(PRESETS)}.")
    return changed(Settings(), laid_over(PRESETS.get(preset or "", {}), typed))


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    result = validated(TypedSettings, laid_over(msgspec.to_builtins(settings), changes), _CODE).root
    margins = [defeat.margin for defeat in result.battle.defeats]
    if margins[0] != 1 or any(low >= high for low, high in pairwise(margins)):
        message = "Margins must start at 1 and rise from row to row."
        raise refusal_of(_CODE, [Fault("bad_margins", message, field="battle.defeats")])
    return result
