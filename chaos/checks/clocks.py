"""Checking that no outage has cost a seat its turn."""

from collections.abc import Iterator
from itertools import pairwise

from chaos.checks.evidence import GameEvidence
from warlog_engine import clock
from warlog_events.outcomes import Expired

GRACE_MS = 3000
"""What the services may take to notice an outage, and so what one may cost a player."""


def nobody_is_late_for_an_outage(game: GameEvidence) -> Iterator[str]:
    """A seat that ran out of time must have had it, by the harness's record of the outages.

    That is all that is asked at a sleeper's table, where the clock is short. At the others, the
    bots answer at once and must never be late.
    """
    stored_ms = {record.stored.place: record.stored.at_ms for record in game.records}
    has_sleeper = game.began is not None and game.began.sleeper is not None
    for (_, before), (record, _) in pairwise(game.history):
        for fact in record.outcome.facts:
            if not isinstance(fact, Expired):
                continue
            if not (seats := [due.seat for due in clock.late_at(before, fact.limit_ms)]):
                continue
            # Nobody can know of a turn before the outcome that opens it is stored.
            had_ms = _time_up(game, stored_ms[before.openings[-1]], record.outcome.at_ms)
            if had_ms < fact.limit_ms - GRACE_MS or not has_sleeper:
                late = f"seat {seats[0]} was late in turn {before.turn.number}"
                had = f"{had_ms / 1000:.1f} s of its {fact.limit_ms / 1000:g} s"
                yield f"{late}, having had {had} outside outages"


def _time_up(game: GameEvidence, from_ms: int, to_ms: int) -> int:
    overlaps = (min(each.healed_ms, to_ms) - max(each.at_ms, from_ms) for each in game.outages)
    return to_ms - from_ms - sum(max(0, overlap) for overlap in overlaps)
