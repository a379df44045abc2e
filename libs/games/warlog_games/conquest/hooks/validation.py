"""Whether what a mod asks for makes sense in this game."""

from warlog_engine import EffectError
from warlog_games.conquest import orders
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import card_used_by
from warlog_games.conquest.hooks.effects import (
    CardChange,
    Change,
    EventOrder,
    GoldChange,
    IncomeChange,
    TerritoryChange,
)
from warlog_games.conquest.payloads import SIZE_RULE, payload_fits
from warlog_games.conquest.state import NEUTRAL, Owner


def require(is_met: object, message: str) -> None:
    if not is_met:
        raise EffectError(message)


def check_change(game: Game, change: Change) -> None:
    match change:
        case TerritoryChange():
            check_territory(game, change.territory)
            for owner in {change.owner or NEUTRAL, *(unit.owner for unit in change.add_units)}:
                _check_owner(game, owner)
            require(not change.commander or game.settings.commanders, "the game has no commanders")
        case FogMod():
            _check_owner(game, change.land_of or NEUTRAL)
            for territory in change.territories:
                check_territory(game, territory)
        case GoldChange():
            _check_owner(game, change.seat)
            require(game.settings.commerce, "the game has no gold")
        case IncomeChange():
            _check_owner(game, change.seat)
            if change.bonus is not None:
                _check_bonus(game, change.bonus)
        case CardChange():
            _check_owner(game, change.seat)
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
        _check_bonus(game, order.bonus)
    if isinstance(order, orders.CustomOrder):
        require(payload_fits(order), f"a payload {SIZE_RULE}")
    if isinstance(order, orders.BuildCities):
        commerce = game.settings.commerce
        require(commerce and commerce.city_price, "cities cannot be built in this game")


def check_territory(game: Game, territory: int) -> None:
    if territory not in game.atlas.place:
        raise EffectError(f"the map has no territory {territory}")


def _check_owner(game: Game, owner: Owner) -> None:
    if owner != NEUTRAL and owner not in game.players:
        raise EffectError(f"the game has no seat {owner}")


def _check_bonus(game: Game, bonus: int) -> None:
    require(bonus in game.atlas.bonuses, f"the map has no bonus {bonus}")


def _check_card(game: Game, card: str) -> None:
    require(game.settings.cards.rules_of(card), f"the game has no {card} card")
