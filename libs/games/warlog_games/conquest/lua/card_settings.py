"""The settings of the game's cards, into Lua and out of it."""

from collections.abc import Iterator
from typing import Any

from warlog_games.conquest.lua.enums import CARD_TITLES, CARDS, REINFORCEMENT_MODES
from warlog_games.conquest.lua.fields import Choice, Count, Flag, SettingsField, Share, Text
from warlog_games.conquest.lua.given import Fields, objects_in, within
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.settings import Cards, CustomCardRules
from warlog_lua.values import TYPE, Object

_CUSTOM = "CardGameCustom"
_KINDS = {f"CardGame{title}": card.kind for title, card in CARDS.items()}
_NEVER_ACTIVE = -1
_LONGEST_DURATION = 1_000
_HEAVIEST = 1_000_000

_FIELDS: dict[str, SettingsField] = {
    "NumPieces": Count("pieces", 1, 1_000),
    "MinimumPiecesPerTurn": Count("minimum_per_turn", 0, 1_000),
    "InitialPieces": Count("initial_pieces"),
    "Duration": Count("duration", 1, _LONGEST_DURATION),
    "CanSpyOnNeutral": Flag("on_neutral"),
    "Percentage": Share("percent", -10_000, 100),
    "MultiplyAmount": Share("multiply_percent", 0, 100_000),
    "Mode": Choice("mode", REINFORCEMENT_MODES),
    "ProgressivePercentage": Share("per_mille", 0, 100_000, whole=1_000),
    "FixedArmies": Count("armies", 1),
    "Name": Text("title", 1_000),
    "CustomCardDescription": Text("description", 10_000),
    "ImageFilename": Text("image", 1_000),
}


def card_objects(cards: Cards, names: Names, writable: bool) -> dict[int, Object]:
    made = {}
    for card, rules in cards.in_game().items():
        fields = {
            name: field.shown(getattr(rules, field.name))
            for name, field in _FIELDS.items()
            if hasattr(rules, field.name)
        }
        fields |= {"CardID": names.card_id(card), "Weight": rules.weight}
        if isinstance(rules, CustomCardRules):
            duration = fields.pop("Duration") if rules.duration is not None else _NEVER_ACTIVE
            fields |= {"ActiveDuration": duration, "ModID": names.mod_id(card.partition("/")[0])}
        kind = _CUSTOM if card in cards.custom else f"CardGame{CARD_TITLES[card]}"
        made[names.card_id(card)] = Object(kind, fields, writable)
    return made


def read_cards(table: Any, before: Cards, names: Names) -> dict[str, Any]:
    """As a host would type them over the cards that the game had before."""
    typed: dict[str, Any] = dict.fromkeys(_KINDS.values())
    typed["custom"] = dict.fromkeys(before.custom)
    for card in objects_in(table, "the game's cards", *_KINDS, _CUSTOM):
        if card[TYPE] == _CUSTOM:
            typed["custom"][names.card_of(card["CardID"])] = read_card(card)
        else:
            typed[_KINDS[card[TYPE]]] = read_card(card)
    return typed


def read_card(card: Fields) -> dict[str, Any]:
    return dict(_typed_fields(card))


def _typed_fields(card: Fields) -> Iterator[tuple[str, Any]]:
    for name, field in _FIELDS.items():
        if name in card:
            yield field.name, field.read(card[name], name)
    yield "weight", max(0, min(card.get("Weight", 0), _HEAVIEST))
    if card[TYPE] == _CUSTOM:
        given = card.get("ActiveDuration", _NEVER_ACTIVE)
        duration = within(given, "a card's duration", _NEVER_ACTIVE, _LONGEST_DURATION)
        yield "duration", None if duration == _NEVER_ACTIVE else duration
