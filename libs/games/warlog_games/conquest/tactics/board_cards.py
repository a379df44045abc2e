"""The cards that change the board: bombs, gifts, blockades and airlifts."""

from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import Airlift, Blockade, Bomb, EmergencyBlockade, Gift
from warlog_games.conquest.tactics.hand import Hand
from warlog_games.conquest.tactics.plan import Plan
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.worth import Worth

_WORTH_A_BOMB = 6
_WORTH_A_WALL = 8
"""Both in armies."""
_WORTH_A_FLIGHT_STEPS = 3
_LAND_TO_SPARE = 4


def drop_bombs(position: Position, hand: Hand) -> None:
    stacks = [
        target
        for target in position.sources_of
        if position.is_enemy(target) and position.defence(target) >= _WORTH_A_BOMB
    ]
    stacks.sort(key=position.defence, reverse=True)
    position.bombed.update(stacks[: len(hand.play(map(Bomb, stacks)))])


def give_gifts(position: Position, plan: Plan, hand: Hand) -> None:
    """A teammate gets the one territory that it lacks for a bonus."""
    if not hand.holds("gift") or len(position.own) < _LAND_TO_SPARE:
        return
    for bonus in sorted(position.atlas.paying_bonuses, key=lambda each: -each.value):
        ours = [land for land in bonus.territories if land in position.own]
        others = {position.owner[land] for land in bonus.territories} - {position.seat}
        if len(ours) != 1 or len(others) != 1 or ours[0] not in hand.options["gift"].territories:
            continue
        # Between two holders of one territory each, only one may give, or they would swap.
        mate = others.pop()
        if mate in position.friends and (len(bonus.territories) > 2 or mate < position.seat):
            hand.play([Gift(ours[0], mate)])
            plan.seal(ours[0])
            return


def build_walls(position: Position, worth: Worth, plan: Plan, hand: Hand) -> None:
    """An outpost that faces a larger stack turns into neutrals that bar the way."""
    if len(position.own) < _LAND_TO_SPARE:
        return
    for kind in (EmergencyBlockade, Blockade):
        rules = getattr(position.settings.cards, kind.card)
        for land in position.own if hand.holds(kind.card) else ():
            armies, threat = position.armies(land) + plan.deploys[land], position.threat(land)
            wall = armies * rules.multiply_percent // 100
            # The late card is wasted on a territory that falls first.
            survives = kind is EmergencyBlockade or armies >= position.forces.to_hold(threat)
            is_worthwhile = threat > armies and wall >= max(_WORTH_A_WALL, threat)
            if survives and is_worthwhile and _is_outpost(position, worth, plan, land):
                hand.play([kind(land)])
                plan.seal(land)
                plan.walls.add(land)
                break


def fly_in_reserves(position: Position, routes: Routes, plan: Plan, hand: Hand) -> None:
    if not hand.holds("airlift"):
        return
    open_land = [land for land in position.own if plan.can_send_from(land)]
    front = [land for land in open_land if position.enemies_beside(land)]
    if not front:
        return
    target = max(front, key=position.threat)
    stranded = [
        land
        for land in open_land
        if land != target and 2 * plan.idle[land] >= max(position.income, 2)
        if routes.to_front(land) >= _WORTH_A_FLIGHT_STEPS
    ]
    stranded.sort(key=lambda land: -plan.idle[land])
    flights = hand.play(
        Airlift(land, target, min(plan.idle[land], LARGEST_COUNT)) for land in stranded
    )
    for land in stranded[: len(flights)]:
        plan.seal(land)


def _is_outpost(position: Position, worth: Worth, plan: Plan, land: TerritoryId) -> bool:
    pays = any(worth.is_held(each) and each.value > 0 for each in position.bonuses_at.get(land, ()))
    is_busy = land in plan.attacks_from or not plan.can_send_from(land)
    has_commander = position.own[land].commander or any(
        sortie.commander and sortie.target == land for sortie in plan.sorties.values()
    )
    return not (pays or is_busy or has_commander or position.own[land].units)
