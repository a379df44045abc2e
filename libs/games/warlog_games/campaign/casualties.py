"""Taking and healing depletions, and what becomes of a brigade that is out."""

from collections.abc import Sequence

from warlog_games.campaign.arithmetic import dealt
from warlog_games.campaign.events import UnitCause
from warlog_games.campaign.state import Fleet, Unit
from warlog_games.campaign.war import War


def shares(
    war: War, ranked: Sequence[tuple[Unit | Fleet, int]], depletions: int, at_a_time: int = 1
) -> dict[str, int]:
    """Among units with their combat values: the highest first, and elites last."""
    queue = sorted(
        ranked, key=lambda pair: (isinstance(pair[0], Unit) and pair[0].elite == "active", -pair[1])
    )
    room = [max(0, war.settings.out_at - unit.depletions) for unit, _ in queue]
    taken = dealt(depletions, room, at_a_time)
    return {unit.id: share for (unit, _), share in zip(queue, taken, strict=True)}


def deplete(
    war: War, unit: Unit | Fleet, depletions: int, cause: UnitCause, name: str = ""
) -> None:
    if taken := max(0, min(depletions, war.settings.out_at - unit.depletions)):
        unit.depletions += taken
        war.note(unit, "depleted", taken, cause, name)


def heal(war: War, unit: Unit | Fleet, depletions: int) -> None:
    if healed := min(depletions, unit.depletions):
        unit.depletions -= healed
        war.note(unit, "healed", healed)
    if isinstance(unit, Unit) and not unit.depletions:
        recover(war, unit)


def recover(war: War, unit: Unit) -> None:
    if unit.out_since is not None:
        unit.out_since, unit.arrived = None, war.state.round
        unit.fortified = war.is_beset(unit.area, unit.side)
        war.note(unit, "recovered")


def clear_the_fallen(war: War) -> None:
    for fleet in list(war.state.fleets):
        if fleet.depletions >= war.settings.out_at:
            war.note(fleet, "lost", cause="sunk")
            war.state.fleets.remove(fleet)
            for unit in war.cargo(fleet):
                put_out(war, unit)
    for unit in list(war.state.units):
        if unit.out_since is None and unit.depletions >= war.settings.out_at:
            put_out(war, unit)
        elif unit.out_since is not None and not war.is_friendly(unit.area, unit):
            _send_home(war, unit)


def put_out(war: War, unit: Unit) -> None:
    if not unit.is_brigade:
        war.put(unit, unit.home)
        war.note(unit, "fell_back")
        return
    unit.depletions, unit.out_since, unit.elite = war.settings.out_at, war.state.round, "no"
    unit.wins = unit.losses = 0
    war.state.auras = [aura for aura in war.state.auras if aura.host != unit.id]
    _send_home(war, unit)


def _send_home(war: War, unit: Unit) -> None:
    capital = war.guide.clans[unit.clan].capital if unit.clan else None
    cities = [unit.home, *filter(None, [capital]), *sorted(war.lands)]
    city = next((city for city in cities if war.is_friendly(city, unit)), None)
    if city is None or unit.owner is None:
        war.note(unit, "lost", cause="no_home")
        war.remove(unit)
        return
    war.put(unit, city)
    unit.came_from = None
    war.note(unit, "out")
