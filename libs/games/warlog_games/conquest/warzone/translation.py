"""Reading Warzone's settings object field by field, noting each that cannot be carried over."""

from dataclasses import dataclass, field
from math import lcm
from typing import Any, NamedTuple

from warlog_games.conquest.maps.findings import EntryError
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.json_lines import JsonPath
from warlog_games.conquest.warzone.scalars import is_off
from warlog_games.conquest.warzone.setting_fields import (
    CARDS,
    FIELDS,
    MODS,
    NOT_RULES,
    Field,
    Fields,
)

_NOT_RULES = frozenset(name.lower() for name in NOT_RULES)
_CARDS = {name.lower(): kind for name, kind in CARDS.items()}


class Problem(NamedTuple):
    ours: str | None
    """None for a field that we do not know."""
    rule: str
    message: str
    path: JsonPath


@dataclass
class Translation:
    typed: dict[str, Any] = field(default_factory=dict)
    origins: dict[str, JsonPath] = field(default_factory=dict)
    """Where each of our settings came from, by its dotted name."""
    problems: list[Problem] = field(default_factory=list)


def translate(settings: Node) -> Translation:
    translation = Translation()
    _read_object(settings, FIELDS, translation)
    _make_weights_whole(translation.typed.get("cards", {}))
    return translation


def _read_object(node: Node, fields: Fields, translation: Translation) -> None:
    by_name = {name.lower(): each for name, each in fields.items()}
    for name, spelled in node.keys.items():
        child = node.get(name) or Node("null", (*node.path, spelled))
        known = by_name.get(name)
        if isinstance(known, Field):
            _read_field(child, known, translation)
        elif known:
            _read_group(child, name, known, translation)
        elif name not in _NOT_RULES:
            message = "Warlog does not know this field"
            translation.problems.append(Problem(None, "unknown_field", message, child.path))


def _read_group(node: Node, name: str, fields: Fields, translation: Translation) -> None:
    cards = translation.typed.setdefault("cards", {}) if name in _CARDS else None
    if cards is not None:
        # One card has two names, and the one that is on counts.
        cards[_CARDS[name]] = cards.get(_CARDS[name]) if is_off(node) else {}
    if is_off(node):
        return
    try:
        _read_object(node, fields, translation)
    except EntryError as error:
        ours = f"cards.{_CARDS[name]}" if name in _CARDS else _first_setting(fields)
        translation.problems.append(Problem(ours, error.rule, str(error), node.path))


def _first_setting(fields: Fields) -> str:
    return next(each.ours for each in fields.values() if isinstance(each, Field))


def _read_field(node: Node, known: Field, translation: Translation) -> None:
    try:
        value = known.read(node)
    except EntryError as error:
        path = error.place if isinstance(error.place, tuple) else node.path
        translation.problems.append(Problem(known.ours, error.rule, str(error), path))
        return
    if known.ours == MODS:
        return
    *outer, last = known.ours.split(".")
    target = translation.typed
    for step in outer:
        target = target[step]
    target[last] = value
    translation.origins[known.ours] = node.path


def _make_weights_whole(cards: dict[str, Any]) -> None:
    in_game = [card for card in cards.values() if card is not None]
    scale = lcm(*(card.get("weight", 1).denominator for card in in_game))
    for card in in_game:
        card["weight"] = int(card.get("weight", 1) * scale)
