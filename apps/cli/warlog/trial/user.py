"""A curious user, who presses each button from top to bottom and answers whatever is asked."""

from collections import Counter
from collections.abc import Callable

from warlog_engine import Dice
from warlog_engine.screens import Choose, Click, ClickMap, Close, Edit, Gesture, Screen, Widget
from warlog_games.conquest.lua.gestures import widgets_on

_MOST_ANSWERS = 8
"""In a row. A mod may ask again for as long as it dislikes the answer."""
_TOGGLES = ("check_box", "radio_button")


class User:
    """`do` makes a gesture, and `point_at` picks a territory or a bonus on the map."""

    def __init__(
        self, do: Callable[[Gesture], Screen], point_at: Callable[[str], int | None], dice: Dice
    ) -> None:
        self.screen = Screen()
        self._do = do
        self._point_at = point_at
        self._dice = dice
        self._presses: Counter[tuple[str, str]] = Counter()

    def do(self, gesture: Gesture) -> Screen:
        """Gives the screen as it was before any question of the mod was answered."""
        self.screen = first = self._do(gesture)
        for _ in range(_MOST_ANSWERS):
            if not (answer := self._answer()):
                break
            self.screen = self._do(answer)
        return first

    def explore(self, opening: Gesture | None, most_presses: int) -> None:
        """Whenever nothing new is left to press, the window is opened afresh."""
        pressed: set[tuple[str, str]] = set()
        while len(pressed) < most_presses:
            before = len(pressed)
            if opening:
                self.close_windows()
                self.do(opening)
            while len(pressed) < most_presses and (found := self._next(pressed)):
                key, widget = found
                pressed.add(key)
                self._presses[key] += 1
                self.do(press(widget))
            if len(pressed) == before or not opening:
                return

    def close_windows(self) -> None:
        while self.screen.windows:
            self.do(Close(self.screen.windows[-1].id))

    def _next(self, pressed: set[tuple[str, str]]) -> tuple[tuple[str, str], Widget] | None:
        """In the topmost window that has one, and rather one that earlier visits left out."""
        for window in reversed(self.screen.windows):
            alike: Counter[str] = Counter()
            found = []
            for widget in widgets_on(Screen(windows=(window,))):
                if widget.interactable and widget.type in ("button", *_TOGGLES):
                    text = widget.text or ""
                    alike[text] += 1
                    found.append(((widget.type, f"{text} {alike[text]}"), widget))
            if fresh := [each for each in found if each[0] not in pressed]:
                return min(fresh, key=lambda each: self._presses[each[0]])
        return None

    def _answer(self) -> Gesture | None:
        if self.screen.questions:
            question = self.screen.questions[-1]
            count = len(question.options)
            return Choose(question.id, self._dice.below("option", count) if count else None)
        if self.screen.wants_click:
            on = self.screen.wants_click[0]
            return ClickMap(on, self._point_at(on))
        return None


def press(widget: Widget) -> Gesture:
    if widget.type not in _TOGGLES:
        return Click(widget.id)
    return Edit(widget.id, widget.type == "radio_button" or not widget.value)
