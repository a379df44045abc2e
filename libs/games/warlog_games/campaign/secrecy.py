"""Who may read a unit's figures, and events as one viewer is told them."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from warlog_engine import Seat, Viewer
from warlog_games.campaign.events import BattleFought, BattleScheduled, Event, Fixture, Report
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War


def knows_figures(war: War, seat: Seat | None, unit: Unit) -> bool:
    """A clan shares its guide. A special unit's rules come with the unit."""
    if unit.origin == "special":
        return seat is not None and seat in (unit.owner, unit.commander)
    return unit.origin == "militia" or unit.clan in war.clans_of(seat)


def readers_of(war: War, fixture: Fixture) -> dict[str, tuple[Seat, ...]]:
    readers = {}
    for line in fixture.lines:
        allies = [seat for seat in sorted(war.state.players) if line.side in war.sides_of(seat)]
        for fighter in line.fighters:
            unit = war.unit(fighter.unit)
            readers[fighter.unit] = tuple(
                seat
                for seat in allies
                if (knows_figures(war, seat, unit) if unit else fighter.clan in war.clans_of(seat))
            )
    return readers


def redacted(fixture: Fixture, readers: Mapping[str, Collection[Seat]], viewer: Viewer) -> Fixture:
    if viewer.sees_all:
        return fixture
    lines = (
        replace(
            line,
            fighters=tuple(
                each if viewer.seat in readers.get(each.unit, ()) else replace(each, working=())
                for each in line.fighters
            ),
        )
        for line in fixture.lines
    )
    return replace(fixture, lines=tuple(lines))


def told(events: Sequence[Event], viewer: Viewer) -> Iterator[Report]:
    for event in events:
        report = event.report
        if isinstance(report, BattleScheduled | BattleFought):
            yield replace(report, fixture=redacted(report.fixture, event.readers, viewer))
        elif viewer.sees_all or event.seats is None or viewer.seat in event.seats:
            yield report
