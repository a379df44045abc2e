"""Comparing a stored outcome with ours, in all that a later release must keep the same.

That leaves out the format version, the wording of messages, and how a library spells a value.
"""

from typing import TypeVar

from msgspec.structs import replace

from warlog_events import outcomes as facts
from warlog_events.inputs import Transcript
from warlog_events.outcomes import Change, Fact, Outcome, Prepared, Refused, Verdict
from warlog_events.record import encode, recast

T = TypeVar("T", Change, Prepared, Transcript)


def difference(ours: Outcome, stored: Outcome) -> str | None:
    if recast(_verdict(ours.verdict), object) != recast(_verdict(stored.verdict), object):
        return f"the rules give the verdict {encode(ours.verdict).decode()[:200]}"
    our_facts, stored_facts = (
        [recast(_fact(f), object) for f in each.facts] for each in (ours, stored)
    )
    for our_fact, stored_fact, fact in zip(our_facts, stored_facts, stored.facts, strict=False):
        if our_fact != stored_fact and isinstance(fact, facts.Resolved):
            return f"the rules and the dice give another result for turn {fact.turn}"
    heading = replace(ours, v=stored.v, verdict=stored.verdict, facts=stored.facts)
    if our_facts != stored_facts or heading != stored:
        return "the outcome is not the one that the input leads to"
    return None


def _verdict(verdict: Verdict) -> Verdict:
    if not isinstance(verdict, Refused):
        return verdict
    return Refused(verdict.code, "", tuple(replace(each, message="") for each in verdict.faults))


def _fact(fact: Fact) -> Fact:
    match fact:
        case facts.Answered():
            return replace(fact, verdict=_verdict(fact.verdict))
        case facts.Acted() | facts.Ruled() | facts.Resolved():
            return replace(fact, change=_without_errors(fact.change))
        case facts.Paused():
            return replace(fact, fallback=_without_errors(fact.fallback))
        case facts.Prepared():
            return _without_errors(fact)
        case _:
            return fact


def _without_errors(record: T) -> T:
    return replace(record, failures=tuple(replace(each, error="") for each in record.failures))
