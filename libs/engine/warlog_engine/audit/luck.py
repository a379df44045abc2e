"""How each seat's dice fell over a game, against what they could have been expected to give."""

from collections import defaultdict
from collections.abc import Container, Iterable
from math import fsum, sqrt

from warlog_engine.audit.explanations import luck_in
from warlog_engine.audit.hearings import hear
from warlog_engine.clerk import Luck
from warlog_engine.told_audit import LuckTotal
from warlog_engine.verify import Verified
from warlog_events.record import Seat


def luck_of(data: bytes, turns: Container[int]) -> tuple[Verified, list[LuckTotal]]:
    """Raises `LogError`."""
    verified, steps = hear(data, turns)
    return verified, totals(luck_in(verified, steps))


def totals(samples: Iterable[Luck]) -> list[LuckTotal]:
    """Each sample's mean is given all that came before it, so their variances add up."""
    grouped: defaultdict[tuple[str, Seat], list[Luck]] = defaultdict(list)
    for sample in samples:
        grouped[sample.measure, sample.seat].append(sample)
    return [_total(group) for _, group in sorted(grouped.items())]


def _total(group: list[Luck]) -> LuckTotal:
    first = group[0]
    actual, expected = fsum(each.actual for each in group), fsum(each.expected for each in group)
    deviation = sqrt(fsum(each.variance for each in group))
    gain = actual - expected if first.more_is_better else expected - actual
    return LuckTotal(
        first.seat, first.measure, len(group), actual, expected, deviation, gain / deviation
    )
