"""Where the beaten go, and those whom a neutral area turns away."""

from collections.abc import Sequence

from warlog_games.campaign import casualties, fleets
from warlog_games.campaign.events import BattleFought, RightsChanged, UnitChange
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War


def fall_back(war: War, fought: Sequence[BattleFought]) -> None:
    walls_ignored = {battle.id for battle in war.state.battles if battle.walls_ignored}
    for report in fought:
        fixture = report.fixture
        for line in fixture.lines:
            keys = {*(each.unit for each in line.fighters), *line.engine_crews}
            has_lost = line.side != report.winner
            if fixture.kind == "naval":
                _sail_back(war, keys if has_lost and report.winner else set())
                continue
            army = [unit for unit in war.brigades(fixture.area) if unit.id in keys]
            has_walls = fixture.kind != "assault" and fixture.battle not in walls_ignored
            for unit in _escorts_first(army) if has_lost else ():
                if unit.area == fixture.area and unit.out_since is None:
                    _flee(war, unit, has_walls)


def turn_back_the_unwelcome(war: War) -> None:
    """Once the negotiations are over."""
    petitions, war.state.petitions = war.state.petitions, []
    for petition in petitions:
        area, clan, land = petition.area, petition.clan, war.lands[petition.area]
        guests = [unit for unit in war.brigades(area) if unit.clan == clan]
        if land.side or clan in land.rights or not guests:
            continue
        told = [*war.seats_of(war.atlas.side_of(clan)), land.duke]
        war.tell(told, RightsChanged(area, clan, "refused"))
        # A battle keeps them where they are.
        if not any(battle.area == area for battle in war.state.battles):
            for unit in _escorts_first(guests):
                if unit.area == area and not unit.aboard:
                    _withdraw(war, unit, "turned_back", may_return=True)


def _escorts_first(army: list[Unit]) -> list[Unit]:
    return sorted(army, key=lambda unit: unit.loan is not None)


def _sail_back(war: War, keys: set[str]) -> None:
    for fleet in war.state.fleets:
        if fleet.id in keys:
            fleet.blockading = None
            if fleet.came_from:
                fleets.moor(war, fleet, fleet.came_from)
                war.note(fleet, "fell_back")


def _flee(war: War, unit: Unit, has_walls: bool) -> None:
    if unit.aboard or (unit.fortified and has_walls):
        return
    is_at_home = war.is_friendly(unit.area, unit)
    is_newcomer = unit.arrived == war.state.round and _is_open(war, unit, unit.came_from)
    if is_at_home and has_walls and not is_newcomer:
        unit.fortified = True
        war.note(unit, "fell_back", cause="fortification")
    elif not _withdraw(war, unit, "fell_back", may_return=is_newcomer or not is_at_home):
        casualties.put_out(war, unit)


def _withdraw(war: War, unit: Unit, change: UnitChange, may_return: bool) -> bool:
    start = unit.area
    party = [
        each
        for each in war.party(unit)
        if each.area == start and each.out_since is None and (unit.fortified or not each.fortified)
    ]
    if not _reembark(war, unit, party):
        friendly = [area for area in war.atlas.land_around(start) if war.is_friendly(area, unit)]
        ways = [unit.came_from if may_return else None, *friendly]
        refuge = next((area for area in ways if area and _is_open(war, unit, area)), None)
        if refuge is None:
            return False
        for each in party:
            war.put(each, refuge)
            each.came_from = None
    for each in party:
        war.note(each, change)
    return True


def _is_open(war: War, unit: Unit, area: str | None) -> bool:
    return area is not None and not war.is_beset(area, unit.side)


def _reembark(war: War, unit: Unit, party: list[Unit]) -> bool:
    fleet = war.fleet(unit.landed_from)
    if fleet is None or fleet.area not in (unit.area, *war.atlas.borders[unit.area]):
        return False
    if not fleets.has_room(war, fleet, party):
        return False
    for each in party:
        war.put(each, fleet.area)
        each.aboard = fleet.id
    return True
