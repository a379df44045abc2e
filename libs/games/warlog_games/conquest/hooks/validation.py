"""Whether what a mod asks for makes sense in this game."""

from warlog_engine import EffectError
from warlog_games.conquest import orders
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import card_used_by
from warlog_games.conquest.hooks.effects import (
    CardChange,
    Change,
    EventOrder,
    GoldChange,
    TerritoryChange,
)
from warlog_games.conquest.settings import CardKind
from warlog_games.conquest.state import NEUTRAL, Owner


def require(is_met: object, message: str) -> None:
    if not is_met:
        raise EffectError(message)


def check_change(game: Game, change: Change) -> None:
    if isinstance(change, TerritoryChange):
        check_territory(game, change.territory)
        _check_owner(game, change.owner or NEUTRAL)
        require(not change.commander or game.settings.commanders, "the game has no commanders")
        return
    _check_owner(game, change.seat)
    if isinstance(change, GoldChange):
        require(game.settings.commerce, "the game has no gold")
    if isinstance(change, CardChange):
        _check_card(game, change.card)


def check_added_order(game: Game, seat: Owner, order: orders.Order | EventOrder) -> None:
    """Only what it names is checked: a mod's order is bound by no phase, income or border."""
    _check_owner(game, seat)
    if isinstance(order, EventOrder):
        for change in order.changes:
            check_change(game, change)
        return

    require(seat != NEUTRAL, "neutral can give only event orders")
    require(not isinstance(order, orders.Pick), "a pick cannot be added to a turn")
    territories = orders.territories_named(order)
    for territory in territories:
        check_territory(game, territory)
    require(len(set(territories)) == len(territories), "the source is also the target")
    for named in orders.seats_named(order):
        _check_owner(game, named)
    if card := card_used_by(order):
        _check_card(game, card[0])
    if isinstance(order, orders.Diplomacy):
        require(len(set(order.seats)) == 2, "diplomacy needs two seats")
    if isinstance(order, orders.Surveillance):
        require(order.bonus in game.atlas.bonuses, f"the map has no bonus {order.bonus}")
    if isinstance(order, orders.BuildCities):
        commerce = game.settings.commerce
        require(commerce and commerce.city_price, "cities cannot be built in this game")


def check_territory(game: Game, territory: int) -> None:
    require(territory in game.atlas.place, f"the map has no territory {territory}")


def _check_owner(game: Game, owner: Owner) -> None:
    require(owner == NEUTRAL or owner in game.players, f"the game has no seat {owner}")


def _check_card(game: Game, card: CardKind) -> None:
    require(getattr(game.settings.cards, card), f"the game has no {card} card")
