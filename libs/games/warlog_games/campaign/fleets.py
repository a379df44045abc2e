"""Fleets: boarding, sailing, blockades of ports, and where they meet."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.campaign import casualties, contact
from warlog_games.campaign.events import Result, settled
from warlog_games.campaign.guide.model import FleetType
from warlog_games.campaign.orders import (
    AttackPort,
    BlockadePort,
    FleetOrder,
    Sail,
    Unlawful,
    require,
)
from warlog_games.campaign.state import Fleet, Unit
from warlog_games.campaign.war import War, one_of


def first_fleets(war: War) -> Iterator[Fleet]:
    settings = war.settings
    for port, area in sorted(war.guide.areas.items()):
        for number in range(1, 1 + settings.fleets_per_port * area.port):
            yield Fleet(f"{port} {number}", settings.port_fleet, area.holder, port, port)
    for name, clan in sorted(war.guide.clans.items()):
        for number, own in enumerate(clan.fleets, start=1):
            build = FleetType(own.speed, own.capacity, own.power)
            yield Fleet(f"{name} fleet {number}", build, name, own.port)


def board(war: War, unit: Unit, wanted: str | None) -> None:
    party = [each for each in war.party(unit) if each.area == unit.area]
    moored = {
        fleet.id: fleet
        for fleet in war.state.fleets
        if fleet.area == unit.area and fleet.clan and war.side_at_sea(fleet) == unit.side
    }
    require(moored and unit.clan, f"No fleet of your side lies in {unit.area}.", "no_fleet")
    offered = [moored[one_of("fleet here called", wanted, moored)]] if wanted else moored.values()
    fleet = next((each for each in offered if has_room(war, each, party)), None)
    if fleet is None:
        raise Unlawful("There is no room aboard.", "no_room")
    for each in party:
        war.put(each, each.area)
        each.aboard = fleet.id


def has_room(war: War, fleet: Fleet, party: list[Unit]) -> bool:
    load = [unit for unit in (*war.cargo(fleet), *party) if unit.is_brigade]
    if war.settings.fleet_load == "division":
        return len({(unit.owner, unit.clan) for unit in load}) <= 1
    return len(load) <= fleet.build.capacity


class Voyages:
    """The fleets' orders of a round. They run after the brigades have spent their points."""

    def __init__(self, war: War) -> None:
        self._war = war
        self._orders: dict[str, list[FleetOrder]] = {}
        self._ends: dict[str, str] = {}
        self._steps: dict[str, int] = {}

    def add(self, seat: Seat, order: FleetOrder) -> None:
        war = self._war
        own = {fleet.id: fleet for fleet in war.state.fleets if war.admiral(fleet) == seat}
        fleet = own[one_of("fleet of yours called", order.fleet, own)]
        given, here = self._orders.setdefault(fleet.id, []), self._ends.get(fleet.id, fleet.area)
        require(
            all(isinstance(each, Sail) for each in given),
            "An attack or a blockade comes last.",
            "not_last",
        )
        if isinstance(order, Sail):
            goal = war.place(order.to)
            way = war.atlas.voyages(here).get(goal)
            require(way, f"{fleet.id} has no way by sea from {here} to {goal}.", "no_way_by_sea")
            steps = self._steps.get(fleet.id, 0) + len(way or ())
            require(
                steps <= fleet.build.speed,
                f"That is {steps} areas, and it sails {fleet.build.speed}.",
                "too_far",
            )
            self._ends[fleet.id], self._steps[fleet.id] = goal, steps
            given.append(replace(order, fleet=fleet.id, to=goal))
            return
        port = war.land(order.port)
        require(war.atlas.is_port(port), f"{port} is not a port.", "not_a_port")
        is_off = here in war.guide.seas and port in war.atlas.borders[here]
        require(
            is_off, f"{fleet.id} must first sail to a sea that {port} borders on.", "out_of_reach"
        )
        given.append(replace(order, fleet=fleet.id, port=port))

    def run(self) -> None:
        war = self._war
        ordered = [fleet for fleet in war.state.fleets if self._orders.get(fleet.id)]
        for fleet in war.state.fleets:
            fleet.came_from = None
        for fleet in ordered:
            first = self._orders[fleet.id][0]
            fleet.blockading = first.port if isinstance(first, BlockadePort) else None
        # Only a blockade that was in place before anyone sailed can stop a fleet.
        finals = [(fleet, self._sail(fleet, self._orders[fleet.id])) for fleet in ordered]
        for sea in sorted(war.guide.seas):
            self._engage(sea, [fleet for fleet in war.state.fleets if fleet.area == sea])
        for fleet, final in finals:
            if final:
                self._threaten(fleet, final)
        for fleet in war.state.fleets:
            is_idle = fleet not in ordered and not self._is_fighting(fleet)
            if is_idle and fleet.clan and self._is_open(fleet.area, fleet):
                casualties.heal(war, fleet, 1)

    def _sail(self, fleet: Fleet, orders: Sequence[FleetOrder]) -> AttackPort | BlockadePort | None:
        hindrance = None
        for order in orders:
            if hindrance:
                self._settle(fleet, order, "dropped", hindrance)
            elif isinstance(order, Sail):
                hindrance = self._make_way(fleet, order.to)
                self._settle(fleet, order, "failed" if hindrance else "done", hindrance)
            else:
                return order
        return None

    def _make_way(self, fleet: Fleet, goal: str) -> Unlawful | None:
        war = self._war
        for there in war.atlas.voyages(fleet.area)[goal]:
            here = fleet.area
            if there in war.lands and not self._is_open(there, fleet):
                return Unlawful(f"{there} is closed to it.", "port_closed")
            port, sea = (there, here) if there in war.lands else (here, there)
            is_stopped = any(
                other.blockading == port
                and other.area == sea
                and war.side_at_sea(other) != war.side_at_sea(fleet)
                for other in war.state.fleets
            )
            moor(war, fleet, sea if is_stopped else there)
            if is_stopped:
                return Unlawful(f"It ran into the blockade of {port}.", "blockaded")
        return None

    def _is_open(self, port: str, fleet: Fleet) -> bool:
        land = self._war.lands.get(port)
        return land is not None and land.side == self._war.side_at_sea(fleet)

    def _threaten(self, fleet: Fleet, order: AttackPort | BlockadePort) -> None:
        war, side = self._war, self._war.side_at_sea(fleet)
        if isinstance(order, BlockadePort):
            fleet.blockading = order.port
            self._settle(fleet, order, "done")
            return
        moored = [
            other
            for other in war.state.fleets
            if other.area == order.port and war.side_at_sea(other) not in (side, None)
        ]
        if self._is_fighting(fleet) or not moored:
            reason = (
                Unlawful("It met the enemy at sea.", "met_enemy")
                if self._is_fighting(fleet)
                else Unlawful("No enemy lay there.", "no_target")
            )
            self._settle(fleet, order, "failed", reason)
            return
        self._settle(fleet, order, "done")
        self._engage(order.port, [fleet, *moored], side)

    def _engage(self, place: str, fleets: list[Fleet], attacker: str | None = None) -> None:
        war = self._war
        if len({war.side_at_sea(fleet) for fleet in fleets} - {None}) == len(war.atlas.sides):
            naval = (
                each for each in war.state.battles if (each.kind, each.area) == ("naval", place)
            )
            battle = next(naval, None) or contact.open_battle(war, place, "naval", attacker)
            battle.vanguard += (fleet.id for fleet in fleets if fleet.id not in battle.vanguard)

    def _is_fighting(self, fleet: Fleet) -> bool:
        return any(fleet.id in battle.vanguard for battle in self._war.state.battles)

    def _settle(
        self, fleet: Fleet, order: FleetOrder, result: Result, reason: Unlawful | None = None
    ) -> None:
        self._war.clerk.take_up(self._war.admiral(fleet), order)
        self._war.tell([self._war.admiral(fleet)], settled(order, result, reason))


def moor(war: War, fleet: Fleet, place: str) -> None:
    if place != fleet.area:
        fleet.came_from, fleet.area, fleet.blockading = fleet.area, place, None
    for unit in war.cargo(fleet):
        unit.area = place
        war.carry_parasites(unit)


def follow_their_ports(war: War) -> None:
    """A port's fleets change hands with it, once they are empty."""
    for fleet in war.state.fleets:
        holder = war.lands[fleet.port].holder if fleet.port else fleet.clan
        if fleet.clan != holder and not war.cargo(fleet):
            war.note(fleet, "changed_hands")
            fleet.clan, fleet.commander, fleet.blockading = holder, None, None
            if holder is None and fleet.port:
                moor(war, fleet, fleet.port)
            war.note(fleet, "mustered")
