"""Whether a list of orders spends what the seat has."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warlog_engine import Fault
from warlog_games.conquest.commerce import price_of_armies, price_of_cities
from warlog_games.conquest.income import income
from warlog_games.conquest.knowledge import Knowledge
from warlog_games.conquest.orders import BuildCities, CustomOrder, Deploy, Order, Reinforcement
from warlog_games.conquest.settings import Commerce


def budget_faults(known: Knowledge, orders: Sequence[Order]) -> Iterator[Fault]:
    game, seat = known.game, known.seat
    deploys = [order for order in orders if type(order) is Deploy]
    deployed = sum(deploy.armies for deploy in deploys)
    from_cards = sum(order.armies for order in orders if type(order) is Reinforcement)
    if commerce := game.settings.commerce:
        price = price_of_armies(max(0, deployed - from_cards), commerce)
        price += sum(order.cost for order in orders if isinstance(order, CustomOrder))
        price += _price_of_building(known, orders, commerce)
        if price > (gold := game.players[seat].gold):
            yield Fault("not_enough_gold", f"The orders cost {price} gold, and you have {gold}.")
        return

    total, local = income(game, seat)
    if deployed != total + from_cards:
        message = f"Deploy exactly {total + from_cards} armies, not {deployed}."
        yield Fault("deploy_total", message)
    if local:
        placed: Counter[int] = Counter()
        for deploy in deploys:
            placed[deploy.territory] += deploy.armies
        for pool in local:
            inside = game.atlas.bonuses[pool.bonus].territories
            if sum(placed[territory] for territory in inside) < pool.armies:
                message = f"Deploy at least {pool.armies} armies inside bonus {pool.bonus}."
                yield Fault("local_deployment", message)


def _price_of_building(known: Knowledge, orders: Sequence[Order], commerce: Commerce) -> int:
    planned: Counter[int] = Counter()
    for order in orders:
        if isinstance(order, BuildCities):
            planned[order.territory] += order.cities
    if not planned or commerce.city_price is None:
        return 0
    price, owned = 0, known.cities_owned()
    # Only its own: the cities on another's territory may be hidden from the seat.
    for territory in known.game.territories_of(known.seat):
        price += price_of_cities(planned[territory], known.cities(territory), owned, commerce)
        owned += planned[territory]
    return price
