"""The real fold in one process, with no services: for tests of rules and mods, and for imports."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_engine import clock, documents
from warlog_engine.bot_seats import bot_orders
from warlog_engine.catalog import AnyGameType, Catalog, ModClass
from warlog_engine.dice import Dice
from warlog_engine.dockets import docket_of
from warlog_engine.driving import bot_controls, next_batch, with_mods
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game
from warlog_engine.game_type import REFEREE, Standing, Viewer
from warlog_engine.judging import ImportReading, Question
from warlog_engine.keys import chosen_seed
from warlog_engine.mod_runner import transcribe
from warlog_engine.offices import sees_question, viewer_of
from warlog_engine.offline_log import OfflineLog
from warlog_engine.questions import question_of
from warlog_engine.requests import request_of, verdict_in
from warlog_engine.rulebook import AnyRules, Rulebook
from warlog_engine.scripting import Scene, Upload, Watch
from warlog_engine.seat_orders import dry_run
from warlog_engine.terms import draw_up_terms, pin_upload
from warlog_engine.told import OrderCheck, RulingView, TurnReport
from warlog_engine.views import map_of, summary_of, view_of
from warlog_events import inputs
from warlog_events.inputs import FailurePolicy, Input
from warlog_events.outcomes import Accepted, Prompt, Refused
from warlog_events.record import FORMAT_VERSION, Seat, decode, digest, embed, encode
from warlog_events.refusal import RefusalError

_HOST = "host"


class OfflineGame:
    """A game that has started, with every seat taken unless `taken` says which.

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
        mods: Sequence[tuple[ModClass | Upload, Mapping[str, Any]]] = (),
        on_mod_failure: FailurePolicy = "skip",
        watch: Watch | None = None,
        judges: Mapping[str, str] | None = None,
        taken: Sequence[Seat] | None = None,
        bots: Sequence[Seat] = (),
        start_ms: int = 0,
    ) -> None:
        self._book = Rulebook(game_type, encode(game_map))
        self._catalog = Catalog(
            [game_type], [mod for mod, _ in mods if not isinstance(mod, Upload)]
        )
        self._watch = watch or Watch()
        self.mod_failures: list[inputs.ModFailure] = []
        self._packages = {
            digest(encode(mod.package)): mod.package for mod, _ in mods if isinstance(mod, Upload)
        }
        stored = embed(game_type.read_settings(settings or {}, self._book.map, seats, preset))
        chosen = [
            pin_upload(self._book, stored, *mod, typed, self._watch)
            if isinstance(mod, Upload)
            else (mod, typed)
            for mod, typed in mods
        ]
        self._log = OfflineLog(self._book, seed)
        self._log.now_ms = start_ms
        self._bot_dice = Dice(chosen_seed(f"bots {seed}"))
        terms = draw_up_terms(
            self._book,
            seats,
            settings or {},
            preset,
            chosen,
            on_mod_failure,
            inputs.DEFAULT_MOD_TIMEOUT_MS,
            judges,
        )
        self._ask(_HOST, inputs.Create(terms, seed))
        for seat in range(1, seats + 1) if taken is None else taken:
            if seat in bots:
                self._ask(_HOST, inputs.AddBot(seat))
            else:
                self.join(seat)
        self._ask(_HOST, inputs.Start())

    @property
    def turn(self) -> int:
        return self._game.turn.number

    @property
    def finished(self) -> bool:
        return self._game.finished

    @property
    def paused(self) -> bool:
        return self._game.paused or self._game.in_recess

    @property
    def now_ms(self) -> int:
        return self._log.now_ms

    @property
    def deadline_ms(self) -> int | None:
        """When the open turn's next limit passes."""
        return clock.turn_deadline_ms(self._game)

    @property
    def prompt(self) -> Prompt | None:
        return self._game.prompt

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
        return turn_report(self._book, self._game, turn, outcomes, viewer)

    def map(self, viewer: Viewer = REFEREE) -> Any:
        return decode(map_of(self._book, self._game, viewer), self._book.shapes.map)

    def document(
        self,
        name: str,
        file_format: str | None = None,
        viewer: Viewer = REFEREE,
        *,
        turn: int | None = None,
        round_number: int | None = None,
    ) -> bytes:
        book, game = self._book, self._game
        wanted = documents.wanted(book, game, name, file_format, turn, round_number)
        first, last = wanted.places(game)
        return documents.render(book, game, viewer, wanted, self._log.outcomes[first - 1 : last])

    def questions(self, viewer: Viewer = REFEREE) -> list[Question]:
        game = self._game
        seen = (each for each in game.court.questions if sees_question(game, viewer, each))
        return [question_of(self._book, question) for question in seen]

    def rulings(self, viewer: Viewer = REFEREE) -> list[RulingView]:
        return docket_of(self._book, self._game, viewer).rulings

    def advise(self, seat: Seat, orders: Sequence[Any] | str) -> OrderCheck:
        """A dry run of some orders, or of a note."""
        return dry_run(self._book, self._game, seat, orders)

    def read_import(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> ImportReading:
        return self.rules.read_import(self.state, data, companion, options or {})

    def scene(self, viewer: Viewer) -> Scene:
        """What the viewer's copy of an uploaded mod may know now."""
        game = self._game
        viewer = Viewer(viewer.seat, viewer.sees_all or game.finished)
        return Scene(
            summary_of(game),
            view_of(self._book, game, viewer),
            lambda turn: (
                self.report(turn, viewer) if 0 <= turn <= game.last_resolved_turn else None
            ),
        )

    def bot_orders(self, seat: Seat) -> Sequence[Any]:
        dice = self._bot_dice.apart(f"turn {self.turn} seat {seat}")
        return self.rules.bot(self.view(Viewer(seat)), self.options(seat), dice)

    def join(self, seat: Seat) -> None:
        self._ask(_account(seat), inputs.Join(entropy="", seat=seat))

    def commit(
        self, seat: Seat, orders: Sequence[Any], *, judge: str = _HOST, reason: str | None = None
    ) -> None:
        """With a reason, the judge enters the orders for the seat."""
        if reason is None:
            self._ask(_account(seat), inputs.Commit(self.turn, embed(orders)))
        else:
            self._ask(judge, inputs.Commit(self.turn, embed(orders), seat, reason))

    def commit_note(self, seat: Seat, text: str) -> list[str]:
        """Returns what was understood."""
        return list(self._ask(_account(seat), inputs.CommitNote(self.turn, text))["understood"])

    def withdraw(self, seat: Seat) -> None:
        self._ask(_account(seat), inputs.Withdraw(self.turn))

    def act(self, seat: Seat, action: Any) -> Any:
        """Returns the reply, as JSON values."""
        return self._ask(_account(seat), inputs.Act(self.turn, embed(action)))

    def rule(
        self,
        decision: Any,
        reason: str,
        *,
        question: str | None = None,
        overturns: str | None = None,
        judge: str = _HOST,
    ) -> Any:
        """Returns the reply, as JSON values. A seat's account is `seat-1`, `seat-2` and so on."""
        ruling = inputs.Rule(self.turn, embed(decision), reason, question, overturns)
        return self._ask(judge, ruling)

    def vote(self, question: str, decision: Any, reason: str, *, judge: str = _HOST) -> None:
        self._ask(judge, inputs.Vote(self.turn, question, embed(decision), reason))

    def judge_by_bot(self) -> None:
        """Let the game type's bot rule or vote, for each judge, on the questions open now."""
        for question in self.questions():
            for judge, office in sorted(self._game.court.judges.items()):
                viewer = viewer_of(self._game, judge)
                if office in question.offices and question in self.questions(viewer):
                    self._decide_by_bot(judge, viewer, question)

    def change_settings(
        self,
        changes: Mapping[str, Any],
        reason: str,
        *,
        from_turn: int | None = None,
        judge: str = _HOST,
    ) -> None:
        self._ask(judge, inputs.Amend(self.turn, embed(changes), reason, from_turn))

    def pause(self, reason: str, *, judge: str = _HOST) -> None:
        self._ask(judge, inputs.Pause(self.turn, reason))

    def resume(self, skip_failed: bool = False, *, judge: str = _HOST) -> None:
        self._ask(judge, inputs.Resume(self.turn, skip_failed))

    def advance(self, by_ms: int) -> None:
        """Let time pass, and with it each deadline in turn."""
        until_ms = self._log.now_ms + by_ms
        while (due_ms := clock.alarm_ms(self._game)) is not None and due_ms <= until_ms:
            self._log.now_ms = max(self._log.now_ms, due_ms)
            self._append(inputs.Deadline(self.turn, due_ms))
            self._serve()
        self._log.now_ms = until_ms

    def play_ticks(
        self, ticks: int = 1, controls: Mapping[Seat, Sequence[Any]] | None = None
    ) -> None:
        """Drive a live game for so many ticks, or to its end. The controls are for the first."""
        sent = [inputs.SeatControls(seat, embed(each)) for seat, each in (controls or {}).items()]
        for _ in range(ticks):
            if self.finished:
                return
            if (live := self._game.live) is None or not clock.takes_ticks(self._game):
                raise RefusalError("not_live", "The game takes no ticks now.")
            if self._game.ticking.dice_key is None:
                self._append(inputs.OpenTicks(self.turn))
            self._log.now_ms += live.tick_ms
            self._append(self._batch(sent))
            self._serve()
            sent = []

    def export(self) -> bytes:
        return self._log.export(map(encode, self._packages.values()))

    @property
    def _game(self) -> Game:
        assert self._log.game is not None
        return self._log.game

    def _batch(self, sent: list[inputs.SeatControls]) -> inputs.Batch:
        def run_mods(game: Game, killed: Sequence[inputs.ModFailure]) -> inputs.Transcript:
            return transcribe(self._catalog, self._book, game, self._packages, self._watch, killed)

        game = self._game
        dice = self._bot_dice.apart(f"turn {self.turn} tick {game.ticking.tick}")
        controls = [*sent, *bot_controls(self._book, game, 1, dice, _raise)]
        batch = with_mods(game, next_batch(game, 1, controls), run_mods)
        self.mod_failures += batch.failures
        return batch

    def _decide_by_bot(self, judge: str, viewer: Viewer, question: Question) -> None:
        dice = self._bot_dice.apart(f"turn {self.turn} judge {judge} question {question.id}")
        decision, reason = self.rules.judge_bot(self.view(viewer), question, dice)
        if question.by_vote:
            self.vote(question.id, decision, reason, judge=judge)
        else:
            self.rule(decision, reason, question=question.id, judge=judge)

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
        while not self._game.paused:
            game = self._game
            if game.pending is not None:
                done = transcribe(self._catalog, self._book, game, self._packages, self._watch)
                self.mod_failures += done.failures
                self._append(done)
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
