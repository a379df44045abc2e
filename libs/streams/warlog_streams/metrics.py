"""What each process counts. A label's values come from the code, never from a game or a caller."""

from typing import get_args

from warlog_events.outcomes import Outcome, Resolved, Verdict
from warlog_streams.instruments import Counter, Gauge, Histogram, Instrument

_VERDICTS = {kind: kind.__name__.lower() for kind in get_args(Verdict)}

HTTP_REQUESTS = Counter("http_requests_total", "Answers to HTTP requests.", "route", "status")
HTTP_SECONDS = Histogram("http_request_seconds", "Time until an answer's first byte.", "route")
SOCKETS = Gauge("websockets", "Open WebSockets.")
REFUSALS = Counter("refusals_total", "Problems that callers were sent.", "code").starting_at_zero(
    ("unavailable", "internal_error")
)
WORK_SECONDS = Histogram("work_seconds", "Time spent on one piece of work.", "work")
OUTCOMES = Counter("outcomes_total", "Outcomes written to the log.", "verdict").starting_at_zero(
    _VERDICTS.values()
)
TURNS = Counter("turns_resolved_total", "Turns resolved.")
INPUT_SECONDS = Histogram("input_wait_seconds", "Time from an input's stamp to its outcome.")
MOD_FAILURES = Counter("mod_failures_total", "Failures of mods.", "kind").starting_at_zero(
    ("raised", "killed")
)
LOGGED = Counter("log_lines_total", "Warnings and errors logged.", "level").starting_at_zero(
    ("warning", "error")
)
LOOP_SECONDS = Histogram("loop_delay_seconds", "How late the event loop wakes a sleeper.")

OF_PROCESS: tuple[Instrument, ...] = (
    HTTP_REQUESTS,
    HTTP_SECONDS,
    SOCKETS,
    REFUSALS,
    WORK_SECONDS,
    OUTCOMES,
    TURNS,
    INPUT_SECONDS,
    MOD_FAILURES,
    LOGGED,
    LOOP_SECONDS,
)


def count_outcome(outcome: Outcome, waited_ms: int) -> None:
    """Once it is stored."""
    OUTCOMES.add(_VERDICTS[type(outcome.verdict)])
    INPUT_SECONDS.observe(max(waited_ms, 0) / 1000)
    for fact in outcome.facts:
        if type(fact) is Resolved:
            TURNS.add()


def count_mod_failure(killed: bool) -> None:
    MOD_FAILURES.add("killed" if killed else "raised")
