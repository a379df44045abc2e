"""Finding enemy brigades."""

from warlog_games.campaign import ratings
from warlog_games.campaign.events import Scouted, Sighting
from warlog_games.campaign.orders import Move
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War


def sighting(unit: Unit, bound_for: str | None = None) -> Sighting:
    return Sighting(
        unit.id,
        unit.unit_type,
        unit.clan,
        unit.side,
        unit.area,
        unit.depletions,
        unit.fortified,
        unit.in_ambush,
        bound_for,
    )


def scout(war: War, seeker: Unit, area: str, finds_all: bool = False) -> None:
    keenness = 0 if finds_all else ratings.value(war, seeker, "scout")
    found = []
    for unit in war.brigades(area):
        if unit.side == seeker.side:
            continue
        bound_for = _destination(war, unit)
        if finds_all or bound_for or ratings.stealth(war, unit) <= keenness:
            unit.spotted |= unit.in_ambush and seeker.side is not None
            found.append(sighting(unit, bound_for))
    if seeker.side:
        known = {each.unit: each for each in [*war.state.scouted.get(seeker.side, []), *found]}
        war.state.scouted[seeker.side] = list(known.values())
    war.tell([seeker.owner, *war.seats_of(seeker.side)], Scouted(seeker.id, area, tuple(found)))


def _destination(war: War, unit: Unit) -> str | None:
    leader = (unit.loan and war.unit(unit.loan.escort)) or unit
    action = leader.underway.action if leader.underway else None
    return action.to if isinstance(action, Move) else None
