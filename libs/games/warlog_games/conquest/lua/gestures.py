"""Whether a gesture fits what is on the screen."""

import math
from collections.abc import Iterator

from warlog_engine import RefusalError
from warlog_engine.screens import (
    Choose,
    Click,
    ClickMap,
    Close,
    Edit,
    Gesture,
    Open,
    Reply,
    Save,
    Screen,
    Widget,
)


def widgets_on(screen: Screen) -> Iterator[Widget]:
    """Window by window, from top to bottom."""
    waiting = [window.root for window in reversed(screen.windows)]
    while waiting:
        widget = waiting.pop()
        yield widget
        waiting += reversed(widget.children)


def require(is_met: object, detail: str) -> None:
    if not is_met:
        raise RefusalError("invalid_gesture", detail)


def check_gesture(gesture: Gesture | Reply, screen: Screen) -> None:
    windows = [window.id for window in screen.windows]
    match gesture:
        case Open():
            require(gesture.window in screen.offers, f"There is no {gesture.window} window here.")
        case Close():
            require(gesture.window in windows, "That window is not open.")
        case Save():
            require("configure" in windows, "Only an open configure window can be saved.")
        case Click():
            require(_usable(gesture.widget, screen).type == "button", "That is not a button.")
        case Edit():
            _check_value(gesture.value, _usable(gesture.widget, screen))
        case Choose():
            options = [each.options for each in screen.questions if each.id == gesture.question]
            require(options, "That question is not open.")
            is_listed = gesture.option is None or gesture.option < len(options[0])
            require(is_listed, f"The question has {len(options[0])} options, counted from 0.")
        case ClickMap():
            require(gesture.on in screen.wants_click, f"The mod wants no click on a {gesture.on}.")
        case Reply():
            is_awaited = any(message.id == gesture.message for message in screen.waiting)
            require(is_awaited, "No such message is waiting for its reply.")


def _usable(widget_id: str, screen: Screen) -> Widget:
    found = [widget for widget in widgets_on(screen) if widget.id == widget_id]
    require(found, "That widget is not on the screen.")
    require(found[0].interactable, "That widget is switched off.")
    return found[0]


def _check_value(value: bool | float | str, widget: Widget) -> None:
    match widget.type:
        case "check_box":
            require(isinstance(value, bool), "A check box takes true or false.")
        case "radio_button":
            require(value is True, "A radio button takes true. Choose another to clear it.")
        case "text_input":
            require(isinstance(value, str), "A text input takes a string.")
            limit = widget.character_limit
            require(len(str(value)) <= (limit or math.inf), f"The text may be {limit} long.")
        case "number_input":
            is_number = not isinstance(value, bool | str) and abs(value) < 2**53
            require(is_number, "A number input takes a number.")
            is_whole = float(value).is_integer()
            require(is_whole or not widget.whole_numbers, "That input takes a whole number.")
        case _:
            require(False, "That is not an input.")
