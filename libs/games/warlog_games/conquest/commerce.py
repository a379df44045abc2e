"""Gold, and the prices of armies and cities."""

from math import isqrt

from warlog_engine import Seat
from warlog_games.conquest.events import GoldChanged
from warlog_games.conquest.game import Game
from warlog_games.conquest.income import income
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.settings import Commerce


def price_of_armies(armies: int, commerce: Commerce) -> int:
    """For all the armies that a seat buys in one turn."""
    step = commerce.armies_per_price_step
    if not step:
        return armies
    steps, rest = divmod(armies, step)
    return step * steps * (steps + 1) // 2 + rest * (steps + 1)


def armies_for(gold: int, commerce: Commerce) -> int:
    step = commerce.armies_per_price_step
    if not step:
        return gold
    steps = (isqrt(8 * (gold // step) + 1) - 1) // 2
    return steps * step + (gold - price_of_armies(steps * step, commerce)) // (steps + 1)


def price_of_cities(cities: int, local: int, owned: int, commerce: Commerce) -> int:
    """For new cities on a territory that has `local`, built by a seat that has `owned` in all."""
    assert commerce.city_price is not None
    per_local, per_owned = commerce.city_price_per_local_city, commerce.city_price_per_owned_city
    first = commerce.city_price + per_local * local + per_owned * owned
    return cities * first + (per_local + per_owned) * cities * (cities - 1) // 2


def cities_owned(game: Game, seat: Seat) -> int:
    held = zip(game.state.cities, game.state.owners, strict=False)
    return sum(cities for cities, owner in held if owner == seat)


def add_gold(game: Game, seat: Seat, change: int) -> None:
    player = game.players[seat]
    change = min(max(change, -player.gold), LARGEST_COUNT - player.gold)
    player.gold += change
    game.tell(GoldChanged(seat, change, player.gold), game.sight.of_wealth(seat))


def pay_income(game: Game) -> None:
    if game.settings.commerce:
        for player in game.playing():
            add_gold(game, player.seat, income(game, player.seat).total)
