"""Dice that anyone can roll again: a keyed hash of (purpose, counter)."""

import hmac
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from hashlib import sha256, shake_128
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

_WORD_BITS = 256
_TRIES_PER_DRAW = 1 << 16
_BLOCK_BYTES = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


class Dice:
    """Each purpose counts its own draws, so a roll never depends on rolls made for another.

    Give a hidden roll a purpose of its own, or its existence shifts the rolls that others see.
    """

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._counters: dict[str, int] = {}
        block = (key if len(key) <= _BLOCK_BYTES else sha256(key).digest()).ljust(
            _BLOCK_BYTES, b"\0"
        )
        self._inner = sha256(block.translate(_INNER_PAD))
        self._outer = sha256(block.translate(_OUTER_PAD))

    def apart(self, purpose: str) -> "Dice":
        """Independent dice, from which these cannot be worked out."""
        return Dice(hmac.digest(self._key, f"apart\n{purpose}".encode(), "sha256"))

    def below(self, purpose: str, bound: int) -> int:
        """A whole number from 0 to `bound` - 1, each as likely as any other."""
        if not 0 < bound <= 1 << _WORD_BITS:
            raise ValueError(f"cannot draw a number below {bound}")
        fair_limit = (1 << _WORD_BITS) // bound * bound
        while (word := int.from_bytes(self._draw(purpose))) >= fair_limit:
            pass
        return word % bound

    def chance(self, purpose: str, probability: Fraction) -> bool:
        return self.below(purpose, probability.denominator) < probability.numerator

    def hits(self, purpose: str, tries: int, probability: Fraction) -> int:
        """The successes in `tries` independent tries, exactly, at a few bits of hash for each."""
        numerator, denominator = probability.as_integer_ratio()
        if numerator >= denominator:
            return tries
        # Each try compares a random binary fraction with the probability, digit by digit.
        # A digit decides half of the tries that are still undecided.
        hits, undecided = 0, tries
        while undecided and numerator > 0:
            zeros = undecided - self._ones(purpose, undecided)
            numerator *= 2
            if numerator >= denominator:
                numerator -= denominator
                hits += zeros
                undecided -= zeros
            else:
                undecided = zeros
        return hits

    def choice(self, purpose: str, options: Sequence[T]) -> T:
        return options[self.below(purpose, len(options))]

    def shuffled(self, purpose: str, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(purpose, last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    def _ones(self, purpose: str, bits: int) -> int:
        ones = 0
        while bits:
            wanted = bits if bits < _TRIES_PER_DRAW else _TRIES_PER_DRAW
            stream = shake_128(self._draw(purpose)).digest((wanted + 7) // 8)
            ones += (int.from_bytes(stream) >> (-wanted % 8)).bit_count()
            bits -= wanted
        return ones

    def _draw(self, purpose: str) -> bytes:
        """HMAC-SHA-256, with the key's part done once. `hmac` does that part for each draw."""
        counter = self._counters.get(purpose, 0)
        self._counters[purpose] = counter + 1
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(f"roll\n{counter}\n{purpose}".encode())
        outer.update(inner.digest())
        return outer.digest()


class Roll(Struct, frozen=True, omit_defaults=True):
    """A number `below` a bound, or the hits in so many `tries` at a `chance` such as `3/5`.

    With neither, it is what the call in `purpose` gave a script.
    """

    purpose: str
    counter: int
    """That of its first draw."""
    value: int
    below: int | None = None
    tries: int | None = None
    chance: str | None = None
    mod: str | None = None
    """The mod whose own dice these were."""


class OpenDice(Dice):
    """The same dice, which report each roll."""

    def __init__(self, dice: Dice, report: Callable[[Roll], None]) -> None:
        super().__init__(dice._key)
        self.key = dice._key
        self.report = report

    def below(self, purpose: str, bound: int) -> int:
        counter = self._counters.get(purpose, 0)
        value = super().below(purpose, bound)
        self.report(Roll(purpose, counter, value, below=bound))
        return value

    def hits(self, purpose: str, tries: int, probability: Fraction) -> int:
        counter = self._counters.get(purpose, 0)
        value = super().hits(purpose, tries, probability)
        self.report(Roll(purpose, counter, value, tries=tries, chance=str(probability)))
        return value
