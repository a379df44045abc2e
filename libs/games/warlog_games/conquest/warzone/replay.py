"""Giving the recorded orders to our engine, turn by turn, and comparing what comes of them."""

from collections import Counter

from warlog_engine import OfflineGame, RefusalError, Seat
from warlog_games.conquest.events import MoveOrderSet, Report
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.hands import card_used_by
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.orders import Discard, Order, in_phase_order
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.views import View
from warlog_games.conquest.warzone import leaving, turn_checks
from warlog_games.conquest.warzone.card_checks import CardChecks
from warlog_games.conquest.warzone.card_ledger import CardLedger
from warlog_games.conquest.warzone.draws import WarzoneDraws
from warlog_games.conquest.warzone.recording import Left, Ran, RecordedTurn, Recording, Spent
from warlog_games.conquest.warzone.staging import has_luck, stage
from warlog_games.conquest.warzone.start_checks import check_start
from warlog_games.conquest.warzone.verdict import Verdict

_TAKEN_ON_TRUST = {
    "battles": "Each battle's luck was taken as Warzone rolled it, if the settings allow it.",
    "cards": "Whole cards were taken as Warzone drew them, and checked against the pieces earned.",
    "priorities": "Each turn's random move order was taken as Warzone drew it.",
    "dealt_before_picks": "The first reinforcement cards were taken to be worth 1 army each.",
}


class Replay:
    def __init__(self, recording: Recording, game_map: Map) -> None:
        self.stage = stage(recording, game_map)
        mods = [(WarzoneDraws, self.stage.draws)] if self.stage.draws else []
        self.game = OfflineGame(
            CONQUEST, game_map, self.stage.typed, seats=recording.seats, seed="warzone", mods=mods
        )
        self.verdict = Verdict()
        self.departures = leaving.Departures(recording, self.verdict)
        self.given: list[dict[Seat, list[Order]]] = []
        """The lists of each turn that was played."""
        self._recording = recording
        self._sides = Sides(self.stage.rules)
        self._view: View = self.game.view()
        self._ledger = CardLedger(recording, self._view, self._sides, self.verdict)
        self._cards = CardChecks(self.stage.rules, self._ledger, self.verdict)

    def run(self) -> bool:
        """Returns whether our rules could follow the game to its end."""
        self._check_opening()
        for number, turn in enumerate(self._recording.turns, start=1):
            if not self._play(number, turn):
                self.verdict.note(
                    f"The replay stopped in turn {number}: nothing later was compared."
                )
                return False
        self._check_ending()
        return True

    def _check_opening(self) -> None:
        recording, verdict = self._recording, self.verdict
        for unchecked in (
            *recording.unchecked,
            *map(_TAKEN_ON_TRUST.__getitem__, self.stage.draws),
        ):
            verdict.note(unchecked)
        for claim in recording.claims:
            verdict.compare(None, *claim)
        check_start(recording, self.stage.rules, verdict)
        turn_checks.check_board(0, recording.first_board, self._view, verdict)

    def _play(self, number: int, turn: RecordedTurn) -> bool:
        if self.game.finished:
            self.verdict.differ(number, "whether the game goes on", True, False)
            return False
        leaving.depart(self.game, self.departures.before[number])
        before, our_turn, lists = self._view, self.game.turn, self._lists(turn)
        if not self._commit(number, turn, lists):
            return False
        reports = self.game.report(our_turn).events
        after_orders = self.game.view()
        self._check_orders(number, turn, reports)
        self._cards.check(turn, lists, reports, before, after_orders)

        leaving.depart(self.game, self.departures.after[number])
        self._view = self.game.view() if self.departures.after[number] else after_orders
        self._check_standing(number, turn)
        return True

    def _lists(self, turn: RecordedTurn) -> dict[Seat, list[Order]]:
        lists: dict[Seat, list[Order]] = {seat: [] for seat in self.game.awaited}
        for entry in turn.entries:
            if isinstance(entry, Spent):
                lists.setdefault(entry.seat, []).append(self._ledger.order_for(entry))
            elif isinstance(entry, Ran) and not turn_checks.asks_for_nothing(entry):
                lists.setdefault(entry.seat, []).append(entry.order)
        return {seat: in_phase_order(orders) for seat, orders in lists.items()}

    def _commit(self, number: int, turn: RecordedTurn, lists: dict[Seat, list[Order]]) -> bool:
        awaited = self.game.awaited
        for seat in lists:
            if seat not in awaited:
                self.verdict.differ(number, f"whether seat {seat} gives orders", True, False)
                return False
        for seat, orders in lists.items():
            if self._may_be_cut_short(turn):
                orders[:0] = self._unrecorded_uses(seat, orders)
            try:
                self.game.commit(seat, orders)
            except RefusalError as refusal:
                cause = refusal.faults[0].message if refusal.faults else refusal.detail
                self.verdict.differ(
                    number, f"the orders of seat {seat}", "accepted", f"refused: {cause}"
                )
                return False
        self.given.append(lists)
        return True

    def _may_be_cut_short(self, turn: RecordedTurn) -> bool:
        is_fall = (
            isinstance(entry, Left) and entry.status == "eliminated" for entry in turn.entries
        )
        return bool(self.stage.rules.cards.in_game()) and any(is_fall)

    def _unrecorded_uses(self, seat: Seat, orders: list[Order]) -> list[Discard]:
        """Stand in for plays that kept the hand limit, but came too late in the turn to run."""
        options = self.game.options(seat)
        used = Counter(filter(None, map(card_used_by, orders)))
        kept = Counter({(each.card, each.armies): each.count for each in options.cards}) - used
        missing = max(0, options.cards_to_use - used.total())
        if missing:
            self.verdict.note(
                f"Seat {seat}'s hand limit was not checked in a turn that was cut short."
            )
        return [Discard(*card) for card in sorted(kept.elements())[:missing]]

    def _check_orders(self, number: int, turn: RecordedTurn, reports: list[Report]) -> None:
        rules = self.stage.rules
        if turn.move_order is not None and rules.move_order != "random":
            ours = [
                seat for each in reports if isinstance(each, MoveOrderSet) for seat in each.seats
            ]
            gone = {each.seat for each in self._view.players} - set(ours)
            theirs = [seat for seat in turn.move_order if seat not in gone]
            self.verdict.compare(number, "the move order", theirs, ours)
        turn_checks.check_orders_ran(number, turn, reports, self.verdict)
        if not has_luck(rules):
            turn_checks.check_no_luck(number, turn, self.verdict)

    def _check_standing(self, number: int, turn: RecordedTurn) -> None:
        if turn.board is not None:
            turn_checks.check_board(number, turn.board, self._view, self.verdict)
        for seat, status in turn.statuses.items():
            ours = self._view.players[seat - 1].status
            self.verdict.compare(number, f"the status of seat {seat}", status, ours)

    def _check_ending(self) -> None:
        fates, side = self._recording.fates, self._sides.side
        leaving.depart(self.game, self.departures.unlisted)
        leaving.vote_to_end(self.game, (seat for seat in fates if fates[seat] == "voted"))
        view: View = self.game.view()
        self.verdict.compare(
            None, "whether the game is over", self._recording.is_finished, self.game.finished
        )

        winning_sides = {side[seat] for seat in fates if fates[seat] == "won"}
        winners = [seat for seat in fates if side[seat] in winning_sides]
        self.verdict.compare(
            None, "the winners", winners, list(view.ending.winners if view.ending else ())
        )
        for player in view.players:
            if (fate := fates[player.seat]) != "won":
                expected = "playing" if fate == "voted" else fate
                self.verdict.compare(
                    None, f"the last status of seat {player.seat}", expected, player.status
                )
