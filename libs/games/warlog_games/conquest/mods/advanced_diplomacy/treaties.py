"""Offers of peace and of alliance, which are made and answered between turns."""

from warlog_engine import RefusalError, Seat
from warlog_games.conquest.modding import GoldChange
from warlog_games.conquest.mods.advanced_diplomacy.affairs import Offer, Truce, pair_of
from warlog_games.conquest.mods.advanced_diplomacy.desk import Desk
from warlog_games.conquest.mods.advanced_diplomacy.payloads import (
    AcceptPeace,
    DropOffer,
    OfferPeace,
)
from warlog_games.conquest.mods.player_input import require


def offer_peace(desk: Desk, terms: OfferPeace) -> None:
    seat, other = desk.seat, terms.seat
    require(desk.affairs.relation(seat, other) == "war", f"You are not at war with seat {other}.")
    if desk.game.is_ai(other):
        require(not terms.price, "An AI accepts no peace that has a price.")
        _make_peace(desk, other, terms.turns)
        return
    desk.treasury.require_price(seat, terms.price)
    _send(desk, Offer("peace", seat, other, terms.turns, terms.price))


def accept_peace(desk: Desk, terms: AcceptPeace) -> list[GoldChange]:
    seat, other, price = desk.seat, terms.seat, terms.price
    offer = _pending(desk, other, seat)
    require(offer.type == "peace", f"Seat {other} has not offered you peace.")
    is_as_offered = (terms.turns, price) == (offer.turns, offer.price)
    require(is_as_offered, f"The offer has turns {offer.turns} and price {offer.price}.")
    desk.treasury.require_payment(seat, other, price)
    _make_peace(desk, other, offer.turns)
    if price:
        payer, payee = (seat, other) if price > 0 else (other, seat)
        text, seats = f"Seat {payer} pays {abs(price)} for the peace.", [payer, payee]
        desk.chronicle.record(text, seats, type="peace_paid", seats=seats, money=abs(price))
    return desk.treasury.transfer(seat, other, price)


def offer_alliance(desk: Desk, other: Seat) -> None:
    relation = desk.affairs.relation(desk.seat, other)
    require(relation != "alliance", f"You are already allied with seat {other}.")
    require(relation != "war", f"Make peace with seat {other} first.")
    require(not desk.game.is_ai(other), "An AI enters no alliance.")
    _send(desk, Offer("alliance", desk.seat, other))


def accept_alliance(desk: Desk, other: Seat) -> None:
    offer = _pending(desk, other, desk.seat)
    require(offer.type == "alliance", f"Seat {other} has not offered you an alliance.")
    desk.affairs.set_relation(desk.seat, other, "alliance")
    desk.record_alliance(f"Seats {other} and {desk.seat} are allied.", "alliance", other, desk.seat)


def drop_offer(desk: Desk, message: DropOffer) -> None:
    seat, other, is_own = desk.seat, message.seat, message.type == "withdraw_offer"
    offer = _pending(desk, seat, other) if is_own else _pending(desk, other, seat)
    desk.affairs.offers.remove(offer)
    text = f"Seat {seat} {'withdraws' if is_own else 'declines'} the offer of {offer.type}."
    desk.chronicle.tell(text, offer.pair)


def _pending(desk: Desk, sender: Seat, receiver: Seat) -> Offer:
    for offer in desk.affairs.offers:
        if (offer.sender, offer.receiver) == (sender, receiver):
            return offer
    raise RefusalError("no_offer", f"Seat {sender} has made no offer to seat {receiver}.")


def _send(desk: Desk, offer: Offer) -> None:
    route = offer.sender, offer.receiver
    others = [each for each in desk.affairs.offers if (each.sender, each.receiver) != route]
    desk.affairs.offers = [*others, offer]
    text = f"Seat {offer.sender} makes seat {offer.receiver} an offer of {offer.type}."
    desk.chronicle.tell(text, route)


def _make_peace(desk: Desk, other: Seat, turns: int) -> None:
    pair, last_round = pair_of(desk.seat, other), desk.game.round + turns - 1
    desk.affairs.set_relation(*pair, "peace")
    desk.affairs.truces.append(Truce(pair, last_round))
    text = f"Seats {pair[0]} and {pair[1]} make peace, with a truce through round {last_round}."
    desk.chronicle.record(text, type="peace", seats=list(pair), turns=turns)
