"""Comparing the cards that each side received in a turn."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warlog_engine import Seat
from warlog_games.conquest import events
from warlog_games.conquest.hands import Card, card_used_by
from warlog_games.conquest.orders import Order
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.state import Side
from warlog_games.conquest.views import View
from warlog_games.conquest.warzone.card_ledger import CardLedger, hand_in
from warlog_games.conquest.warzone.piece_checks import PieceBounds
from warlog_games.conquest.warzone.recording import Received, RecordedTurn
from warlog_games.conquest.warzone.staging import draws_cards
from warlog_games.conquest.warzone.verdict import Verdict


class CardChecks:
    def __init__(self, rules: Settings, ledger: CardLedger, verdict: Verdict) -> None:
        self._sides = Sides(rules)
        self._ledger = ledger
        self._verdict = verdict
        members = Counter(self._sides.side[1:]) if draws_cards(rules) else {}
        self._bounds = {side: PieceBounds(rules, count) for side, count in members.items()}

    def check(
        self,
        turn: RecordedTurn,
        given: Mapping[Seat, Sequence[Order]],
        reports: Sequence[events.Report],
        before: View,
        after: View,
    ) -> None:
        number, side_of = before.round, self._sides.side
        received = [entry for entry in turn.entries if isinstance(entry, Received)]
        if after.ending:
            if received:
                self._verdict.note("Cards received in the turn that ended the game were ignored.")
            return
        playing = {player.seat for player in after.players if player.status == "playing"}
        rewards = Counter(side_of[seat] for seat in self._capturers(reports, before) & playing)
        for side in sorted(
            {side_of[seat] for seat in (*playing, *(each.seat for each in received))}
        ):
            theirs = [each for each in received if side_of[each.seat] == side]
            used = [order for seat in given if side_of[seat] == side for order in given[seat]]
            kept = hand_in(before, side) - Counter(filter(None, map(card_used_by, used)))
            self._compare(
                number, side, theirs, _made(reports, side_of, side), hand_in(after, side) - kept
            )
            self._check_pieces(number, side, theirs, rewards[side])

    def _compare(
        self, number: int, side: Side, theirs: list[Received], ours: list[str], new: Counter[Card]
    ) -> None:
        what = f"the cards that seat {side}'s side receives"
        self._verdict.compare(number, what, sorted(each.kind for each in theirs), ours)
        worth = max((armies for _, armies in new), default=0)
        for each in theirs:
            is_reinforcement = each.kind == "reinforcement"
            self._ledger.receive(each, (each.kind, worth if is_reinforcement else 0))
            if is_reinforcement and each.armies is not None:
                what = f"the worth of seat {each.seat}'s new reinforcement card"
                self._verdict.compare(number, what, each.armies, worth)

    def _check_pieces(self, number: int, side: Side, theirs: list[Received], rewards: int) -> None:
        kinds = sorted(each.kind for each in theirs)
        if side in self._bounds and not self._bounds[side].allow(rewards, kinds):
            what = f"the cards that seat {side}'s side receives"
            self._verdict.differ(number, what, kinds, "no draw of the pieces so far gives that")
            self._verdict.note(
                f"The pieces of seat {side}'s side after turn {number} were not followed."
            )
            del self._bounds[side]

    def _capturers(self, reports: Sequence[events.Report], before: View) -> set[Seat]:
        owners = {land.id: land.owner or 0 for land in before.territories}
        capturers = set()
        for report in reports:
            if isinstance(report, events.OwnerChanged):
                owners[report.territory] = report.owner
            elif isinstance(report, events.Attacked) and report.captured:
                is_a_teammates = self._sides.together(report.seat, owners[report.target])
                capturers |= set() if is_a_teammates else {report.seat}
        return capturers


def _made(reports: Sequence[events.Report], side_of: Sequence[Side], side: Side) -> list[str]:
    return sorted(
        report.card
        for report in reports
        if isinstance(report, events.HandChanged) and side_of[report.seat] == side
        for _ in range(report.cards)
    )
