"""One seat or spectator of a trial, with its own copy of the mod's client."""

from collections.abc import Iterator
from typing import Any

from msgspec import convert, to_builtins

from warlog.trial.plan import Noted, Reporter
from warlog.trial.user import User
from warlog_engine import Dice, OfflineGame, RefusalError, Viewer
from warlog_engine.screens import (
    Commit,
    DraftOrder,
    Gesture,
    Open,
    PlayCard,
    Refresh,
    Reply,
    Screen,
)
from warlog_engine.scripting import Scene, ScriptClient, Stimulus
from warlog_games.conquest import orders as kinds
from warlog_games.conquest.actions import Action
from warlog_games.conquest.orders import Order, in_phase_order
from warlog_games.conquest.rules import ConquestRules

_MOST_PRESSES = 30
_MOST_REPLIES = 10
_MOST_ORDERS_SHOWN = 12
_SPENDING = kinds.Deploy | kinds.BuildCities


class TrialViewer:
    def __init__(
        self,
        game: OfflineGame,
        seat: int | None,
        mod: str,
        client: ScriptClient,
        dice: Dice,
        reporter: Reporter,
    ) -> None:
        self.seat = seat
        self._game = game
        self._mod = mod
        self._client = client
        self._dice = dice
        self._reporter = reporter
        self._user = User(self._do, self._point_at, dice)
        self._scene: Scene = game.scene(Viewer(seat))
        self._draft: list[Order] = []

    def look_around(self, is_curious: bool) -> None:
        self._scene, self._draft = self._game.scene(Viewer(self.seat)), []
        user = self._user
        offers = user.do(Refresh()).offers
        user.explore(None, _MOST_PRESSES if is_curious else 0)
        for window in offers if is_curious else ():
            user.explore(convert({"type": "open", "window": window}, Open), _MOST_PRESSES)
        if self.seat in self._game.awaited:
            self._play_cards()
        user.close_windows()

    def commit(self) -> None:
        seat, game = self.seat, self._game
        assert seat is not None
        own = [order for order in game.bot_orders(seat) if not self._discards_mods_card(order)]
        for order in own[:_MOST_ORDERS_SHOWN]:
            self._user.do(DraftOrder(to_builtins(order)))
        self._user.do(Commit())
        for listed in self._lists(own):
            try:
                self._reporter.watch.reset()
                return game.commit(seat, in_phase_order(listed))
            except RefusalError as refusal:
                causes = ", ".join(sorted({fault.rule for fault in refusal.faults}))
                if listed is not own and causes != "not_enough_gold":
                    self._reporter.tell(
                        Noted(f"The rules refused orders that it drafted: {causes}.")
                    )
        return game.commit(seat, game.bot_orders(seat))

    def _lists(self, own: list[Order]) -> Iterator[list[Order]]:
        """The bot's orders with as many of the mod's as the rules allow."""
        drafted = [order for order in self._draft if order not in own]
        customs = [
            order for order in drafted if isinstance(order, kinds.CustomOrder | kinds.CustomPlay)
        ]
        thrifty = [order for order in own if not isinstance(order, _SPENDING)]
        if drafted:
            yield [*own, *drafted]
            yield [*thrifty, *drafted]
        if customs:
            yield [*own, *customs]
            yield [*thrifty, *customs]
            yield [*thrifty, *customs[:1]]
        yield own

    def _discards_mods_card(self, order: Order) -> bool:
        return isinstance(order, kinds.Discard) and "/" in order.card

    def _play_cards(self) -> None:
        assert self.seat is not None
        for option in self._game.options(self.seat).cards:
            played = [each for each in self._draft if getattr(each, "card", None) == option.card]
            if option.card.startswith(f"{self._mod}/") and len(played) < option.count:
                self._user.close_windows()
                self._user.do(PlayCard(option.card))
                self._user.explore(None, _MOST_PRESSES)

    def _do(self, gesture: Gesture) -> Screen:
        screen = self._take(gesture)
        for _ in range(_MOST_REPLIES):
            if not screen.waiting:
                break
            message = screen.waiting[0]
            screen = self._take(self._verdict_on(message.id, message.action))
        return screen

    def _verdict_on(self, message: int, action: Any) -> Reply:
        assert self.seat is not None
        game, failures = self._game, len(self._game.mod_failures)
        self._reporter.watch.reset()
        try:
            answer = game.act(self.seat, convert(action, Action))
        except RefusalError as refusal:
            return Reply(message, refusal=refusal.detail)
        self._scene = game.scene(Viewer(self.seat))
        return Reply(message, answer, "The mod failed." if game.mod_failures[failures:] else None)

    def _take(self, gesture: Gesture | Reply) -> Screen:
        self._reporter.watch.reset()
        screen = self._client.take(Stimulus(gesture, scene=self._scene))
        if screen.draft is not None:
            self._draft = convert(screen.draft, list[Order])
        return screen

    def _point_at(self, on: str) -> int | None:
        rules, view = self._game.rules, self._scene.view.state
        assert isinstance(rules, ConquestRules)
        atlas = rules.atlas
        if on == "bonus":
            return self._dice.choice("bonus", list(atlas.bonuses)) if atlas.bonuses else None
        own = [land.id for land in view.territories if land.owner == self.seat]
        near = [other for land in own for other in atlas.neighbours[land]]
        chosen: int = self._dice.choice("territory", [*own * 4, *near] or atlas.ids)
        return chosen
