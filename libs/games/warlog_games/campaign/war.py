"""A state joined to its guide and settings, with the small questions that every rule asks."""

from collections import Counter
from collections.abc import Iterable

from warlog_engine import Clerk, Question, Seat
from warlog_games.campaign.events import (
    Appointed,
    Event,
    Report,
    Role,
    UnitCause,
    UnitChange,
    UnitChanged,
)
from warlog_games.campaign.guide.atlas import Atlas
from warlog_games.campaign.guide.model import UnitType
from warlog_games.campaign.names import folded, named, unknown
from warlog_games.campaign.orders import Unlawful
from warlog_games.campaign.settings import Settings
from warlog_games.campaign.state import Fleet, State, Unit


def one_of(noun: str, typed: str, names: Iterable[str]) -> str:
    names = list(names)
    if (name := named(typed, names)) is None:
        raise Unlawful(unknown(noun, typed, names), "unknown_name")
    return name


class War:
    """Lives for one call of the rules, and collects that call's events and questions."""

    def __init__(self, atlas: Atlas, settings: Settings, state: State) -> None:
        self.atlas = atlas
        self.guide = atlas.guide
        self.settings = settings
        self.state = state
        self.lands = state.lands
        self.events: list[Event] = []
        self.questions: list[Question] = []
        self.clerk = Clerk()

    def announce(self, report: Report) -> None:
        self.events.append(Event(report))

    def tell(self, seats: Iterable[Seat | None], report: Report) -> None:
        self.events.append(Event(report, tuple(sorted({seat for seat in seats if seat}))))

    def note(
        self,
        unit: Unit | Fleet,
        change: UnitChange,
        amount: int = 0,
        cause: UnitCause | None = None,
        name: str = "",
    ) -> None:
        seats = [unit.owner, unit.commander] if isinstance(unit, Unit) else [self.admiral(unit)]
        self.tell(seats, UnitChanged(unit.id, change, unit.area, amount, cause, name))

    def appoint(self, seat: Seat, role: Role, of: str = "") -> None:
        self.announce(Appointed(seat, self.name_of(seat, of), role, of))

    def name_of(self, seat: Seat, clan: str = "") -> str:
        characters = self.state.players[seat].characters
        return characters.get(clan) or min(characters.values(), default=f"Seat {seat}")

    def place(self, typed: str) -> str:
        return self.atlas.place(typed) or one_of("area", typed, self.atlas.borders)

    def land(self, typed: str) -> str:
        if (place := self.place(typed)) not in self.lands:
            raise Unlawful(f"{place} is at sea.", "at_sea")
        return place

    def clans_of(self, seat: Seat | None) -> list[str]:
        player = self.state.players.get(seat or 0)
        return sorted(player.characters) if player and not player.banned else []

    def duchy_of(self, seat: Seat | None) -> str | None:
        return next((name for name, land in self.lands.items() if seat and land.duke == seat), None)

    def sides_of(self, seat: Seat | None) -> set[str]:
        duchy = None if self.clans_of(seat) else self.duchy_of(seat)
        return {side} if duchy and (side := self.lands[duchy].side) else self.councils_of(seat)

    def councils_of(self, seat: Seat | None) -> set[str]:
        """The sides whose secrets the seat shares. A duke, who can change sides, shares none."""
        return {self.atlas.side_of(clan) for clan in self.clans_of(seat)}

    def seats_of(self, *sides: str | None) -> list[Seat]:
        return [seat for seat in sorted(self.state.players) if self.councils_of(seat) & {*sides}]

    def unit(self, key: str | None) -> Unit | None:
        return next((unit for unit in self.state.units if unit.id == key), None)

    def fleet(self, key: str | None) -> Fleet | None:
        return next((fleet for fleet in self.state.fleets if fleet.id == key), None)

    def commanded(self, seat: Seat, typed: str) -> Unit:
        unit = self.unit(folded(typed))
        if unit and unit.commander == seat:
            return unit
        if unit and unit.owner == seat:
            raise Unlawful(f"{unit.id} is embedded. Take it back first.", "embedded")
        own = ", ".join(each.id for each in self.state.units if each.commander == seat)
        raise Unlawful(
            f'You command no unit "{typed}". You command: {own or "none"}.', "unknown_unit"
        )

    def owned(self, seat: Seat, typed: str) -> Unit:
        unit = self.unit(folded(typed))
        if unit is None or unit.owner != seat:
            raise Unlawful(f'You own no unit "{typed}".', "unknown_unit")
        return unit

    def admiral(self, fleet: Fleet) -> Seat | None:
        return fleet.commander or self.state.leaders.get(fleet.clan or "")

    def side_at_sea(self, fleet: Fleet) -> str | None:
        return self.atlas.side_of(fleet.clan) if fleet.clan else None

    def type_of(self, unit: Unit) -> UnitType:
        if unit.origin == "special":
            return self.guide.special_units[unit.unit_type]
        return (
            self.guide.clans[unit.clan].units[unit.unit_type] if unit.clan else self.guide.militia
        )

    def brigades(self, area: str) -> list[Unit]:
        """Those ashore and fit to fight."""
        return [
            unit
            for unit in self.state.units
            if unit.area == area and unit.is_brigade and not unit.aboard and unit.out_since is None
        ]

    def field(self, area: str, side: str | None) -> list[Unit]:
        return [unit for unit in self.brigades(area) if unit.side == side and not unit.fortified]

    def garrison(self, area: str) -> list[Unit]:
        return [unit for unit in self.brigades(area) if unit.fortified]

    def is_beset(self, area: str, side: str | None) -> bool:
        """Whether an enemy that the side could see stands in the field."""
        enemies = self.field(area, self.atlas.enemy_of(side)) if side else []
        return any(not unit.is_hidden for unit in enemies)

    def is_friendly(self, area: str, unit: Unit) -> bool:
        land = self.lands.get(area)
        if land is None or land.side is None:
            return land is not None and land.duke is not None and land.duke == unit.owner
        return land.side == unit.side

    def cargo(self, fleet: Fleet) -> list[Unit]:
        return [unit for unit in self.state.units if unit.aboard == fleet.id]

    def party(self, escort: Unit) -> list[Unit]:
        """The unit and those that were lent to travel with it."""
        lent = (unit for unit in self.state.units if unit.loan and unit.loan.escort == escort.id)
        return [escort, *lent]

    def put(self, unit: Unit, area: str) -> None:
        """Whatever was tied to its last place is given up."""
        unit.came_from = unit.area if unit.area in self.lands and unit.area != area else None
        unit.area, unit.arrived = area, self.state.round
        unit.fortified = unit.in_ambush = unit.spotted = unit.engine = False
        unit.aboard = unit.landed_from = unit.underway = None
        self.state.auras = [a for a in self.state.auras if not (a.host and a.source == unit.id)]
        self.carry_parasites(unit)

    def carry_parasites(self, host: Unit) -> None:
        for aura in self.state.auras:
            if aura.host == host.id and (parasite := self.unit(aura.source)):
                aura.area = host.area
                # A parasite waits ashore for its host, so that it is never left at sea.
                parasite.area = host.area if host.area in self.lands else parasite.area

    def remove(self, unit: Unit) -> None:
        self.state.units = [each for each in self.state.units if each is not unit]
        self.state.auras = [a for a in self.state.auras if unit.id not in (a.source, a.host)]


def general_of(commanders: Iterable[Seat | None]) -> Seat | None:
    """Whoever commands the most; of equals, the first seat."""
    counts = Counter(seat for seat in commanders if seat)
    return min(counts, key=lambda seat: (-counts[seat], seat), default=None)
