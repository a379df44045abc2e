"""A mod's user interface as data: what a viewer is shown, and what the viewer does about it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from warlog_events.inputs import ModFailure
from warlog_events.record import Record, Seat

_Id = Annotated[str, Meta(min_length=1, max_length=200)]

WidgetKind = Literal[
    "empty",
    "vertical",
    "horizontal",
    "label",
    "button",
    "check_box",
    "radio_group",
    "radio_button",
    "text_input",
    "number_input",
]


class Widget(Struct, frozen=True, omit_defaults=True):
    """Texts are plain text, never markup. Colours are `#RRGGBB`."""

    id: str
    type: WidgetKind
    children: tuple["Widget", ...] = ()
    text: str | None = None
    value: bool | int | float | str | None = None
    """What an input holds."""
    interactable: bool = True
    color: str | None = None
    text_color: str | None = None
    alignment: str | None = None
    center: bool = False
    group: str | None = None
    placeholder: str | None = None
    character_limit: int | None = None
    whole_numbers: bool | None = None
    slider_min: float | None = None
    slider_max: float | None = None
    """A typed value may lie outside the slider's range."""
    preferred_width: float | None = None
    preferred_height: float | None = None
    min_width: float | None = None
    min_height: float | None = None
    flexible_width: float | None = None
    flexible_height: float | None = None
    box_width: float | None = None
    slider_width: float | None = None


class Window(Struct, frozen=True):
    id: str
    kind: Literal["configure", "settings", "menu", "purchase", "dialog"]
    root: Widget
    max_size: tuple[float, float] | None = None
    scrolls: tuple[bool, bool] = (False, True)
    """Sideways, and up and down."""


class Choice(Struct, frozen=True):
    text: str
    seat: Seat | None = None


class Question(Struct, frozen=True):
    id: str
    message: str
    options: tuple[Choice, ...]


class Message(Struct, frozen=True):
    """An action that the mod wants taken in the viewer's name. Its reply is yet to come."""

    id: int
    text: str
    """To show while waiting."""
    action: Any


class Screen(Struct, frozen=True):
    """The fields down to `waiting` are the state of things. The others are news of one event."""

    offers: tuple[str, ...] = ()
    """The windows that can be opened."""
    windows: tuple[Window, ...] = ()
    questions: tuple[Question, ...] = ()
    wants_click: tuple[Literal["territory", "bonus"], ...] = ()
    """The next click on one of these is the mod's."""
    highlighted: tuple[int, ...] = ()
    waiting: tuple[Message, ...] = ()

    alerts: tuple[str, ...] = ()
    locators: tuple[tuple[float, float], ...] = ()
    """Points of the map to draw the eye to."""
    draft: list[Any] | None = None
    """The viewer's whole draft, if the mod changed it."""
    vetoed: bool = False
    """The mod rejects the save, the drafted order or the commit, or keeps the click."""
    settings: dict[str, Any] | None = None
    """What a form saved."""
    output: tuple[str, ...] = ()
    failure: ModFailure | None = None


class _Gesture(Record, tag_field="type"):
    pass


class Refresh(_Gesture, tag="refresh"):
    """Nothing but a look at the game as it is now, which every other gesture takes too."""


class Open(_Gesture, tag="open"):
    window: Literal["configure", "settings", "menu", "purchase"]


class Close(_Gesture, tag="close"):
    window: _Id


class Click(_Gesture, tag="click"):
    widget: _Id


class Edit(_Gesture, tag="edit"):
    widget: _Id
    value: bool | int | float | Annotated[str, Meta(max_length=10_000)]


class Choose(_Gesture, tag="choose"):
    question: _Id
    option: Annotated[int, Meta(ge=0)] | None = None
    """From 0. None dismisses the question."""


class ClickMap(_Gesture, tag="click_map"):
    on: Literal["territory", "bonus"]
    id: int | None = None
    """None cancels."""


class PlayCard(_Gesture, tag="play_card"):
    card: _Id


class DraftOrder(_Gesture, tag="draft_order"):
    """The viewer is about to add this order to the draft."""

    order: dict[str, Any]


class Commit(_Gesture, tag="commit"):
    """The viewer is about to commit the draft."""


class Save(_Gesture, tag="save"):
    pass


Gesture = (
    Refresh
    | Open
    | Close
    | Click
    | Edit
    | Choose
    | ClickMap
    | PlayCard
    | DraftOrder
    | Commit
    | Save
)


class Reply(_Gesture, tag="reply"):
    """The verdict on a `Message`. It comes from the gateway, never from a viewer."""

    message: int
    answer: Any = None
    refusal: str | None = None
    """Why the action was refused or the mod failed on it. The mod's callback is then dropped."""
