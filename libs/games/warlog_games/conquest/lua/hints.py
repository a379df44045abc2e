"""An order's labels, focus and icon, into Lua and out of it."""

import re
from typing import Any

from warlog_games.conquest.hints import Hints, Label
from warlog_games.conquest.lua.given import Fields, an_object, whole, within
from warlog_lua.values import Object, entries

_SIDES = ("Left", "Top", "Right", "Bottom")
_LONGEST_TEXT = 1_000
_LARGEST_FONT = 1_000
_RGB = 0xFFFFFF


def hint_fields(hints: Hints | None) -> dict[str, Any]:
    if hints is None:
        return {}
    labels = {label.territory: _annotation(label) for label in hints.labels}
    focus = hints.focus and Object("RectangleVM", dict(zip(_SIDES, hints.focus, strict=True)))
    return {
        "TerritoryAnnotationsOpt": labels or None,
        "JumpToActionSpotOpt": focus,
        "Icon": hints.icon,
    }


def read_hints(order: Fields) -> Hints | None:
    labels = tuple(_read_label(*each) for each in entries(order.get("TerritoryAnnotationsOpt")))
    focus = None
    if spot := order.get("JumpToActionSpotOpt"):
        left, top, right, bottom = (float(spot.get(side, 0)) for side in _SIDES)
        focus = left, top, right, bottom
    icon = order.get("Icon", "")[:_LONGEST_TEXT] or None
    return Hints(labels, focus, icon) if labels or focus or icon else None


def _annotation(label: Label) -> Object:
    is_rgb = label.colour and re.fullmatch("#[0-9A-Fa-f]{6}", label.colour)
    colour = int(label.colour[1:], 16) if label.colour and is_rgb else None
    return Object(
        "TerritoryAnnotation", {"Text": label.text, "FontSize": label.size, "Color": colour}
    )


def _read_label(territory: Any, annotation: Any) -> Label:
    fields = an_object(annotation, "each annotation", "TerritoryAnnotation")
    size, colour = fields.get("FontSize"), fields.get("Color")
    return Label(
        whole(territory, "an annotated territory"),
        fields.get("Text", "")[:_LONGEST_TEXT],
        None if size is None else within(size, "FontSize", 0, _LARGEST_FONT),
        None if colour is None else f"#{int(colour) & _RGB:06X}",
    )
