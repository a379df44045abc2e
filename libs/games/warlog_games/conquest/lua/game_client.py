"""One viewer's copy of a mod in a game."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warlog_engine import Dice, screens
from warlog_engine.screens import Gesture, Message, Reply, Screen
from warlog_engine.scripting import Package, Stimulus, Watch
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.hooks.message_call import fits_a_message
from warlog_games.conquest.limits import MOST_MESSAGE_BYTES
from warlog_games.conquest.lua.client import Client
from warlog_games.conquest.lua.client_world import ClientWorld
from warlog_games.conquest.lua.gestures import require
from warlog_games.conquest.lua.script import Script
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.orders import Pick
from warlog_lua.values import HostError, as_object

_MOST_WAITING = 10
_LONGEST_WAIT_TEXT = 1_000


class GameClient(Client):
    def __init__(
        self, package: Package, name: str, game_map: Map, dice: Dice, watch: Watch
    ) -> None:
        super().__init__(package, name, dice, watch)
        self._map = game_map
        self._running: tuple[Script, ClientWorld] | None = None
        self._is_stale = True
        self._messages_sent = 0
        self._waiting: list[Message] = []
        self._sent: list[Message] = []
        self._draft_before: list[Any] = []

    @property
    def _world(self) -> ClientWorld:
        assert self._running is not None
        return self._running[1]

    def _offers(self, stimulus: Stimulus) -> tuple[str, ...]:
        assert stimulus.scene is not None
        view, settings = stimulus.scene.view, stimulus.scene.summary.settings
        can_buy = view.seat and view.phase == "orders" and settings.get("commerce")
        windows = ("settings", "menu", "purchase") if can_buy else ("settings", "menu")
        return tuple(filter(self._has, windows))

    def _prepare(self, stimulus: Stimulus) -> Script:
        scene = stimulus.scene
        assert scene is not None
        running = self._running
        if running is None:
            world = ClientWorld(self._name, self._map, scene)
            mod_id, size = world.board.names.mod_id(self._name), len(self._map.territories)
            script = Script(self._package, "client", mod_id, size, self._dice, self._tap)
            script.host = {**world.answers(), "send": self._send}
            running = script, world
        script, world = running
        before = vars(world).copy()
        is_new = not world.shows(scene)
        try:
            if is_new:
                world.look_at(scene)
            if stimulus.draft is not None and world.can_draft:
                world.draft = world.orders_in(stimulus.draft)
            self._check(stimulus.gesture, world)
        except Exception:
            vars(world).update(before)
            raise
        self._running = running
        world.now_ms, self._draft_before, self._sent = stimulus.now_ms, world.draft, []
        self._is_stale |= is_new
        if isinstance(reply := stimulus.gesture, Reply):
            self._waiting = [each for each in self._waiting if each.id != reply.message]
        return script

    def _check(self, gesture: Gesture | Reply, world: ClientWorld) -> None:
        if isinstance(gesture, screens.PlayCard | screens.DraftOrder | screens.Commit):
            require(world.can_draft, "Only a player who has yet to commit can do that.")
        match gesture:
            case screens.PlayCard():
                is_own = gesture.card.startswith(f"{self._name}/")
                require(is_own and world.card_to_play(gesture.card), "You have no such card left.")
            case screens.DraftOrder():
                world.orders_in([gesture.order])
            case screens.ClickMap() if gesture.id is not None:
                atlas = world.board.game.atlas
                known = atlas.place if gesture.on == "territory" else atlas.bonuses
                require(gesture.id in known, f"The map has no {gesture.on} {gesture.id}.")

    def _act(self, script: Script, stimulus: Stimulus) -> None:
        world = self._world
        if self._is_stale:
            self._is_stale = False
            script.call(
                "look", world.seat and world.board.names.player_id(world.seat), world.has_started
            )
            try:
                self._run_hook(script, "refresh", "Client_GameRefresh")
            finally:
                # A mod whose refresh always fails must not lose its menu too.
                self._act_in_game(script, stimulus)
        else:
            self._act_in_game(script, stimulus)

    def _act_in_game(self, script: Script, stimulus: Stimulus) -> None:
        world = self._world
        match gesture := stimulus.gesture:
            case screens.PlayCard():
                if card := world.card_to_play(gesture.card):
                    self._run_hook(script, "play_card", "Client_PresentPlayCardUI", card)
            case screens.DraftOrder():
                [order] = world.orders_in([gesture.order])
                if not isinstance(order, Pick):
                    shown = world.order_object(order)
                    self._run_hook(script, "order_created", "Client_GameOrderCreated", shown)
            case screens.Commit():
                self._run_hook(script, "commit", "Client_GameCommit")
            case screens.ClickMap():
                script.call("click_map", gesture.on, gesture.id, hook="InterceptNextClick")
            case Reply():
                answer = None if gesture.refusal is not None else gesture.answer or {}
                script.call("reply", gesture.message, answer, hook="SendGameCustomMessage")
            case _:
                super()._act(script, stimulus)

    def _run_hook(self, script: Script, function: str, hook: str, *arguments: Any) -> None:
        if script.defines(hook):
            script.call_hook(function, hook, *arguments)

    def _send(self, text: str, payload: Any) -> int:
        if self._world.seat is None:
            raise HostError("a spectator cannot send messages")
        if len(self._waiting) + len(self._sent) == _MOST_WAITING:
            raise HostError(f"{_MOST_WAITING} messages are already waiting for their replies")
        if not fits_a_message(as_object(payload)):
            raise HostError(f"a message takes up to {MOST_MESSAGE_BYTES} bytes")
        self._messages_sent += 1
        action = to_builtins(ModMessage(self._name, as_object(payload)))
        self._sent.append(Message(self._messages_sent, text[:_LONGEST_WAIT_TEXT], action))
        return self._messages_sent

    def _completed(self, screen: Screen) -> Screen:
        world = self._world
        if screen.failure:
            world.draft, self._sent = self._draft_before, []
        self._waiting += self._sent
        draft = to_builtins(world.draft) if world.draft != self._draft_before else None
        return replace(screen, waiting=tuple(self._waiting), draft=draft)
