"""The game as a mod's client hooks see it: one viewer's view, past turns and drafted orders."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from warlog_engine import RefusalError
from warlog_engine.scripting import Scene
from warlog_engine.told import TurnReport
from warlog_events.record import recast
from warlog_games.conquest.events import Report
from warlog_games.conquest.hands import Card, card_used_by, count_held
from warlog_games.conquest.hooks.effects import EventOrder
from warlog_games.conquest.lua import stores
from warlog_games.conquest.lua.board import Board
from warlog_games.conquest.lua.given import Fields
from warlog_games.conquest.lua.history import turn_object
from warlog_games.conquest.lua.names import Names, bots_in
from warlog_games.conquest.lua.order_objects import OrderObjects, instance_object
from warlog_games.conquest.lua.order_reading import read_order
from warlog_games.conquest.lua.world import DISTRIBUTION, World, board_before_start
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.orders import Order, Pick, in_phase_order, territories_named
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.views import View
from warlog_lua.sandbox import Host
from warlog_lua.values import TYPE, HostError, Object, members


def _names_in(scene: Scene, mod: str, settings: Settings) -> Names:
    return Names(mod, [each.name for each in scene.summary.mods], settings, bots_in(scene))


class ClientWorld(World):
    def __init__(self, name: str, game_map: Map, scene: Scene) -> None:
        settings = recast(scene.summary.settings, Settings)
        names = _names_in(scene, name, settings)
        super().__init__(board_before_start(game_map, settings, names), has_started=False)
        self.draft: list[Order] = []
        self._scene = scene
        self._handed_out: dict[bytes, int] = {}
        self._by_handle: list[Order] = []
        self.look_at(scene)

    @property
    def seat(self) -> int | None:
        return self._scene.view.seat

    @property
    def can_draft(self) -> bool:
        return self.has_started and self.seat is not None and self.seat not in self.committed

    def shows(self, scene: Scene) -> bool:
        return scene.view == self._scene.view

    def look_at(self, scene: Scene) -> None:
        view, summary = scene.view, scene.summary
        if view.orders is not None or view.turn != self._scene.view.turn:
            self.draft = recast(view.orders or [], list[Order])
        self._scene = scene
        self.committed = {each.seat for each in view.awaited if each.committed}
        self.host_seat = next((s.seat for s in summary.seats if s.account == summary.host), None)
        self.has_started = view.state is not None
        game = self.board.game
        # Bots come and go until the game starts.
        self.board = Board(game, _names_in(scene, self.board.names.mod, game.settings))
        if self.has_started:
            self.board = self._board_in(view.state)

    def answers(self) -> Host:
        return {
            **super().answers(),
            "store": self._store,
            "draft": self._drafted,
            "set_draft": self._set_draft,
            "play": self._play,
            "turn": self._turn,
        }

    def orders_in(self, given: Any) -> list[Order]:
        """Of a front end's JSON."""
        try:
            listed = msgspec.convert(given, list[Order], str_keys=True)
        except msgspec.ValidationError as error:
            raise RefusalError("invalid_orders", f"The orders cannot be read: {error}") from None
        game = self.board.game
        for order in listed:
            unknown = [land for land in territories_named(order) if land not in game.atlas.place]
            if unknown:
                raise RefusalError("invalid_orders", f"The map has no territory {unknown[0]}.")
            if (card := card_used_by(order)) and not game.settings.cards.rules_of(card[0]):
                raise RefusalError("invalid_orders", f"The game has no {card[0]} card.")
        return listed

    def order_object(self, order: Order) -> Object:
        return self._objects([*self.draft, order])[-1]

    def card_to_play(self, card: str) -> Object | None:
        """The one on top of what the draft leaves of the viewer's stack."""
        if not self.seat or not self._left_of((card, 0)):
            return None
        used = Counter(map(card_used_by, self.draft))[card, 0]
        made = OrderObjects(self.board.game, self.board.names)
        return instance_object(
            (card, 0), made.instance_id(self.seat, (card, 0), used), self.board.names
        )

    def _left_of(self, card: Card) -> bool:
        held = count_held(self.board.game, self.seat or 0, card)
        return held > Counter(map(card_used_by, self.draft))[card]

    def _board_in(self, state: Any) -> Board:
        view, game = state if isinstance(state, View) else recast(state, View), self.board.game
        return Board.seen_in(view, game.atlas, game.settings, self.board.names)

    def _store(self, name: str) -> Any:
        mod = self.board.names.mod
        match name:
            case "Settings":
                own = next(each for each in self._scene.summary.mods if each.name == mod)
                return stores.scripts_own(own.settings)
            case "PublicGameData":
                return self._scene.view.mods[mod].public
            case "PlayerGameData":
                return stores.player_entry(self._scene.view.mods[mod].own)
        return {}

    def _report_of(self, round_number: int) -> TurnReport | None:
        """Round 0 ends with the board on which round 1 opens."""
        turn = round_number + self.board.game.settings.manual_picks
        return self._scene.report(turn) if round_number >= 0 else None

    def _past_board(self, name: str | int) -> Board | None:
        if name == DISTRIBUTION:
            report = self._scene.report(0) if self.board.game.settings.manual_picks else None
        else:
            report = self._report_of(int(name))
        return self._board_in(report.view.state) if report else None

    def _turn(self, number: int) -> Object | None:
        board = self._past_board(number)
        report = board and self._report_of(int(number) + 1)
        if not (board and report):
            return None
        return turn_object(number, recast(report.events, list[Report]), board)

    def _drafted(self) -> list[Object]:
        return self._objects(self.draft)

    def _objects(self, draft: list[Order]) -> list[Object]:
        listed = [order for order in draft if not isinstance(order, Pick)]
        made = OrderObjects(self.board.game, self.board.names).of_list(self.seat or 0, listed)
        return [
            Object(each.kind, {**each.fields, "handle": self._handle(order)}, writable=True)
            for each, order in zip(made, listed, strict=True)
        ]

    def _handle(self, order: Order) -> int:
        handle = self._handed_out.setdefault(msgspec.json.encode(order), len(self._by_handle))
        self._by_handle[handle : handle + 1] = [order]
        return handle

    def _set_draft(self, table: Any) -> None:
        if not self.can_draft:
            raise HostError("orders can be changed only by a player who has not committed")
        picks = [order for order in self.draft if isinstance(order, Pick)]
        listed = [order for fields in members(table) for order in self._read(fields)]
        self.draft = [*picks, *in_phase_order(listed)]

    def _play(self, fields: Fields) -> bool:
        [play] = self._read(fields)
        card = card_used_by(play)
        if not (self.can_draft and card and self._left_of(card)):
            return False
        self.draft = in_phase_order([*self.draft, play])
        return True

    def _read(self, fields: Any) -> list[Order]:
        if not isinstance(fields, Mapping) or not str(fields.get(TYPE)).startswith("GameOrder"):
            raise HostError("game.Orders must hold only orders")
        if "handle" in fields:
            return [self._by_handle[fields["handle"]]]
        return [
            self._checked(each)
            for each in read_order(dict(fields), self.board.game, self.board.names)
        ]

    def _checked(self, order: Order | EventOrder) -> Order:
        if isinstance(order, EventOrder):
            raise HostError("only the server's hooks can give such an order")
        try:
            return self.orders_in([msgspec.to_builtins(order)])[0]
        except RefusalError as error:
            raise HostError(str(error)) from None
