"""Who holds each area, and how neutral areas answer an army."""

from warlog_engine import Seat
from warlog_games.campaign.events import AreaChanged, RightsChanged
from warlog_games.campaign.state import Petition, Unit
from warlog_games.campaign.war import War

MILITIA = "Spearmen"
LONG_AGO = -1


def hand_over(war: War, area: str, side: str | None, holder: str | None = None) -> None:
    land = war.lands[area]
    if holder and land.duke:
        depose(war, area)
    land.side, land.holder, land.contested_by = side, holder, None
    land.rights, land.stocks_used = [], 0
    for unit in list(war.state.units):
        if unit.origin == "militia" and unit.home == area:
            if unit.owner and unit.side != side:
                unit.side = side
                if unit.area != area:
                    war.put(unit, area)
            elif not unit.owner and side is None:
                war.remove(unit)
        if unit.area == area and not war.is_friendly(area, unit):
            unit.fortified = False
    war.announce(AreaChanged(area, side, holder))


def depose(war: War, area: str) -> None:
    land = war.lands[area]
    duke: Seat | None = land.duke
    for unit in [each for each in war.state.units if duke and each.owner == duke]:
        war.note(unit, "disbanded", cause="duchy_lost")
        war.remove(unit)
    if duke:
        land.duke = None
        war.appoint(duke, "deposed", area)


def provoke(war: War, area: str, invader: str) -> None:
    """The area joins the invader's enemies, and defends itself."""
    side = war.atlas.enemy_of(invader)
    hand_over(war, area, side)
    for number in range(1, 1 + (0 if war.lands[area].duke else war.guide.areas[area].garrison)):
        if not war.unit(key := f"{area} militia {number}"):
            war.state.units.append(
                Unit(key, MILITIA, "militia", None, side, None, area, area, LONG_AGO)
            )


def set_rights(war: War, area: str, clan: str, granted: bool) -> None:
    land = war.lands[area]
    if granted != (clan in land.rights):
        land.rights = sorted({*land.rights} ^ {clan})
        told = [*war.seats_of(war.atlas.side_of(clan)), land.duke]
        war.tell(told, RightsChanged(area, clan, "granted" if granted else "revoked"))


def greet(war: War, unit: Unit, invades: bool) -> None:
    """A brigade has entered an area."""
    area, clan, land = unit.area, unit.clan, war.lands[unit.area]
    if land.side or not (unit.is_brigade and clan and unit.side):
        return
    if clan in land.rights and not invades:
        return
    leaning = "unbiased" if land.duke else land.leanings.get(clan) or war.atlas.leaning(area, clan)
    if invades or leaning == "hostile":
        provoke(war, area, unit.side)
    elif leaning == "friendly":
        set_rights(war, area, clan, True)
    elif Petition(area, clan) not in war.state.petitions:
        war.state.petitions.append(Petition(area, clan))
        war.tell([*war.seats_of(unit.side), land.duke], RightsChanged(area, clan, "negotiating"))


def is_petitioning(war: War, unit: Unit) -> bool:
    petition = Petition(unit.area, unit.clan or "")
    is_ashore = unit.is_brigade and not unit.aboard
    return is_ashore and petition in war.state.petitions and not war.lands[unit.area].side


def watch_trespassers(war: War) -> None:
    """At the end of a round."""
    welcome = war.settings.trespass_rounds
    for unit in list(war.state.units):
        land = war.lands.get(unit.area)
        if land is None or land.side or not (unit.clan and unit.side and unit.is_brigade):
            continue
        if unit.aboard or (land.duke and unit.clan in land.rights):
            continue
        stayed = war.state.round - unit.arrived
        if stayed > welcome + 1 and not land.duke:
            provoke(war, unit.area, unit.side)
        elif stayed > welcome and not land.duke:
            land.leanings[unit.clan] = "unbiased"
            set_rights(war, unit.area, unit.clan, False)
        elif land.duke and Petition(unit.area, unit.clan) not in war.state.petitions:
            # Whoever has lost a duke's leave must win it again in the next round, or go.
            war.state.petitions.append(Petition(unit.area, unit.clan))
