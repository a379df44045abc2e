"""The war as one viewer knows it."""

from typing import get_args

from warlog_engine import REFEREE, Seat, Viewer
from warlog_games.campaign import lines, ratings, secrecy, support
from warlog_games.campaign.arithmetic import depleted
from warlog_games.campaign.events import Fixture, Phase, Sighting, Told, WarEnded
from warlog_games.campaign.guide.model import FleetType, Rating, UnitType
from warlog_games.campaign.orders import Margin, UnitAction
from warlog_games.campaign.scouting import sighting
from warlog_games.campaign.state import Fleet, Land, Unit
from warlog_games.campaign.war import War

_LISTED: tuple[Rating, ...] = tuple(each for each in get_args(Rating) if each != "stealth")


class AreaView(Told):
    holder: str | None = None
    side: str | None = None
    duke: Seat | None = None
    contested_by: str | None = None
    fortification: int | None = None
    """None while the area is out of sight."""
    stocks: int | None = None
    rights: tuple[str, ...] = ()


class Figures(Told):
    """What only a unit's own clan knows."""

    listed: UnitType
    ratings: dict[Rating, int]
    underway: UnitAction | None = None
    paid: int = 0
    upgrades_earned: dict[Rating, int] = {}
    experience: int = 0
    spells: tuple[str, ...] = ()
    skills: dict[str, int] = {}
    host: str | None = None


class UnitView(Told):
    id: str
    unit_type: str
    is_brigade: bool
    clan: str | None
    side: str | None
    owner: Seat | None
    commander: Seat | None
    area: str
    home: str
    arrived: int
    depletions: int = 0
    out: bool = False
    fortified: bool = False
    in_ambush: bool = False
    engine: bool = False
    aboard: str | None = None
    escort: str | None = None
    affirmed: int | None = None
    elite: str = "no"
    wins: int = 0
    losses: int = 0
    parasites: tuple[int, ...] = ()
    """The stealth of each."""
    figures: Figures | None = None


class FleetView(Told):
    id: str
    clan: str | None
    side: str | None
    area: str
    depletions: int = 0
    blockading: str | None = None
    commander: Seat | None = None
    build: FleetType | None = None


class PlayerView(Told):
    seat: Seat
    characters: dict[str, str]
    leads: tuple[str, ...] = ()
    banned: bool = False
    margin: Margin | None = None


class View(Told):
    title: str
    round: int
    phase: Phase
    seat: Seat | None
    sides: tuple[str, ...]
    """The viewer's own."""
    players: tuple[PlayerView, ...]
    areas: dict[str, AreaView]
    units: tuple[UnitView, ...]
    fleets: tuple[FleetView, ...]
    sightings: tuple[Sighting, ...]
    """Other brigades in sight now."""
    scouted: tuple[Sighting, ...]
    schedule: tuple[Fixture, ...]
    negotiations: tuple[tuple[str, str], ...]
    """Each an area and a clan."""
    break_weeks: int = 0
    ending: WarEnded | None = None


def judges_view(war: War) -> View:
    return Sight(war, REFEREE).view()


class Sight:
    """A side sees where it holds or stands, less whoever lies in ambush there."""

    def __init__(self, war: War, viewer: Viewer) -> None:
        self._war, self._viewer, self._seat = war, viewer, viewer.seat
        self._all = viewer.sees_all
        self._sides = set(war.atlas.sides) if self._all else war.councils_of(viewer.seat)
        self._units = [unit for unit in war.state.units if self._is_own(unit)]
        self._places = (
            {area for area, land in war.lands.items() if self._holds(land)}
            | {unit.area for unit in self._units}
            | {fleet.area for fleet in war.state.fleets if war.side_at_sea(fleet) in self._sides}
        )

    def view(self) -> View:
        war, state = self._war, self._war.state
        scouted = (each for side in sorted(self._sides) for each in state.scouted.get(side, ()))
        return View(
            war.guide.title,
            state.round,
            state.phase,
            self._seat,
            tuple(sorted(war.sides_of(self._seat))),
            tuple(self._player(seat) for seat in sorted(state.players)),
            {area: self._area(area, land) for area, land in war.lands.items()},
            tuple(map(self._unit, self._units)),
            tuple(self._fleet(fleet) for fleet in state.fleets if self._sees_fleet(fleet)),
            tuple(sighting(unit) for unit in state.units if self._sees_other(unit)),
            tuple(scouted),
            self._schedule(),
            tuple((p.area, p.clan) for p in state.petitions if self._hears(p.area, p.clan)),
            state.break_weeks,
            state.ending,
        )

    def _is_own(self, unit: Unit) -> bool:
        return (
            self._all or unit.side in self._sides or bool(unit.owner and unit.owner == self._seat)
        )

    def _is_duke(self, land: Land) -> bool:
        return land.duke is not None and land.duke == self._seat

    def _holds(self, land: Land) -> bool:
        return self._all or land.side in self._sides or self._is_duke(land)

    def _hears(self, area: str, clan: str) -> bool:
        return self._war.atlas.side_of(clan) in self._sides or self._is_duke(self._war.lands[area])

    def _sees_other(self, unit: Unit) -> bool:
        is_in_the_open = unit.is_brigade and not (unit.is_hidden or unit.aboard)
        is_there = unit.area in self._places and unit.out_since is None
        return is_in_the_open and is_there and not self._is_own(unit)

    def _sees_fleet(self, fleet: Fleet) -> bool:
        blockades_us = fleet.blockading in self._places
        return self._all or (
            fleet.clan is not None and (fleet.area in self._places or blockades_us)
        )

    def _player(self, seat: Seat) -> PlayerView:
        state = self._war.state
        player = state.players[seat]
        leads = tuple(sorted(clan for clan, leader in state.leaders.items() if leader == seat))
        margin = player.margin if self._all or seat == self._seat else None
        return PlayerView(seat, player.characters, leads, player.banned, margin)

    def _area(self, area: str, land: Land) -> AreaView:
        is_seen = area in self._places
        return AreaView(
            land.holder,
            land.side,
            land.duke,
            land.contested_by,
            land.rating if is_seen else None,
            max(0, land.rating - land.stocks_used) if is_seen and land.stocks_used else None,
            tuple(clan for clan in land.rights if self._hears(area, clan)),
        )

    def _unit(self, unit: Unit) -> UnitView:
        war = self._war
        is_known = self._all or secrecy.knows_figures(war, self._seat, unit)
        return UnitView(
            unit.id,
            unit.unit_type,
            unit.is_brigade,
            unit.clan,
            unit.side,
            unit.owner,
            unit.commander,
            unit.area,
            unit.home,
            unit.arrived,
            unit.depletions,
            unit.out_since is not None,
            unit.fortified,
            unit.in_ambush,
            unit.engine,
            unit.aboard,
            unit.loan.escort if unit.loan else None,
            unit.loan.affirmed if unit.loan else None,
            unit.elite,
            unit.wins,
            unit.losses,
            tuple(aura.stealth for aura in support.parasites_on(war, unit)),
            self._figures(unit) if is_known else None,
        )

    def _figures(self, unit: Unit) -> Figures:
        war = self._war
        return Figures(
            war.type_of(unit),
            {
                each: depleted(ratings.full_rating(war, unit, each), unit.depletions, war.settings)
                for each in _LISTED
                if unit.is_brigade
            },
            unit.underway.action if unit.underway else None,
            unit.underway.paid if unit.underway else 0,
            unit.earned_upgrades,
            unit.experience,
            tuple(unit.spells),
            unit.skills,
            next((a.host for a in war.state.auras if a.host and a.source == unit.id), None),
        )

    def _fleet(self, fleet: Fleet) -> FleetView:
        war, side = self._war, self._war.side_at_sea(fleet)
        is_known = self._all or fleet.port is not None or fleet.clan in war.clans_of(self._seat)
        return FleetView(
            fleet.id,
            fleet.clan,
            side,
            fleet.area,
            fleet.depletions,
            fleet.blockading,
            war.admiral(fleet) if side in self._sides else None,
            fleet.build if is_known else None,
        )

    def _schedule(self) -> tuple[Fixture, ...]:
        """The sides know of their battles at once; the public from the battle days."""
        war = self._war
        if not (self._sides or war.state.phase == "battles"):
            return ()
        return tuple(
            secrecy.redacted(fixture, secrecy.readers_of(war, fixture), self._viewer)
            for fixture in lines.schedule(war)
        )
