"""A mod's settings for a new game. Its defaults exist only as what its form shows at first."""

from collections.abc import Mapping
from typing import Any

from warlog_engine import Dice, EffectError, Fault, RefusalError
from warlog_engine.screens import Open, Save, Screen
from warlog_engine.scripting import Configured, Package, ScriptError, Stimulus, Watch
from warlog_events.inputs import ModFailure
from warlog_games.conquest.hooks.set_up_calls import CreatedCall
from warlog_games.conquest.lua import stores
from warlog_games.conquest.lua.form import Form
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.lua.package import SERVER_HOOKS, file_of, mentions
from warlog_games.conquest.lua.script import Script
from warlog_games.conquest.lua.server import hooks_needed
from warlog_games.conquest.lua.server_world import ServerWorld
from warlog_games.conquest.lua.widgets import read_screen
from warlog_games.conquest.lua.world import board_before_start
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.payloads import is_shallow
from warlog_games.conquest.read_settings import laid_over
from warlog_games.conquest.settings import Settings

_CREATE_HOOK = "Client_CreateGame"
_DEEPEST_SETTINGS = 64
_DICE_KEY = b"a form that nobody sees"


def check_depth(name: str, typed: Mapping[str, Any]) -> None:
    if not is_shallow(dict(typed), _DEEPEST_SETTINGS):
        raise _refusal(name, "too_deep", f"Settings may be nested {_DEEPEST_SETTINGS} deep.")


def configure(
    package: Package,
    name: str,
    typed: Mapping[str, Any],
    game_map: Map,
    game_settings: Settings,
    watch: Watch,
) -> Configured:
    check_depth(name, typed)
    was_saved_by_form = stores.CARDS in typed
    settings = dict(typed) if was_saved_by_form else _completed(package, name, typed, watch)
    try:
        _let_mod_judge(
            package, name, settings, _with_cards(name, settings, game_map, game_settings), watch
        )
    except ScriptError as error:
        raise _failed(error.failure_of(name)) from None
    return Configured(settings, hooks_needed(package, settings))


def _completed(
    package: Package, name: str, typed: Mapping[str, Any], watch: Watch
) -> dict[str, Any]:
    settings, screen = _saved(package, name, {}, watch)
    for key in typed:
        if key not in settings and not mentions(package, key):
            known = ", ".join(sorted(stores.scripts_own(settings))) or "none"
            message = f"There is no setting {key!r}. Its settings are: {known}."
            raise _refusal(name, "unknown_setting", message, key)
    if typed:
        settings, screen = _saved(package, name, laid_over(settings, typed), watch)
    if screen.vetoed:
        raise _refusal(name, "refused_by_mod", *screen.alerts[:1])
    # Some forms forget a value that they were opened with.
    return laid_over(settings, typed)


def _saved(
    package: Package, name: str, typed: Mapping[str, Any], watch: Watch
) -> tuple[dict[str, Any], Screen]:
    form = Form(package, name, typed, Dice(_DICE_KEY), watch)
    screen = form.take(Stimulus(Open("configure")))
    # Some mods judge what they saved the time before, and so reject every first save.
    for _ in range(2):
        if not screen.failure and screen.settings is None:
            screen = form.take(Stimulus(Save()))
    if screen.failure:
        raise _failed(screen.failure)
    assert form.written is not None
    return form.written, screen


def _with_cards(
    name: str, settings: Mapping[str, Any], game_map: Map, game_settings: Settings
) -> CreatedCall:
    call, cards = CreatedCall(game_map, game_settings), settings[stores.CARDS]
    if not isinstance(cards, list) or not all(isinstance(card, dict) for card in cards):
        raise _refusal(name, "invalid_cards", "Give a list of cards.", stores.CARDS)
    try:
        for number, card in enumerate(cards, start=1):
            call.add_card(f"{name}/{number}", **card)
    except (EffectError, TypeError) as error:
        raise _refusal(name, "invalid_cards", str(error), stores.CARDS) from None
    return call


def _let_mod_judge(
    package: Package, name: str, settings: Mapping[str, Any], call: CreatedCall, watch: Watch
) -> None:
    script = Script(package, "client", 1, len(call.map.territories), Dice(_DICE_KEY), watch)
    # A file that does not parse would otherwise be found out only in the middle of the game.
    for hook in filter(script.has_file_of, SERVER_HOOKS.values()):
        script.call("compile", file_of(hook), hook=hook)
    board = board_before_start(call.map, call.settings, Names(name, [name], call.settings))
    own = stores.scripts_own(settings)
    script.host = {
        **ServerWorld(board, call, {}).answers(),
        "store": lambda store: own if store == "Settings" else {},
    }
    if script.defines(_CREATE_HOOK):
        script.call_hook("create_game", _CREATE_HOOK)
        if (screen := read_screen(script.call("screen"))).vetoed:
            raise _refusal(name, "refused_by_mod", *screen.alerts[:1])


def _failed(failure: ModFailure) -> RefusalError:
    place = f"{failure.file}:{failure.line}: " if failure.file and failure.line else ""
    fault = Fault("mod_failed", failure.error, field=failure.file, line=failure.line)
    return RefusalError("mod_failed", f"{failure.mod}: {place}{failure.error}", [fault])


def _refusal(name: str, rule: str, message: str, field: str | None = None) -> RefusalError:
    fault = Fault(rule, message, field=field)
    return RefusalError("invalid_mod_settings", f"{name}: {message}", [fault])
