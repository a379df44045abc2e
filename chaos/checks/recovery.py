"""How long games stood still after a fault. These are benchmarks, which fail no run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chaos.checks.evidence import GameEvidence
from chaos.journal import Injected, Pushed
from chaos.tables import TABLES
from warlog_events.outcomes import Resolved

_BUSY_TABLES = {table.name for table in TABLES if table.is_busy}


@dataclass(frozen=True)
class Turn:
    table: str
    stored_ms: int
    pushed_ms: int


def pushed_turns(game: GameEvidence) -> list[Turn]:
    """Those of a busy table, with the time at which a client first heard of each."""
    if game.began is None or game.began.table not in _BUSY_TABLES:
        return []
    heard: dict[int, int] = {}
    for entry in (entry for entries in game.feeds.values() for entry in entries):
        if isinstance(entry, Pushed) and entry.kind == "TurnResolved":
            heard[entry.turn] = min(entry.at_ms, heard.get(entry.turn, entry.at_ms))
    return [
        Turn(game.began.table, record.stored.at_ms, heard[fact.turn])
        for record in game.records
        for fact in record.outcome.facts
        if isinstance(fact, Resolved) and fact.turn in heard
    ]


def recovery_s(fault: Injected, turns: Sequence[Turn]) -> float | None:
    """From the fault until the last of the tables was told of a turn that resolved after it."""
    first: dict[str, int] = {}
    for turn in turns:
        if turn.stored_ms > fault.at_ms:
            first[turn.table] = min(turn.pushed_ms, first.get(turn.table, turn.pushed_ms))
    if not first or first.keys() != {turn.table for turn in turns}:
        return None
    return (max(first.values()) - fault.at_ms) / 1000


def recovery_times(
    faults: Iterable[Injected], turns: Sequence[Turn]
) -> dict[str, list[float | None]]:
    """By benchmark. None stands for games that never went on."""
    times: dict[str, list[float | None]] = {}
    for fault in faults:
        if fault.benchmark:
            times.setdefault(fault.benchmark, []).append(recovery_s(fault, turns))
    return times
