"""Which battle follows when enemies meet. An area has one on land in a round."""

from collections.abc import Collection

from warlog_games.campaign.events import BattleKind
from warlog_games.campaign.names import folded
from warlog_games.campaign.state import Battle, Unit
from warlog_games.campaign.war import War


def battle_in(war: War, area: str) -> Battle | None:
    ashore = (battle for battle in war.state.battles if battle.kind != "naval")
    return next((battle for battle in ashore if battle.area == area), None)


def open_battle(war: War, area: str, kind: BattleKind, instigator: str | None = None) -> Battle:
    """A fight in the field takes the place of an assault."""
    key = f"{war.state.round}-{folded(area)}{'-naval' if kind == 'naval' else ''}"
    battle = Battle(key, area, kind, instigator)
    war.state.battles = [*(each for each in war.state.battles if each.id != key), battle]
    return battle


def join_vanguard(war: War, unit: Unit, kind: BattleKind) -> None:
    battle = battle_in(war, unit.area)
    if battle is None or (kind == "sally" and battle.kind == "assault"):
        battle = open_battle(war, unit.area, kind, unit.side)
    if battle.kind == kind:
        battle.vanguard.append(unit.id)


def make_contact(war: War, just_landed: Collection[str] = ()) -> None:
    for area in sorted({unit.area for unit in war.state.units if unit.area in war.lands}):
        stormed_from_sea = _turn_garrison_out(war, area)
        armies = [war.field(area, side) for side in war.atlas.sides]
        battle = battle_in(war, area)
        if all(armies) and (battle is None or battle.kind == "assault"):
            battle = _meet(war, area, armies, just_landed)
        if battle:
            battle.walls_ignored |= stormed_from_sea
            for unit in (*armies[0], *armies[1]):
                unit.spotted = unit.in_ambush


def is_engaged(war: War, unit: Unit) -> bool:
    battle = battle_in(war, unit.area)
    if battle is None or not unit.is_brigade or unit.aboard or unit.out_since is not None:
        return False
    if battle.kind == "assault":
        return unit.fortified or unit.id in battle.vanguard
    return not unit.fortified


def _turn_garrison_out(war: War, area: str) -> bool:
    """A port has no wall toward the sea."""
    side = war.lands[area].side
    if not (side and war.atlas.is_port(area)):
        return False
    landed = any(unit.landed_from for unit in war.field(area, war.atlas.enemy_of(side)))
    for unit in war.garrison(area) if landed else ():
        unit.fortified = False
    return landed


def _meet(war: War, area: str, armies: list[list[Unit]], just_landed: Collection[str]) -> Battle:
    hidden = [[unit for unit in army if unit.is_hidden] for army in armies]
    landing = [all(unit.id in just_landed for unit in army) for army in armies]
    for us, them in ((0, 1), (1, 0)):
        ambushers = armies[us] if landing[them] and not landing[us] else hidden[us]
        if ambushers and not hidden[them]:
            battle = open_battle(war, area, "ambush", war.atlas.sides[us])
            battle.vanguard = [unit.id for unit in ambushers]
            return battle
    return open_battle(war, area, "wilderness")
