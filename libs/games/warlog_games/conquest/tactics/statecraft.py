"""The cards that are played on rivals and on fog, and those that change when orders run."""

from collections import Counter

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.tactics.hand import Hand
from warlog_games.conquest.tactics.plan import Plan, Timing
from warlog_games.conquest.tactics.position import Position


def play_on_rivals(position: Position, hand: Hand) -> None:
    if not position.opponents:
        return
    leader = max(position.opponents, key=lambda seat: position.land_in_sight[seat])
    if sanctions := position.settings.cards.sanctions:
        hand.play([orders.Sanctions(leader if sanctions.percent > 0 else position.seat)])
    if hand.holds("diplomacy") and len(position.fronts) > 1:
        hand.play([orders.Diplomacy((position.seat, _most_dangerous(position)))])
    if position.settings.fog != "none" and not _is_active(position, orders.Spy(leader)):
        hand.play([orders.Spy(leader)])


def scout(position: Position, hand: Hand) -> None:
    """Look behind the front, where an enemy is if there is one, at as much fog as a card lifts."""

    def hidden(lands: tuple[int, ...]) -> int:
        return sum(position.seen[land].armies is None for land in lands)

    front = list(filter(position.is_enemy, position.sources_of)) or list(position.sources_of)
    if hand.holds("reconnaissance") and front:
        neighbours = position.atlas.neighbours
        behind = [*front, *(land for target in front for land in neighbours[target])]
        best = max(behind, key=lambda land: hidden((land, *neighbours[land])))
        hand.play([orders.Reconnaissance(best)] if hidden((best, *neighbours[best])) else [])
    bonuses = {each.id: each for land in front for each in position.bonuses_at.get(land, ())}
    if hand.holds("surveillance") and bonuses:
        bonus = max(bonuses.values(), key=lambda each: hidden(each.territories))
        hand.play([orders.Surveillance(bonus.id)] if hidden(bonus.territories) else [])


def timed_moves(plan: Plan, hand: Hand) -> list[orders.Order]:
    """The moves in their order. Races are run with priority, and assaults wait for the enemy."""
    sorties = sorted(plan.sorties.values(), key=lambda sortie: sortie.timing)
    timings = {sortie.timing for sortie in sorties}
    if timings & {Timing.ESCAPE, Timing.RELIEF, Timing.RAID}:
        hand.play([orders.OrderPriority()])
    delay = hand.play([orders.OrderDelay()] if Timing.ASSAULT in timings else [])
    early = [sortie.as_move() for sortie in sorties if sortie.timing < Timing.ASSAULT]
    late = [sortie.as_move() for sortie in sorties if sortie.timing >= Timing.ASSAULT]
    return [*early, *delay, *late]


def _most_dangerous(position: Position) -> Seat:
    armies: Counter[int | None] = Counter()
    for target in position.sources_of:
        armies[position.owner[target]] += position.strength(target)
    return max(position.fronts, key=lambda seat: armies[seat])


def _is_active(position: Position, play: orders.Spy) -> bool:
    return any(c.play == play and c.seat in position.friends for c in position.view.active_cards)
