"""Spending gold on cities, and the rest on armies."""

from warlog_games.conquest.commerce import armies_for
from warlog_games.conquest.orders import BuildCities
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes

_PAYBACK_TURNS = 8
_SAFE_STEPS = 2
_SHARE_IN_PEACE = 0.5
_SHARE_AT_WAR = 0.25


def spend_gold(position: Position, routes: Routes) -> tuple[list[BuildCities], int]:
    """The cities to build, and how many armies there are to deploy after that."""
    commerce, gold = position.settings.commerce, position.options.gold
    if commerce is None or gold is None:
        return [], position.options.armies
    sites = sorted(
        (source.city_price, -routes.to_enemy(land), land)
        for land, source in position.own.items()
        if source.city_price is not None and routes.to_enemy(land) >= _SAFE_STEPS
    )
    budget = gold * (_SHARE_AT_WAR if position.fronts else _SHARE_IN_PEACE)
    cities: list[BuildCities] = []
    spent = 0
    for first_price, _, land in sites:
        price = first_price + len(cities) * commerce.city_price_per_owned_city
        if spent + price > budget or price > _PAYBACK_TURNS * commerce.city_income:
            break
        cities.append(BuildCities(land))
        spent += price
    return cities, armies_for(gold - spent, commerce)
