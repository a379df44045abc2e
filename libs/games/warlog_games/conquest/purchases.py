"""The orders that may cost gold, which a mod can take away after the list was checked."""

from warlog_engine import Seat
from warlog_games.conquest.commerce import (
    armies_for,
    cities_owned,
    price_of_armies,
    price_of_cities,
)
from warlog_games.conquest.events import CitiesBuilt, CustomOrderRan, Deployed, Failure
from warlog_games.conquest.orders import BuildCities, CustomOrder, Deploy
from warlog_games.conquest.turn import Turn


def deploy(turn: Turn, seat: Seat, order: Deploy, is_free: bool) -> Failure | None:
    game = turn.game
    if game.owner(order.territory) != seat:
        return "territory_lost"
    armies = order.armies if is_free else _pay_for_armies(turn, seat, order.armies)
    if not armies:
        return "not_enough_gold"
    game.add_armies(order.territory, armies)
    game.tell(Deployed(seat, order.territory, armies), game.sight.of_armies(order.territory))
    return None


def build_cities(turn: Turn, seat: Seat, order: BuildCities, is_free: bool) -> Failure | None:
    game, commerce = turn.game, turn.game.settings.commerce
    assert commerce
    if game.owner(order.territory) != seat:
        return "territory_lost"
    if seat not in turn.cities_owned:
        turn.cities_owned[seat] = cities_owned(game, seat)
    local = game.cities(order.territory)
    price = price_of_cities(order.cities, local, turn.cities_owned[seat], commerce)
    if not is_free and not _pay(turn, seat, price):
        return "not_enough_gold"
    turn.cities_owned[seat] += order.cities
    game.set_cities(order.territory, local + order.cities)
    report = CitiesBuilt(seat, order.territory, order.cities)
    game.tell(report, game.sight.of_armies(order.territory))
    return None


def run_custom(turn: Turn, seat: Seat, order: CustomOrder, is_free: bool) -> Failure | None:
    if not is_free and not _pay(turn, seat, order.cost):
        return "not_enough_gold"
    turn.game.tell(CustomOrderRan(seat, order), turn.game.side_audience(seat))
    return None


def _pay(turn: Turn, seat: Seat, price: int) -> bool:
    player = turn.game.players[seat]
    if price > player.gold:
        return False
    player.gold -= price
    return True


def _pay_for_armies(turn: Turn, seat: Seat, wanted: int) -> int:
    """As many as the seat can afford, with those of its reinforcement cards first."""
    commerce, player = turn.game.settings.commerce, turn.game.players[seat]
    if not commerce:
        return wanted
    free = min(wanted, turn.free_armies[seat])
    before = turn.bought_armies[seat]
    paid = price_of_armies(before, commerce)
    bought = min(wanted - free, armies_for(paid + player.gold, commerce) - before)
    player.gold -= price_of_armies(before + bought, commerce) - paid
    turn.free_armies[seat] -= free
    turn.bought_armies[seat] += bought
    return free + bought
