"""Lua mods written in a few lines, and a viewer who uses them."""

import msgspec

from tests.conquest.hooks.samples import FRONT
from tests.conquest.kit import given_live
from warlog_engine import Dice, Viewer
from warlog_engine.screens import Click, Reply
from warlog_engine.scripting import Package, Stimulus, Upload, Watch
from warlog_games.conquest.actions import Action
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.lua.gestures import widgets_on

SCRIPTING = CONQUEST.scripting()
HOOKS = {
    "created": "Server_Created(game, settings)",
    "distribution": "Server_StartDistribution(game, standing)",
    "start_game": "Server_StartGame(game, standing)",
    "turn_start": "Server_AdvanceTurn_Start(game, add)",
    "order": "Server_AdvanceTurn_Order(game, order, result, skip, add)",
    "turn_end": "Server_AdvanceTurn_End(game, add)",
    "message": "Server_GameCustomMessage(game, player, payload, reply)",
    "configure": "Client_PresentConfigureUI(root)",
    "save": "Client_SaveConfigureUI(alert, addCard)",
    "create_game": "Client_CreateGame(settings, alert)",
    "show_settings": "Client_PresentSettingsUI(root)",
    "menu": "Client_PresentMenuUI(root, setMaxSize, setScrollable, game, close)",
    "purchase": "Client_PresentCommercePurchaseUI(root, game, close)",
    "play_card": "Client_PresentPlayCardUI(game, card, playCard, closeCards)",
    "refresh": "Client_GameRefresh(game)",
    "order_created": "Client_GameOrderCreated(game, order, skip)",
    "commit": "Client_GameCommit(game, skip)",
}


def lua(name="test", files=None, **bodies):
    """Each keyword is a hook's body. It starts on the line of the hook's own heading."""
    sources = {}
    for hook, body in bodies.items():
        heading = HOOKS[hook]
        file = "Server_AdvanceTurn" if "AdvanceTurn" in heading else heading.partition("(")[0]
        sources[f"{file}.lua"] = (
            sources.get(f"{file}.lua", "") + f"function {heading} {body}\nend\n"
        )
    encoded = {path: text.encode() for path, text in sources.items()}
    return Upload(name, Package(encoded | (files or {})))


def playing(*mods, **scene):
    return given_live([mod if isinstance(mod[0], Upload) else (mod, {}) for mod in mods], **scene)


def on_front(*mods, **settings):
    return playing(*mods, **FRONT | settings)


def data(game, mod="test", seat=None):
    """The mod's public data, or one seat's own."""
    seen = game.scene(Viewer(seat)).view.mods[mod]
    return seen.own if seat else seen.public


def evaluated(expression, hook="turn_end", **settings):
    """The value that the expression has in a hook of the first round."""
    game = on_front(lua(**{hook: f"Mod.PublicGameData = {{value = {expression}}}"}), **settings)
    game.when()
    assert game.mod_failures == []
    return data(game).get("value")


class Desk:
    """A client of a mod, and its latest screen."""

    def __init__(self, mod, game=None, seat=None, typed=None):
        self.game, self.seat = game, seat
        dice = Dice(b"desk")
        if game:
            game_map = game.rules.atlas.map
            self.client = SCRIPTING.client(mod.package, mod.name, game_map, dice, Watch())
        else:
            self.client = SCRIPTING.form(mod.package, mod.name, typed or {}, dice, Watch())

    def do(self, gesture, draft=None):
        scene = self.game and self.game.scene(Viewer(self.seat))
        listed = None if draft is None else msgspec.to_builtins(draft)
        self.screen = self.client.take(Stimulus(gesture, scene=scene, draft=listed))
        return self.screen

    def widgets(self, kind):
        return [widget for widget in widgets_on(self.screen) if widget.type == kind]

    def texts(self):
        return [widget.text for widget in self.widgets("label")]

    def press(self, text, draft=None):
        [button] = [widget for widget in self.widgets("button") if widget.text == text]
        return self.do(Click(button.id), draft)

    def deliver(self):
        [message] = self.screen.waiting
        answer = self.game.act(self.seat, msgspec.convert(message.action, Action))
        return self.do(Reply(message.id, answer))
