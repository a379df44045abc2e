"""The cards that the seat may use this turn, and those that it has chosen to."""

from collections.abc import Iterable
from itertools import islice

from warlog_games.conquest.limits import MOST_CARDS_TO_USE
from warlog_games.conquest.orders import Discard, Play, Reinforcement
from warlog_games.conquest.settings import CARD_KINDS, CardKind
from warlog_games.conquest.views import Options

_LEAST_MISSED_FIRST: tuple[CardKind, ...] = (
    "gift",
    "surveillance",
    "reconnaissance",
    "spy",
    "order_delay",
    "diplomacy",
    "blockade",
    "emergency_blockade",
    "sanctions",
    "order_priority",
    "airlift",
    "bomb",
)


class Hand:
    def __init__(self, options: Options) -> None:
        self._must_use = options.cards_to_use
        self._left = {each.card: each.count for each in options.cards}
        self.options = {each.card: each for each in options.cards}
        reinforcements = (
            Reinforcement(each.armies)
            for each in reversed(options.cards)
            if each.card == "reinforcement"
            for _ in range(each.count)
        )
        self.plays: list[Play] = list(islice(reinforcements, MOST_CARDS_TO_USE))
        """An army is worth more now than later, so it plays all that a list has room for."""
        self.reinforcements = sum(
            play.armies for play in self.plays if isinstance(play, Reinforcement)
        )

    def holds(self, kind: str) -> bool:
        return self._left.get(kind, 0) > 0

    def play(self, plays: Iterable[Play]) -> list[Play]:
        """Play as many of these, which are of one kind, as there are cards for."""
        played = []
        for play in plays:
            if not self.holds(play.card):
                break
            self._left[play.card] -= 1
            played.append(play)
        self.plays += played
        return played

    def discards(self) -> list[Discard]:
        discards: list[Discard] = []
        # It cannot tell what a mod's card does.
        custom = [kind for kind in self._left if kind not in CARD_KINDS]
        for kind in (*custom, *_LEAST_MISSED_FIRST):
            excess = self._must_use - len(self.plays) - len(discards)
            discards += [Discard(kind)] * min(excess, self._left.get(kind, 0))
        return discards
