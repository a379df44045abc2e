"""Changes to the bot's orders, which are too careful to meet most of a mod's rules."""

from collections import Counter
from collections.abc import Callable, Iterator

from bench.mod_parity.case import Script
from bench.mod_parity.table import Intent, Table
from warlog_engine import Seat
from warlog_games.conquest import orders as order
from warlog_games.conquest.orders import Deploy, Move, Order, in_phase_order
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.views import CardOption, Options

_LONGEST_CHAIN = 5
_ON_A_SEAT: dict[str, Callable[[int], Order]] = {"spy": order.Spy, "sanctions": order.Sanctions}
_ON_A_TERRITORY: dict[str, Callable[[int], Order]] = {
    "bomb": order.Bomb,
    "blockade": order.Blockade,
    "emergency_blockade": order.EmergencyBlockade,
    "reconnaissance": order.Reconnaissance,
}


def rashly(table: Table) -> None:
    """Keeps the deploys, and moves and plays cards at random."""
    for seat, orders in table.orders.items():
        options = table.ours.options(seat)
        intents = [each for each in orders if isinstance(each, Intent)]
        kept: list[Order] = [
            each for each in orders if isinstance(each, Deploy | order.Reinforcement)
        ]
        plays = [_play(table, card) for card in options.cards if table.one_in(3)]
        moves = _moves(table, options, kept)
        table.orders[seat] = [*intents, *in_phase_order([*kept, *filter(None, plays), *moves])]


def _moves(table: Table, options: Options, kept: list[Order]) -> Iterator[Move]:
    deployed: Counter[int] = Counter()
    for deploy in kept:
        if isinstance(deploy, Deploy):
            deployed[deploy.territory] += deploy.armies
    borders_used = set()
    for source in table.dice.shuffled("sources", options.sources):
        here, most = source.territory, source.movable + deployed[source.territory]
        if not most:
            continue
        armies = table.between(1, most) if table.one_in(3) else most
        with_commander = source.commander and table.one_in(4)
        for _ in range(_LONGEST_CHAIN if options.multi_attack else 1):
            target = table.any_of(table.neighbours(here))
            if (here, target) not in borders_used:
                borders_used.add((here, target))
                yield Move(here, target, armies, commander=with_commander)
            here, with_commander = target, False


def _play(table: Table, option: CardOption) -> Order | None:
    land = table.any_of(option.territories) if option.territories else None
    seat = table.any_of(option.seats) if option.seats else None
    if option.card in _ON_A_SEAT and seat:
        return _ON_A_SEAT[option.card](seat)
    if land is None:
        return None
    if option.card in _ON_A_TERRITORY:
        return _ON_A_TERRITORY[option.card](land)
    if option.card == "gift" and seat:
        return order.Gift(land, seat)
    if option.card == "airlift" and (ends := [end for end in option.destinations if end != land]):
        return order.Airlift(land, table.any_of(ends), table.between(1, 12))
    return None


def overflowing(limit: int) -> Script:
    """The original loses a surplus that reaches its own territory in the order of the ids."""

    def deploy(table: Table) -> None:
        for seat, orders in table.orders.items():
            armies = sum(each.armies for each in orders if isinstance(each, Deploy))
            *lower, highest = lands = table.lands_of(seat)
            first = table.between(0, min(limit, armies)) if lower else 0
            target = table.any_of(lands[armies // limit + 1 :] or [highest])
            deploys = [Deploy(lands[0], first), Deploy(target, armies - first)]
            table.orders[seat] = [each for each in deploys if each.armies]

    return deploy


def sparing(*lands: int) -> Script:
    """Once a player has one of these, nobody takes it away."""

    def spare(table: Table) -> None:
        taken = {land for land in lands if table.lands[land].owner != NEUTRAL}
        for seat in table.orders:
            taken |= drop_moves_to(table, seat, taken) & set(lands)

    return spare


def drop_moves_to(table: Table, seat: Seat, closed: set[int]) -> set[int]:
    """Returns the targets that the seat still attacks."""
    orders = table.orders[seat]
    orders[:] = [each for each in orders if not (isinstance(each, Move) and each.target in closed)]
    return {each.target for each in orders if isinstance(each, Move)} - set(table.lands_of(seat))
