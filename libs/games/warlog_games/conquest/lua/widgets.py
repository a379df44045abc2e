"""What a script has put on its screen, as the records that front ends get."""

import re
from collections.abc import Collection
from typing import Any

from warlog_engine.screens import Choice, Question, Screen, Widget, Window
from warlog_games.conquest.lua.enums import ALIGNMENTS
from warlog_games.conquest.lua.names import seats_by_id, snake_case
from warlog_lua.values import as_object, members

_LONGEST_TEXT = 10_000
_COLOUR = re.compile("#[0-9A-Fa-f]{6}")
_ALIGNMENTS = {number: snake_case(name) for name, number in ALIGNMENTS.items()}
_SIZES = {
    **{
        name: snake_case(name)
        for bound in ("Preferred", "Min", "Flexible")
        for name in (f"{bound}Width", f"{bound}Height")
    },
    "BoxPreferredWidth": "box_width",
    "SliderPreferredWidth": "slider_width",
}


def read_screen(shown: dict[str, Any], bots: Collection[int] = ()) -> Screen:
    news = as_object(shown["news"])
    return Screen(
        windows=tuple(_window(each) for each in members(shown["windows"])),
        questions=tuple(_question(each, seats_by_id(bots)) for each in members(shown["questions"])),
        wants_click=tuple(on for on in ("territory", "bonus") if shown["wants_click"][on]),
        highlighted=tuple(each for each in members(shown["highlighted"]) if type(each) is int),
        alerts=tuple(text[:_LONGEST_TEXT] for text in members(news.get("alerts"))),
        locators=tuple((x, y) for x, y in members(news.get("locators"))),
        vetoed=news.get("vetoed", False),
    )


def _window(window: dict[str, Any]) -> Window:
    root = _widget(window["root"]) if "root" in window else Widget(window["id"], "vertical")
    sideways, up_and_down = window.get("scrolls", (False, True))
    size = window.get("max_size")
    return Window(
        window["id"], window["kind"], root, size and (size[0], size[1]), (sideways, up_and_down)
    )


def _question(question: dict[str, Any], seats: dict[int, int]) -> Question:
    choices = []
    for option in members(question["options"]):
        seat = seats.get(option.get("player"))
        text = option.get("text", f"Player {seat}" if seat else "")
        choices.append(Choice(text[:_LONGEST_TEXT], seat))
    return Question(question["id"], question["message"][:_LONGEST_TEXT], tuple(choices))


def _widget(node: dict[str, Any]) -> Widget:
    fields = {field: node[name] for name, field in _SIZES.items() if node.get(name, -1) > 0}
    return Widget(
        node["id"],
        node["kind"],
        tuple(map(_widget, members(node["children"]))),
        interactable=node.get("Interactable", True),
        color=_colour(node.get("Color", "")),
        text_color=_colour(node.get("TextColor", "")),
        alignment=_ALIGNMENTS.get(node.get("Alignment", 0)),
        center=node.get("Center", False),
        **fields,
        **_contents(node),
    )


def _contents(node: dict[str, Any]) -> dict[str, Any]:
    text = node.get("Text", "")[:_LONGEST_TEXT]
    match node["kind"]:
        case "label" | "button":
            return {"text": text}
        case "check_box" | "radio_button":
            return {"text": text, "value": node.get("IsChecked", False), "group": node.get("Group")}
        case "text_input":
            limit = int(max(0, min(node.get("CharacterLimit", 0), _LONGEST_TEXT))) or None
            placeholder = node.get("PlaceholderText", "")[:_LONGEST_TEXT] or None
            return {"value": text, "placeholder": placeholder, "character_limit": limit}
        case "number_input":
            return {
                "value": node.get("Value", 0),
                "whole_numbers": node.get("WholeNumbers", True),
                "slider_min": node.get("SliderMinValue", 0),
                "slider_max": node.get("SliderMaxValue", 100),
            }
    return {}


def _colour(text: str) -> str | None:
    return text.upper() if _COLOUR.fullmatch(text) else None
