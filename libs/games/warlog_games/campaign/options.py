"""What a seat may order now."""

from collections.abc import Iterator
from contextlib import suppress

from warlog_engine import Seat
from warlog_games.campaign import actions, roster, support
from warlog_games.campaign import orders as do
from warlog_games.campaign.events import Told
from warlog_games.campaign.orders import FleetOrder, UnitAction, Unlawful
from warlog_games.campaign.plans import Plan, Plans
from warlog_games.campaign.state import Fleet, Unit
from warlog_games.campaign.war import War

_PLAIN = (
    do.Fortify, do.Sally, do.Board, do.BuildEngine, do.PrepareAmbush, do.Repair, do.Rest,
    do.Retrain, do.RootOut,
)  # fmt: skip


class Recruiting(Told):
    clan: str
    count: int
    units: tuple[str, ...]
    homes: tuple[str, ...]


class Priced(Told):
    action: UnitAction
    cost: int


class UnitOptions(Told):
    unit: str
    points: int
    """Less what it still owes for an action that was carried over."""
    actions: tuple[Priced, ...]
    """Those that may come first. One can still fail on what the round brings."""


class Options(Told):
    enlist: tuple[str, ...] = ()
    muster: tuple[Recruiting, ...] = ()
    units: tuple[UnitOptions, ...] = ()
    fleets: tuple[FleetOrder, ...] = ()
    lessons: tuple[do.Learn, ...] = ()
    may_name_elite: tuple[str, ...] = ()
    battles: tuple[str, ...] = ()
    duchy: str | None = None


def options_of(war: War, seat: Seat) -> Options:
    state, duchy = war.state, war.duchy_of(seat)
    if seat not in state.players or state.players[seat].banned or state.ending:
        return Options()
    units = state.units if state.phase == "reports" else []
    fleets = state.fleets if state.phase == "reports" else []
    return Options(
        () if duchy else tuple(sorted({*war.guide.clans} - {*war.clans_of(seat)})),
        tuple(_recruiting(war, clan) for clan in roster.unmustered_clans(war, seat)),
        tuple(_unit_options(war, seat, unit) for unit in units if unit.commander == seat),
        tuple(
            order for each in fleets if war.admiral(each) == seat for order in _sailing(war, each)
        ),
        tuple(
            do.Learn(unit.id, name)
            for unit in state.units
            if unit.owner == seat
            for name, price in support.lessons(war, unit).items()
            if price <= unit.experience
        ),
        tuple(
            clan
            for clan in war.clans_of(seat)
            if state.leaders[clan] == seat
            and clan not in state.elites_named
            and war.guide.clans[clan].kind == "military"
        ),
        tuple(battle.id for battle in state.battles if state.phase == "battles"),
        duchy,
    )


def _recruiting(war: War, clan: str) -> Recruiting:
    units, homes = sorted(war.guide.clans[clan].units), roster.homes_for(war, clan)
    return Recruiting(clan, war.settings.units_per_player, tuple(units), tuple(homes))


def _unit_options(war: War, seat: Seat, unit: Unit) -> UnitOptions:
    plan, priced = Plan(war, unit), []
    for action in _candidates(war, unit, plan.area):
        with suppress(Unlawful):
            priced.append(Priced(action, Plans(war).add(seat, action).last_cost))
    return UnitOptions(unit.id, max(0, actions.points_of(war, unit) - plan.points), tuple(priced))


def _candidates(war: War, unit: Unit, area: str) -> Iterator[UnitAction]:
    around = war.atlas.land_around(area)
    yield from (do.Move(unit.id, other) for other in (*around, area))
    yield from (do.Scout(unit.id, other) for other in around)
    yield from (do.Besiege(unit.id, "blockade"), do.Besiege(unit.id, "assault"))
    yield from (kind(unit.id) for kind in _PLAIN)
    yield from (do.Cast(unit.id, spell) for spell in unit.spells)
    yield from (do.UseSkill(unit.id, skill) for skill in sorted(unit.skills))


def _sailing(war: War, fleet: Fleet) -> Iterator[FleetOrder]:
    for place, way in sorted(war.atlas.voyages(fleet.area).items()):
        if 0 < len(way) <= fleet.build.speed:
            yield do.Sail(fleet.id, place)
    for port in war.atlas.land_around(fleet.area) if fleet.area in war.guide.seas else ():
        if war.atlas.is_port(port):
            yield from (do.AttackPort(fleet.id, port), do.BlockadePort(fleet.id, port))
