"""Whether some draw of card pieces gives the whole cards that a side received."""

from collections import Counter
from collections.abc import Iterable

from warlog_games.conquest.settings import CardKind, Settings
from warlog_games.conquest.warzone.staging import drawn_pieces


class PieceBounds:
    """An export lists whole cards but no pieces, so each kind's pieces are known within a range."""

    def __init__(self, rules: Settings, members: int) -> None:
        self._cards = rules.cards.in_game()
        self._drawn_per_reward = drawn_pieces(rules)
        self._drawn = 0
        self._spare = {
            kind: card.initial_pieces * members % card.pieces for kind, card in self._cards.items()
        }
        """What each kind would have to spare if none of its pieces had been drawn."""
        self._least_drawn = dict.fromkeys(self._cards, 0)

    def allow(self, rewards: int, made: Iterable[CardKind]) -> bool:
        """Take in a turn in which `rewards` members of the side captured something."""
        whole: Counter[str] = Counter(made)
        self._drawn += rewards * self._drawn_per_reward
        most_drawn = {}
        for kind, card in self._cards.items():
            self._spare[kind] += rewards * card.minimum_per_turn - whole[kind] * card.pieces
            self._least_drawn[kind] = max(self._least_drawn[kind], -self._spare[kind])
            short_of_a_card = card.pieces - 1 - self._spare[kind]
            most_drawn[kind] = short_of_a_card if card.weight else min(0, short_of_a_card)
        return (
            (rewards > 0 or not whole)
            and whole.keys() <= self._cards.keys()
            and all(self._least_drawn[kind] <= most_drawn[kind] for kind in self._cards)
            and sum(self._least_drawn.values()) <= self._drawn <= sum(most_drawn.values())
        )
