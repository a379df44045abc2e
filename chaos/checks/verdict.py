"""Running every check on a run's evidence."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from chaos.checks import answers, clocks, log, pushes
from chaos.checks.evidence import Evidence, GameEvidence
from chaos.checks.recovery import Turn, pushed_turns, recovery_times
from chaos.journal import Pushed, Told
from warlog_events.outcomes import Expired, Extended, Resolved

CHECKS: dict[str, Callable[[GameEvidence], Iterator[str]]] = {
    "no acknowledged input is lost": answers.acknowledged_inputs_are_kept,
    "every answer and receipt is the log's": answers.answers_are_true,
    "every input has exactly one outcome": log.one_outcome_an_input,
    "no turn is resolved twice": log.turns_resolve_once,
    "no push is wrong or missing": pushes.pushes_are_right_and_complete,
    "every log verifies": log.log_verifies,
    "nobody is late for an outage": clocks.nobody_is_late_for_an_outage,
    "every game ends, with no failed input or mod": log.game_ends_unharmed,
}
NO_GAPS = "the stream has no gaps"
NO_ERRORS = "no client gives up, and no process crashes"


@dataclass(frozen=True)
class Verdict:
    ok: bool
    violations: dict[str, list[str]]
    """By check."""
    counts: dict[str, int]
    recovery_s: dict[str, list[float | None]]


def check(evidence: Evidence) -> Verdict:
    violations: dict[str, list[str]] = {name: [] for name in CHECKS}
    violations[NO_GAPS] = list(_gaps(evidence))
    violations[NO_ERRORS] = [f"{each.who}: {each.cause}" for each in evidence.failures]
    counts = _counts_of_journal(evidence)
    turns: list[Turn] = []
    games = evidence.games()
    # One at a time, since a game keeps all that was decoded for it.
    while games:
        game = games.pop(0)
        name = f"{game.id} ({game.began.table})" if game.began else game.id
        for promise, find_faults in CHECKS.items():
            violations[promise] += (f"{name}: {fault}" for fault in find_faults(game))
        counts.update(_counts_of_game(game))
        turns += pushed_turns(game)
    is_ok = not any(violations.values())
    return Verdict(is_ok, violations, dict(counts), recovery_times(evidence.faults, turns))


def _gaps(evidence: Evidence) -> Iterator[str]:
    last = 0
    for stored in evidence.stream:
        if stored.place != last + 1:
            yield f"sequence {stored.place} follows {last}"
        last = stored.place


def _counts_of_journal(evidence: Evidence) -> Counter[str]:
    journal = evidence.journal
    return Counter(
        seconds=(journal[-1].at_ms - journal[0].at_ms) // 1000 if journal else 0,
        faults=len(evidence.faults),
        outages=sum(fault.is_outage for fault in evidence.faults),
        answers=sum(isinstance(entry, Told) for entry in journal),
        pushes=sum(isinstance(entry, Pushed) for entry in journal),
    )


def _counts_of_game(game: GameEvidence) -> dict[str, int]:
    facts = [fact for record in game.records for fact in record.outcome.facts]
    return {
        "games": 1,
        "turns": sum(isinstance(fact, Resolved) and fact.turn > 0 for fact in facts),
        "inputs": len(game.inputs),
        "deadlines": sum(isinstance(fact, Expired) for fact in facts),
        "extensions": sum(isinstance(fact, Extended) for fact in facts),
    }
