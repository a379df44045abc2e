"""Following Warzone's cards, which have ids, through a game in which cards have none."""

from collections import Counter

from warlog_engine import Seat
from warlog_games.conquest.hands import Card
from warlog_games.conquest.orders import CardPlay, Discard, Reinforcement
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.views import View
from warlog_games.conquest.warzone.recording import Ran, Received, Recording, Spent
from warlog_games.conquest.warzone.verdict import Verdict

_NO_SUCH_CARD: Card = ("reinforcement", 1)
"""Stands for a card that our side was never given, so that the rules judge the order."""


def hand_in(view: View, seat: Seat) -> Counter[Card]:
    hand = view.players[seat - 1].hand
    return Counter({(held.card, held.armies): held.count for held in hand.cards} if hand else {})


class CardLedger:
    """The cards that a game starts with are never listed, so an unknown id is one of them."""

    def __init__(self, recording: Recording, start: View, sides: Sides, verdict: Verdict) -> None:
        self._side = sides.side
        self._verdict = verdict
        self._known: dict[str, Card] = {}
        self._first_hands = {side: hand_in(start, side) for side in self._side[1:]}
        self._never_played = {side: hand.copy() for side, hand in self._first_hands.items()}
        entries = [entry for turn in recording.turns for entry in turn.entries]
        received = {entry.card for entry in entries if isinstance(entry, Received)}
        for entry in entries:
            if isinstance(entry, Ran) and isinstance(entry.order, CardPlay):
                self._never_played[self._side[entry.seat]][entry.order.card, 0] -= (
                    entry.card not in received
                )
            elif isinstance(entry, Spent) and not entry.is_discard and entry.card not in received:
                self._never_played[self._side[entry.seat]][
                    self._first_reinforcement(entry.seat)
                ] -= 1

    def receive(self, received: Received, card: Card) -> None:
        self._known[received.card] = card

    def order_for(self, spent: Spent) -> Discard | Reinforcement:
        card = self._known.get(spent.card)
        if spent.is_discard:
            return Discard(*(card or self._discarded_first_card(spent.seat)))
        return Reinforcement(max(1, (card or self._first_reinforcement(spent.seat))[1]))

    def _first_reinforcement(self, seat: Seat) -> Card:
        hand = self._first_hands[self._side[seat]]
        return next((card for card in hand if card[0] == "reinforcement"), _NO_SUCH_CARD)

    def _discarded_first_card(self, seat: Seat) -> Card:
        spare = self._never_played[self._side[seat]]
        candidates = sorted(+spare) or [_NO_SUCH_CARD]
        if len(candidates) > 1:
            self._verdict.note("The file does not say which of its first cards a side discarded.")
        spare[candidates[0]] -= 1
        return candidates[0]
