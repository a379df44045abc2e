"""Filtering events for each viewer."""

from collections.abc import Sequence

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.arena.events import Captured, Event, FlagEvent, Report, ShotEvent, ShotFired


def reports_for(events: Sequence[Event], seat: Seat | None) -> list[Report]:
    bit = 0 if seat is None else 1 << seat
    return [
        _as_told(event.report, seat)
        for event in events
        if event.witnesses is None or event.witnesses & bit
    ]


def _as_told(report: Report, seat: Seat | None) -> Report:
    is_own = seat is not None and getattr(report, "seat", None) == seat
    if isinstance(report, FlagEvent):
        return replace(report, flag_id=None, position=report.position if is_own else None)
    if is_own:
        return report
    if isinstance(report, ShotFired):
        return replace(report, seat=None, temporary_id=None)
    if isinstance(report, ShotEvent):
        return replace(report, seat=None)
    return replace(report, position=None) if isinstance(report, Captured) else report
