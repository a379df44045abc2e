"""An uploaded Warzone mod as a mod of the rules, for one step."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from warlog_engine import Dice, EffectError, ModSettings
from warlog_engine.mod_runner import MAX_MOD_DATA_BYTES
from warlog_engine.scripting import Package, ScriptedMod, Watch
from warlog_events.inputs import ModPin
from warlog_events.record import decode, encode, recast
from warlog_games.conquest.hooks.call import Call, GameCall
from warlog_games.conquest.hooks.effects import AddOrder, EventOrder
from warlog_games.conquest.hooks.game_reader import game_behind
from warlog_games.conquest.hooks.message_call import MessageCall
from warlog_games.conquest.hooks.set_up_calls import (
    CreatedCall,
    StartDistributionCall,
    StartGameCall,
)
from warlog_games.conquest.hooks.turn_calls import OrderCall, TurnCall, TurnEndCall, TurnStartCall
from warlog_games.conquest.lua import stores
from warlog_games.conquest.lua.board import Board
from warlog_games.conquest.lua.enums import Control
from warlog_games.conquest.lua.game_settings import read_changes
from warlog_games.conquest.lua.given import Fields
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.lua.order_objects import AnyOrder, OrderObjects
from warlog_games.conquest.lua.order_reading import read_order
from warlog_games.conquest.lua.package import SERVER_HOOKS, file_of, mentions
from warlog_games.conquest.lua.plain_orders import as_numbers
from warlog_games.conquest.lua.results import read_result, result_of
from warlog_games.conquest.lua.script import CALL_BUDGET, TURN_BUDGET, Script
from warlog_games.conquest.lua.server_world import PREVIOUS, TURN_ZERO, ServerWorld
from warlog_games.conquest.lua.world import DISTRIBUTION, board_before_start
from warlog_games.conquest.payloads import is_shallow
from warlog_games.conquest.state import Owner
from warlog_lua.values import HostError, Object, as_object, members

_SKIP_MESSAGE = "A mod skipped this order."
_DEEPEST_MESSAGE = 64
_PAST_BOARDS = {
    DISTRIBUTION: ("DistributionStanding", StartDistributionCall.hook),
    TURN_ZERO: ("TurnZeroStanding", TurnStartCall.hook),
    PREVIOUS: ("PreviousTurnStanding", TurnStartCall.hook),
}
"""The rules keep no past, so a mod that names one of these stores it, in this hook."""


def hooks_needed(package: Package, settings: dict[str, Any]) -> list[str]:
    needed = {hook for hook, name in SERVER_HOOKS.items() if file_of(name) in package.files}
    needed |= {hook for field, hook in _PAST_BOARDS.values() if needed and mentions(package, field)}
    if settings.get(stores.CARDS):
        needed.add(CreatedCall.hook)
    return sorted(needed)


class LuaMod(ScriptedMod):
    def __init__(
        self, package: Package, pin: ModPin, pins: Sequence[ModPin], dice: Dice, watch: Watch
    ) -> None:
        super().__init__(ModSettings(), dice)
        self._package = package
        self._name = pin.name
        self._mods = [each.name for each in pins]
        self._settings = decode(pin.settings, dict[str, Any])
        self._watch = watch
        self._running: tuple[Script, ServerWorld] | None = None
        self._board_mark = 0
        self._handed_out: list[AddOrder] = []
        """The orders that the script was shown, by their handles."""
        self._own_orders: defaultdict[bytes, deque[int]] = defaultdict(deque)
        """The script's numbers for the orders that it added and has yet to be shown."""

    def on_created(self, call: CreatedCall) -> None:
        for number, card in enumerate(self._settings.get(stores.CARDS, ()), start=1):
            call.add_card(f"{self._name}/{number}", **card)
        names = Names(self._name, self._mods, call.settings)
        board = board_before_start(call.map, call.settings, names)
        script, hook = self._start(call, board), SERVER_HOOKS[call.hook]
        if script.defines(hook):
            written = script.call_hook("created", hook)
            with self._blaming(hook):
                call.change_settings(**read_changes(written, board.game, names))

    def on_start_distribution(self, call: StartDistributionCall) -> None:
        self._edit_board(call)
        self._remember(DISTRIBUTION, call)

    def on_start_game(self, call: StartGameCall) -> None:
        self._edit_board(call)

    def on_message(self, call: MessageCall) -> None:
        script, hook = self._start(call, self._board(call)), SERVER_HOOKS[call.hook]
        if not is_shallow(call.payload, _DEEPEST_MESSAGE):
            call.refuse(f"A message may be nested {_DEEPEST_MESSAGE} deep.")
        elif script.defines(hook):
            reply = script.call_hook(
                "message", hook, self._names.player_id(call.seat), call.payload
            )
            with self._blaming(hook, reply.get("file"), reply.get("line")):
                call.reply(as_object(reply.get("answer")))

    def on_turn_start(self, call: TurnStartCall) -> None:
        self._remember(PREVIOUS, call)
        if call.game.round == 1:
            self._remember(TURN_ZERO, call)
        self._start(call, self._board(call), TURN_BUDGET)
        self._run_turn_hook(call)

    def on_turn_end(self, call: TurnEndCall) -> None:
        self._show_expiring_cards(call)
        self._run_turn_hook(call)

    def on_order(self, call: OrderCall) -> None:
        script, world = self._state
        hook, game, names = SERVER_HOOKS[call.hook], world.board.game, world.board.names
        if not script.defines(hook):
            self.idle_hooks.add(call.hook)
            return
        self._tell_news(call)
        if not (asked := self._show_order(call, script, world.board)):
            return
        with self._blaming(hook):
            if "result" in asked and (change := read_result(asked["result"], call, game, names)):
                call.emit(change)
        if (control := asked.get("control", Control.Keep)) != Control.Keep:
            call.skip(_SKIP_MESSAGE if control == Control.Skip else None)
        self._add_orders(call, asked)

    def save_stores(self) -> None:
        if self._running is None:
            return
        script, names = self._running[0], self._names
        written = as_object(script.call("stores", budget=TURN_BUDGET))
        self._running = None
        if "PublicGameData" in written:
            self.public_data = as_object(written["PublicGameData"])
        if "PrivateGameData" in written:
            own = stores.scripts_own(self.private_data)
            kept = {key: value for key, value in self.private_data.items() if key not in own}
            self.private_data = as_object(written["PrivateGameData"]) | kept
        if "PlayerGameData" in written:
            self.seat_data, others = stores.split_by_seat(written["PlayerGameData"], names)
            self.private_data.pop(stores.OTHERS, None)
            self.private_data |= {stores.OTHERS: others} if others else {}
        size = len(encode((self.public_data, self.private_data, self.seat_data))) if written else 0
        if size > MAX_MOD_DATA_BYTES:
            fault = HostError(f"its data takes {size} bytes; the limit is {MAX_MOD_DATA_BYTES}")
            raise script.error(fault, **{"hook": None, **script.call("last_store_write")})

    @property
    def _state(self) -> tuple[Script, ServerWorld]:
        assert self._running is not None
        return self._running

    @property
    def _names(self) -> Names:
        return self._state[1].board.names

    def _board(self, call: GameCall) -> Board:
        game = game_behind(call.game)
        bots = {player.seat for player in game.state.players if player.bot}
        return Board(game, Names(self._name, self._mods, game.settings, bots))

    def _start(self, call: Call, board: Board, budget: int = CALL_BUDGET) -> Script:
        self.save_stores()
        self._own_orders.clear()
        mod_id, territories = board.names.mod_id(self._name), len(board.game.atlas.ids)
        script = Script(
            self._package, "server", mod_id, territories, self.dice, self._watch, budget
        )
        world = ServerWorld(board, call, self.private_data.get(stores.BOARDS, {}))
        script.host = {**world.answers(), "store": self._store}
        self._running = script, world
        return script

    def _store(self, name: str) -> Any:
        if name != "PlayerGameData":
            named = {"Settings": self._settings, "PublicGameData": self.public_data}
            return stores.scripts_own(named.get(name, self.private_data))
        seats = {
            self._names.player_id(seat): stores.player_entry(own)
            for seat, own in self.seat_data.items()
        }
        return self.private_data.get(stores.OTHERS, {}) | seats

    def _remember(self, board: str, call: GameCall) -> None:
        if mentions(self._package, _PAST_BOARDS[board][0]):
            state = recast(game_behind(call.game).state, object)
            self.private_data.setdefault(stores.BOARDS, {})[board] = state

    def _edit_board(self, call: GameCall) -> None:
        script, hook = self._start(call, self._board(call)), SERVER_HOOKS[call.hook]
        if script.defines(hook):
            standing = script.call_hook("edit_board", hook)
            with self._blaming(hook):
                self._state[1].edit(standing)

    def _run_turn_hook(self, call: TurnCall) -> None:
        script, hook = self._state[0], SERVER_HOOKS[call.hook]
        if script.defines(hook):
            self._tell_news(call)
            self._add_orders(call, script.call_hook("turn", hook))

    def _show_expiring_cards(self, call: TurnEndCall) -> None:
        """To Warzone's order hook these are orders, though ones that cannot be skipped."""
        (script, world), hook = self._state, SERVER_HOOKS[OrderCall.hook]
        world.call, made = call, OrderObjects(world.board.game, world.board.names)
        for card in call.game.active_cards if script.defines(hook) else ():
            if card.last_round <= call.game.round:
                shown = made.of_expiry(card.seat, card.play)
                self._tell_news(call)
                if asked := script.call_hook("order", hook, shown):
                    self._add_orders(call, asked)

    def _tell_news(self, call: TurnCall) -> None:
        """Of the territories and players that changed since the script last ran, if it has any."""
        script, world = self._state
        world.call, game = call, world.board.game
        mark, self._board_mark = self._board_mark, len(game.changed)
        lands = game.changed[mark:] if world.has_served_territories else ()
        players_changed = False
        if world.statuses_served:
            players_changed = world.statuses_served != [each.status for each in game.state.players]
        if lands or players_changed:
            changed = world.board.territories(dict.fromkeys(lands))
            script.call("news", changed, players_changed, hook=SERVER_HOOKS[call.hook])

    def _show_order(self, call: OrderCall, script: Script, board: Board) -> Any:
        hook, seat, order = SERVER_HOOKS[call.hook], call.seat, call.order
        shown: int | Object
        if call.added_by == self._name and (numbers := self._own_orders.get(_key(seat, order))):
            shown = numbers.popleft()
        else:
            handle = len(self._handed_out)
            self._handed_out.append(AddOrder(seat, order, False, call.is_free))
            if plain := as_numbers(call, board.game, handle, board.names.player_id(seat)):
                return script.call_hook_with_numbers(plain[0], hook, plain[1])
            more = (
                {"ModID": board.names.mod_id(call.added_by)}
                if isinstance(order, EventOrder)
                else {}
            )
            shown = OrderObjects(board.game, board.names).of(seat, order, 0, handle=handle, **more)
        return script.call_hook("order", hook, shown, result_of(call, board.game, board.names))

    def _add_orders(self, call: TurnCall, asked: Fields) -> None:
        for fields, number, only_if_kept, file, line in members(asked["added"]):
            with self._blaming(SERVER_HOOKS[call.hook], file or None, line or None):
                for seat, order, is_free in self._orders_in(fields):
                    call.add_order(seat, order, only_if_kept, is_free)
                    self._own_orders[_key(seat, order)].append(number)

    def _orders_in(self, fields: Fields) -> list[tuple[Owner, AnyOrder, bool]]:
        if "handle" in fields:
            again = self._handed_out[fields["handle"]]
            return [(again.seat, again.order, again.free)]
        board, seat = self._state[1].board, self._names.owner_of(fields.get("PlayerID"))
        made = read_order(fields, board.game, board.names)
        return [(seat, order, fields.get("Free", False)) for order in made]

    @contextmanager
    def _blaming(
        self, hook: str, file: str | None = None, line: int | None = None
    ) -> Iterator[None]:
        try:
            yield
        except (HostError, EffectError) as error:
            if isinstance(error, EffectError) and error.culprit not in (None, self._name):
                raise
            raise self._state[0].error(error, hook, file, line) from None


def _key(seat: Owner, order: AnyOrder) -> bytes:
    return encode((seat, order))
