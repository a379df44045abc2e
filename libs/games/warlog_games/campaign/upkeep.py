"""The end of a round, and of the war."""

from collections import Counter

from warlog_engine import Hooks
from warlog_games.campaign import casualties, embedding, fleets, ratings, sieges, support, territory
from warlog_games.campaign.events import WarEnded
from warlog_games.campaign.hooks import RoundEndCall
from warlog_games.campaign.war import War


def close_round(war: War, hooks: Hooks) -> None:
    state = war.state
    sieges.press_blockades(war)
    _let_lasting_effects_strike(war)
    territory.watch_trespassers(war)
    for unit in state.units:
        unit.landed_from = None
        if unit.out_since is not None and unit.out_since < state.round:
            casualties.heal(war, unit, 1)
    hooks.run(RoundEndCall(war))
    casualties.clear_the_fallen(war)
    embedding.review_loans(war)
    embedding.release_the_parted(war)
    fleets.follow_their_ports(war)
    for area, land in war.lands.items():
        present = war.brigades(area) if land.contested_by else []
        is_manned = any(unit.side == land.side and not unit.in_ambush for unit in present)
        if is_manned and not war.is_beset(area, land.side):
            land.contested_by = None
    state.auras = [aura for aura in state.auras if aura.host]
    state.pleas = {}


def _let_lasting_effects_strike(war: War) -> None:
    lasting = [aura for unit in war.state.units for aura in ratings.standing_auras(war, unit)]
    for aura in (*lasting, *(aura for aura in war.state.auras if aura.host)):
        source = war.unit(aura.source)
        if source and aura.area in war.lands and not source.is_hidden:
            support.strike(war, source, aura)


def areas_held(war: War) -> Counter[str | None]:
    return Counter(land.side for land in war.lands.values())


def ending(war: War) -> WarEnded | None:
    held = areas_held(war)
    victors = [
        name
        for name, side in war.guide.sides.items()
        if side.goal
        and held[name] >= side.goal.areas
        and all(war.lands[area].side == name for area in side.goal.hold)
    ]
    if victors:
        return WarEnded(victors[0] if len(victors) == 1 else None, "goal")
    last_round = war.settings.last_round
    if last_round is None or war.state.round < last_round:
        return None
    behind, ahead = sorted(war.atlas.sides, key=lambda side: held[side])
    return WarEnded(ahead if held[ahead] > held[behind] else None, "last_round")
