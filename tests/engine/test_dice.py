import hmac
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from warlog_engine import Dice

KEY = bytes(range(32))


@pytest.mark.parametrize("key", [KEY, b"", KEY * 2, KEY * 3])
def test_a_roll_is_the_keyed_hash_that_the_manual_describes(key):
    dice = Dice(key)

    rolls = [dice.below("battle", 1000) for _ in range(3)]

    hashes = [hmac.digest(key, f"roll\n{n}\nbattle".encode(), "sha256") for n in range(3)]
    assert rolls == [int.from_bytes(each) % 1000 for each in hashes]


def test_rolls_for_one_purpose_do_not_shift_those_for_another():
    undisturbed, disturbed = Dice(KEY), Dice(KEY)
    disturbed.shuffled("hidden", range(50))

    assert undisturbed.below("seen", 10**9) == disturbed.below("seen", 10**9)


@pytest.mark.parametrize("chance", [Fraction(3, 5), Fraction(1, 2), Fraction(7, 100)])
def test_hits_follow_the_binomial_distribution(chance):
    dice, tries, samples = Dice(KEY), 5, 10_000

    seen = Counter(dice.hits("shots", tries, chance) for _ in range(samples))

    for hits in range(tries + 1):
        expected = samples * comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
        assert abs(seen[hits] - expected) <= 4 * float(expected) ** 0.5 + 1


def test_hits_are_right_at_the_extremes():
    dice = Dice(KEY)

    assert [dice.hits("x", 9, Fraction(p)) for p in (0, 1)] == [0, 9]
    assert abs(dice.hits("x", 1_000_000, Fraction(7, 10)) - 700_000) < 2000


def test_every_order_of_a_shuffle_is_as_likely():
    dice = Dice(KEY)

    seen = Counter(tuple(dice.shuffled("deck", "abc")) for _ in range(6000))

    assert len(seen) == 6
    assert all(880 < count < 1120 for count in seen.values())
