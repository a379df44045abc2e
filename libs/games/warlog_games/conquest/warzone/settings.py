"""Warzone's settings object as a host's settings."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Fault, RefusalError, refusal_of
from warlog_games.conquest.maps.findings import dotted
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.read_settings import laid_over, read_settings
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.typed_settings import TypedSettings
from warlog_games.conquest.warzone.setting_fields import FIELDS, MODS, NOT_RULES
from warlog_games.conquest.warzone.translation import Problem, Translation, translate

_CODE = "invalid_settings"
_MOST_FAULTS = 50
_WRAPPER = "settings"
_THEIR_NAMES = frozenset([*FIELDS, *NOT_RULES])
_BESIDE_THE_WRAPPER = frozenset(
    [
        "id",
        "state",
        "name",
        "numberOfTurns",
        "created",
        "lastTurnTime",
        "templateID",
        "players",
        "map",
        "termsOfUse",
    ]
)
"""The rest of a GameFeed answer, so that it can be handed over whole."""


def is_warzones(typed: Mapping[str, Any]) -> bool:
    return isinstance(typed.get(_WRAPPER), dict) or not _THEIR_NAMES.isdisjoint(typed)


def from_warzone(obj: Mapping[str, Any]) -> dict[str, Any]:
    """Our typed settings. Any of our own names beside Warzone's are laid over them."""
    translation, overrides = _split(obj)
    return laid_over(translation.typed, overrides)


def read_either_settings(
    typed: Mapping[str, Any], game_map: Map, seats: int, preset: str | None = None
) -> Settings:
    """Read our settings or Warzone's. A fault names the field as the host wrote it."""
    if not is_warzones(typed):
        return read_settings(typed, game_map, seats, preset)
    translation, overrides = _split(typed)
    try:
        return read_settings(laid_over(translation.typed, overrides), game_map, seats, preset)
    except RefusalError as refusal:
        faults = [_traced(fault, translation, overrides) for fault in refusal.faults]
        raise refusal_of(refusal.code, faults) from None


def _split(obj: Mapping[str, Any]) -> tuple[Translation, dict[str, Any]]:
    fields = dict(obj)
    if isinstance(inner := obj.get(_WRAPPER), dict):
        beside = {key: obj[key] for key in obj if key not in (_WRAPPER, *_BESIDE_THE_WRAPPER)}
        fields = laid_over(inner, beside)
    overrides = {key: value for key, value in fields.items() if key in TypedSettings.model_fields}
    translation = translate(Node({key: fields[key] for key in fields if key not in overrides}))
    unsolved = [each for each in translation.problems if not _sets(overrides, each.ours)]
    if unsolved:
        raise refusal_of(_CODE, [_fault(problem) for problem in unsolved[:_MOST_FAULTS]])
    return translation, overrides


def _sets(overrides: Any, ours: str | None) -> bool:
    """Whether the host gave this setting, or replaced the one that it lies in."""
    if ours is None:
        return False
    for step in ours.split("."):
        if not isinstance(overrides, dict):
            return True
        if step not in overrides:
            return False
        overrides = overrides[step]
    return True


def _fault(problem: Problem) -> Fault:
    if problem.ours is None:
        way_out = "Remove it to play without it."
    elif problem.ours == MODS:
        way_out = "Make it [], and name Warlog's mods when you create the game."
    else:
        way_out = _way_out(problem.ours)
    return Fault(problem.rule, f"{problem.message}. {way_out}", field=dotted(problem.path))


def _traced(fault: Fault, translation: Translation, overrides: Mapping[str, Any]) -> Fault:
    field = fault.field or ""
    ours = next((name for name in translation.origins if f"{field}.".startswith(f"{name}.")), None)
    if ours is None or _sets(overrides, ours):
        return fault
    message = f"{fault.message.rstrip('.')}. {_way_out(ours)}"
    return Fault(fault.rule, message, field=dotted(translation.origins[ours]))


def _way_out(ours: str) -> str:
    example = ', such as "full"' if ours == "distribution" else ""
    return f"To replace it, add Warlog's setting \"{ours}\" beside Warzone's fields{example}."
