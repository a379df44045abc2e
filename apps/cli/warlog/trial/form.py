"""Trying a mod's settings form, and getting settings out of it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from warlog.trial.plan import Noted, Reporter
from warlog.trial.user import User, press
from warlog_engine import Dice
from warlog_engine.screens import Edit, Gesture, Open, Save, Screen, Widget
from warlog_engine.scripting import Stimulus, Upload
from warlog_games.conquest.lua.form import Form
from warlog_games.conquest.lua.gestures import widgets_on

_MOST_PRESSES = 60
_MOST_NUDGES = 40


def try_form(upload: Upload, reporter: Reporter) -> Iterator[dict[str, Any]]:
    """Settings that the form saves: with as little changed as it will accept, then with more."""
    is_first = True
    for settings in _saves(upload, reporter):
        if is_first:
            _, user = _opened(upload, settings, reporter)
            user.explore(None, _MOST_PRESSES)
            user.do(Save())
        is_first = False
        yield settings


def _saves(upload: Upload, reporter: Reporter) -> Iterator[dict[str, Any]]:
    form, user = _opened(upload, {}, reporter)
    user.do(Save())
    first, defaults = user.do(Save()), form.written
    if first.failure or defaults is None:
        return
    if not first.vetoed:
        yield defaults
    objection = f": {first.alerts[0]}" if first.vetoed else "."
    for nudge in islice(_nudges(user), _MOST_NUDGES):
        user.do(nudge)
        if (saved := user.do(Save()).settings) is not None:
            reporter.tell(
                Noted(f"Its form was filled in, since it rejects its defaults{objection}")
            )
            yield saved
    if first.vetoed:
        reporter.tell(Noted(f"It is played with the defaults that its form rejects{objection}"))
        yield defaults


def _opened(upload: Upload, settings: Mapping[str, Any], reporter: Reporter) -> tuple[Form, User]:
    dice = Dice(b"a trial of a form")
    form = Form(upload.package, upload.name, settings, dice, reporter.watch)

    def do(gesture: Gesture) -> Screen:
        reporter.watch.reset()
        return form.take(Stimulus(gesture))

    user = User(do, lambda _: None, dice)
    user.do(Open("configure"))
    return form, user


def _nudges(user: User) -> Iterator[Gesture]:
    """Filling in what is blank, one input after another, and then pressing buttons."""
    done: set[str] = set()
    while blank := [w for w in widgets_on(user.screen) if w.id not in done and _is_blank(w)]:
        widget = min(blank, key=lambda each: each.type == "button")
        done.add(widget.id)
        if widget.type == "number_input":
            yield Edit(widget.id, 1)
        else:
            yield Edit(widget.id, "1") if widget.type == "text_input" else press(widget)


def _is_blank(widget: Widget) -> bool:
    return widget.interactable and (widget.type == "button" or widget.value in (0, ""))
