"""What a settings form and a viewer's copy of a mod share: gestures in, screens out."""

from abc import abstractmethod

from msgspec.structs import replace

from warlog_engine import Dice, screens
from warlog_engine.screens import Screen
from warlog_engine.scripting import Package, ScriptClient, ScriptError, Stimulus, Watch
from warlog_games.conquest.lua.gestures import check_gesture
from warlog_games.conquest.lua.names import bots_in
from warlog_games.conquest.lua.package import file_of
from warlog_games.conquest.lua.script import CALL_BUDGET, Script
from warlog_games.conquest.lua.widgets import read_screen

WINDOW_HOOKS = {
    "configure": "Client_PresentConfigureUI",
    "settings": "Client_PresentSettingsUI",
    "menu": "Client_PresentMenuUI",
    "purchase": "Client_PresentCommercePurchaseUI",
}


class _Tap(Watch):
    """Keeps what a mod prints, and passes everything on."""

    def __init__(self, watch: Watch) -> None:
        self.lines: list[str] = []
        self._watch = watch

    def called(self, hook: str, file: str) -> None:
        self._watch.called(hook, file)

    def lingers_at(self, file: str | None, line: int | None) -> None:
        self._watch.lingers_at(file, line)

    def printed(self, text: str) -> None:
        self.lines.append(text)
        self._watch.printed(text)

    def failed(self, error: ScriptError) -> None:
        self._watch.failed(error)


class Client(ScriptClient):
    def __init__(self, package: Package, name: str, dice: Dice, watch: Watch) -> None:
        self._package = package
        self._name = name
        self._dice = dice
        self._watch = watch
        self._tap = _Tap(watch)
        self._screen = Screen()

    def take(self, stimulus: Stimulus) -> Screen:
        self._screen = replace(self._screen, offers=self._offers(stimulus))
        check_gesture(stimulus.gesture, self._screen)
        self._tap.lines, shown, failure = [], None, None
        with self._watch.timing(self._name, "client"):
            script = self._prepare(stimulus)
            bots = bots_in(stimulus.scene) if stimulus.scene else ()
            try:
                script.call("begin", budget=CALL_BUDGET)
                self._act(script, stimulus)
            except ScriptError as error:
                failure = error.failure_of(self._name)
            try:
                shown = read_screen(script.call("screen", budget=CALL_BUDGET), bots)
            except ScriptError as error:
                failure = failure or error.failure_of(self._name)
        shown = replace(shown or Screen(), output=tuple(self._tap.lines), failure=failure)
        self._screen = self._completed(replace(shown, offers=self._offers(stimulus)))
        return self._screen

    @abstractmethod
    def _offers(self, stimulus: Stimulus) -> tuple[str, ...]: ...

    @abstractmethod
    def _prepare(self, stimulus: Stimulus) -> Script:
        """The last chance to refuse. None of the mod's code may run here."""

    @abstractmethod
    def _completed(self, screen: Screen) -> Screen:
        """With what the gesture did outside the script, unless the script failed."""

    def _act(self, script: Script, stimulus: Stimulus) -> None:
        match gesture := stimulus.gesture:
            case screens.Open():
                hook = WINDOW_HOOKS[gesture.window]
                if script.defines(hook):
                    script.call_hook("open", hook, gesture.window)
                else:
                    script.call("open", hook, gesture.window)
            case screens.Close():
                script.call("close", gesture.window)
            case screens.Click():
                script.call("click", gesture.widget, hook="OnClick")
            case screens.Edit():
                script.call("edit", gesture.widget, gesture.value, hook="OnValueChanged")
            case screens.Choose():
                option = 0 if gesture.option is None else gesture.option + 1
                script.call("choose", gesture.question, option, hook="PromptFromList")

    def _has(self, window: str) -> bool:
        return file_of(WINDOW_HOOKS[window]) in self._package.files
