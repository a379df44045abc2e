"""The real fold in one process, with no services: for tests of rules and mods, and for imports."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_engine import clock
from warlog_engine.bot_seats import bot_orders
from warlog_engine.catalog import AnyGameType, Catalog, ModClass
from warlog_engine.dice import Dice
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game
from warlog_engine.game_type import REFEREE, Standing, Viewer
from warlog_engine.keys import chosen_seed
from warlog_engine.mod_runner import transcribe
from warlog_engine.offline_log import OfflineLog
from warlog_engine.requests import request_of, verdict_in
from warlog_engine.rulebook import AnyRules, Rulebook
from warlog_engine.terms import draw_up_terms
from warlog_engine.told import TurnReport
from warlog_events import inputs
from warlog_events.inputs import FailurePolicy, Input
from warlog_events.outcomes import Accepted, Refused
from warlog_events.record import FORMAT_VERSION, Seat, decode, embed, encode
from warlog_events.refusal import RefusalError

_HOST = "host"


class OfflineGame:
    """A game that has started, with every seat taken.

    Commands raise `RefusalError` when refused, and pass on whatever the rules raise. Mods and
    seats that a bot has taken over answer at once. The signing key derives from `seed`, so an
    export proves no more than that it is consistent.
    """

    def __init__(
        self,
        game_type: AnyGameType,
        game_map: Any,
        settings: Mapping[str, Any] | None = None,
        *,
        seats: int = 2,
        seed: str = "offline",
        preset: str | None = None,
        mods: Sequence[tuple[ModClass, Mapping[str, Any]]] = (),
        on_mod_failure: FailurePolicy = "skip",
    ) -> None:
        self._book = Rulebook(game_type, encode(game_map))
        self._catalog = Catalog([game_type], [mod for mod, _ in mods])
        self._log = OfflineLog(self._book, seed)
        self._bot_dice = Dice(chosen_seed(f"bots {seed}"))
        terms = draw_up_terms(
            self._book,
            seats,
            settings or {},
            preset,
            mods,
            on_mod_failure,
            inputs.DEFAULT_MOD_TIMEOUT_MS,
        )
        self._ask(_HOST, inputs.Create(terms, seed))
        for seat in range(1, seats + 1):
            self._ask(_account(seat), inputs.Join(entropy="", seat=seat))
        self._ask(_HOST, inputs.Start())

    @property
    def turn(self) -> int:
        return self._game.turn.number

    @property
    def finished(self) -> bool:
        return self._game.finished

    @property
    def paused(self) -> bool:
        return self._game.paused

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose orders are still missing."""
        return [due.seat for due in clock.outstanding(self._game)]

    @property
    def rules(self) -> AnyRules:
        return self._book.rules(self._game)

    @property
    def state(self) -> Any:
        return self._book.state(self._game)

    def view(self, viewer: Viewer = REFEREE) -> Any:
        return self.rules.view(self.state, viewer)

    def standings(self, viewer: Viewer = REFEREE) -> Sequence[Standing]:
        return self.rules.standings(self.state, viewer)

    def options(self, seat: Seat) -> Any:
        return self.rules.options(self.state, seat, self._book.commitments(self._game, but=seat))

    def report(self, turn: int, viewer: Viewer = REFEREE) -> TurnReport:
        """A past turn's events and the view after it, as the viewer had them at the time."""
        first, last = turn_places(self._game, turn)
        outcomes = self._log.outcomes[first - 1 : last]
        account = _account(viewer.seat) if viewer.seat else None
        return turn_report(self._book, self._game, turn, outcomes, account, viewer.sees_all)

    def bot_orders(self, seat: Seat) -> Sequence[Any]:
        dice = self._bot_dice.apart(f"turn {self.turn} seat {seat}")
        return self.rules.bot(self.view(Viewer(seat)), self.options(seat), dice)

    def commit(self, seat: Seat, orders: Sequence[Any]) -> None:
        self._ask(_account(seat), inputs.Commit(self.turn, embed(orders)))

    def withdraw(self, seat: Seat) -> None:
        self._ask(_account(seat), inputs.Withdraw(self.turn))

    def act(self, seat: Seat, action: Any) -> Any:
        """Returns the reply, as JSON values."""
        return self._ask(_account(seat), inputs.Act(self.turn, embed(action)))

    def resume(self, skip_failed: bool = False) -> None:
        self._ask(_HOST, inputs.Resume(self.turn, skip_failed))

    def advance(self, by_ms: int) -> None:
        """Let time pass, and with it each deadline in turn."""
        until_ms = self._log.now_ms + by_ms
        while (due_ms := clock.alarm_ms(self._game)) is not None and due_ms <= until_ms:
            self._log.now_ms = max(self._log.now_ms, due_ms)
            self._append(inputs.Deadline(self.turn, due_ms))
            self._serve()
        self._log.now_ms = until_ms

    def export(self) -> bytes:
        return self._log.export()

    @property
    def _game(self) -> Game:
        assert self._log.game is not None
        return self._log.game

    def _ask(self, account: str, command: inputs.AccountCommand) -> Any:
        first = len(self._log.outcomes)
        request = request_of(account, str(first), command)
        self._append(command, request)
        self._serve()
        for outcome in self._log.outcomes[first:]:
            match verdict_in(outcome, request):
                case Refused() as refused:
                    raise RefusalError(refused.code, refused.detail, refused.faults)
                case Accepted() as accepted:
                    return decode(accepted.reply, object)
        return None

    def _append(self, command: inputs.Command, request: inputs.Request | None = None) -> None:
        self._log.append(encode(Input(FORMAT_VERSION, self._log.now_ms, command, request)))
        if self._log.errors:
            raise self._log.errors[0]

    def _serve(self) -> None:
        """Do the work of the mods service and of the timers until the game waits for a person."""
        while not self.paused:
            game = self._game
            if game.pending is not None:
                self._append(transcribe(self._catalog, self._book, game))
            elif clock.idle_bots(game):
                dice = self._bot_dice.apart(f"turn {self.turn}")
                for orders in bot_orders(self._book, game, dice, _raise):
                    self._append(orders)
            elif clock.is_ready(game):
                self._append(inputs.Deadline(self.turn, clock.turn_deadline_ms(game) or 0))
            else:
                return


def _account(seat: Seat) -> str:
    return f"seat-{seat}"


def _raise(_: Seat, error: Exception) -> None:
    raise error
