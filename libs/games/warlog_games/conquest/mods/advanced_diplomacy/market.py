"""Gifts of money, the shop for armies, and the trade in territories."""

from collections.abc import Callable

from msgspec.structs import replace

from warlog_engine import RefusalError, Seat
from warlog_games.conquest.modding import Change, GoldChange, TerritoryChange
from warlog_games.conquest.mods.advanced_diplomacy.affairs import Affairs, Sale
from warlog_games.conquest.mods.advanced_diplomacy.desk import Desk
from warlog_games.conquest.mods.advanced_diplomacy.payloads import (
    BuyArmies,
    BuyTerritory,
    DeclineTerritory,
    GiftMoney,
    OfferTerritory,
)
from warlog_games.conquest.mods.board import has_special_unit
from warlog_games.conquest.mods.player_input import require, require_own_territory

_SALES_PER_SEAT = 20

Deal = Callable[[Desk], list[Change]]
"""An order that has passed its checks. Calling it books it, and gives its changes to the game."""


def gift_money(desk: Desk, gift: GiftMoney) -> list[GoldChange]:
    desk.treasury.require_payment(desk.seat, gift.seat, gift.money)
    text, seats = f"Seat {desk.seat} gives seat {gift.seat} {gift.money}.", [desk.seat, gift.seat]
    desk.chronicle.record(text, seats, type="money_given", seats=seats, money=gift.money)
    return desk.treasury.transfer(desk.seat, gift.seat, gift.money)


def offer_territory(desk: Desk, offer: OfferTerritory) -> None:
    seat, land, buyer = desk.seat, offer.territory, offer.seat
    require_own_territory(desk.game, seat, land)
    require(buyer is None or not desk.game.is_ai(buyer), "An AI buys no territory.")
    desk.treasury.require_price(seat, offer.price)
    others = [sale for sale in desk.affairs.sales if (sale.seller, sale.territory) != (seat, land)]
    has_room = sum(sale.seller == seat for sale in others) < _SALES_PER_SEAT
    require(has_room, f"You can have up to {_SALES_PER_SEAT} territories on offer.")
    desk.affairs.sales = [*others, Sale(land, seat, offer.price, buyer)]
    text = f"Seat {seat} offers territory {land} at a price of {offer.price}."
    desk.chronicle.tell(text, None if buyer is None else (seat, buyer))


def withdraw_territory(desk: Desk, land: int) -> None:
    desk.affairs.sales.remove(_on_offer(desk, desk.seat, land))


def decline_territory(desk: Desk, message: DeclineTerritory) -> None:
    sale = _on_offer(desk, message.seat, message.territory)
    require(sale.buyer == desk.seat, "That offer is open to everyone.")
    desk.affairs.sales.remove(sale)
    text = f"Seat {desk.seat} declines territory {sale.territory}."
    desk.chronicle.tell(text, (desk.seat, sale.seller))


def buy_armies(desk: Desk, order: BuyArmies) -> Deal:
    seat, land, each = desk.seat, order.territory, desk.settings.army_price
    armies = min(order.armies, desk.treasury.balance(seat) // each)
    require_own_territory(desk.game, seat, land)
    require(armies > 0, f"You cannot afford an army, which costs {each}.")

    def book(desk: Desk) -> list[Change]:
        facts = {"seats": [seat], "territory": land, "armies": armies, "money": armies * each}
        text = f"You pay {armies * each} for armies on territory {land}."
        desk.chronicle.record(text, [seat], type="armies_bought", **facts)
        charges = desk.treasury.charge(seat, armies * each)
        return [TerritoryChange(land, add_armies=armies), *charges]

    return book


def buy_territory(desk: Desk, order: BuyTerritory) -> Deal:
    buyer, seller, land = desk.seat, order.seat, order.territory
    sale = _on_offer(desk, seller, land)
    require(order.price == sale.price, f"The price is {sale.price}, not {order.price}.")
    desk.treasury.require_payment(buyer, seller, sale.price)
    # One reason for both, since the buyer may not see the territory.
    is_available = desk.game.owner(land) == seller and not has_special_unit(desk.game, land)
    require(is_available, f"Seat {seller} cannot hand territory {land} over now.")

    def book(desk: Desk) -> list[Change]:
        desk.affairs.sales.remove(sale)
        seats, record = [seller, buyer], desk.chronicle.record
        text = f"Seat {buyer} buys territory {land} from seat {seller} for {sale.price}."
        record(text, seats, type="territory_sold", seats=seats, territory=land, money=sale.price)
        if sale.buyer is None:
            # The seller made the offer public, but the buyer's land is the fog's to show.
            text = f"Seat {seller} has sold territory {land}."
            record(text, type="territory_sold", seats=[seller], territory=land)
        payments = desk.treasury.transfer(buyer, seller, sale.price)
        return [TerritoryChange(land, owner=buyer), *payments]

    return book


def end_trade(affairs: Affairs, one: Seat, other: Seat) -> None:
    """A new war closes each side's standing offers to the other."""
    enemy_of = {one: other, other: one}
    kept = []
    for sale in affairs.sales:
        enemy = enemy_of.get(sale.seller)
        if enemy is None or not sale.is_open_to(enemy):
            kept.append(sale)
        elif sale.buyer is None:
            kept.append(replace(sale, barred=(*sale.barred, enemy)))
    affairs.sales = kept


def _on_offer(desk: Desk, seller: Seat, land: int) -> Sale:
    for sale in desk.affairs.sales:
        is_for_seat = desk.seat == seller or sale.is_open_to(desk.seat)
        if (sale.seller, sale.territory) == (seller, land) and is_for_seat:
            return sale
    raise RefusalError("no_offer", f"You know of no offer of territory {land} by seat {seller}.")
