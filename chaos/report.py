"""A verdict in words."""

from statistics import median

from chaos.checks.verdict import Verdict
from chaos.schedule import LEADER_DEATH, RESOLVER_DEATH
from warlog.terminal import say

_AIMS_S = {RESOLVER_DEATH: 5, LEADER_DEATH: 10}
_SHOWN = 5


def print_verdict(verdict: Verdict) -> None:
    say("\n" + ", ".join(f"{name} {count:,}" for name, count in verdict.counts.items()) + "\n")
    for promise, faults in verdict.violations.items():
        say(f"{'FAILED' if faults else 'ok':<7}{promise}")
        for fault in faults[:_SHOWN]:
            say(f"         {fault}")
        if len(faults) > _SHOWN:
            say(f"         and {len(faults) - _SHOWN} more")
    for benchmark, times in verdict.recovery_s.items():
        say(f"\nAfter {benchmark}, {_recovery(times, _AIMS_S[benchmark])}")


def _recovery(times: list[float | None], aim_s: int) -> str:
    measured = sorted(time for time in times if time is not None)
    if not measured:
        return "the games did not go on."
    within = f"{sum(time <= aim_s for time in measured)} of {len(times)} within {aim_s} s"
    spread = f"median {median(measured):.1f} s, longest {measured[-1]:.1f} s"
    return f"all games went on: {within}; {spread}."
