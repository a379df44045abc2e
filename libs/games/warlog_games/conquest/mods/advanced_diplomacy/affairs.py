"""All that the mod remembers between steps, and the part of it that each viewer gets."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec

from warlog_engine import Record, Seat
from warlog_games.conquest.mods.advanced_diplomacy.settings import Relation

Pair = tuple[Seat, Seat]


def pair_of(one: Seat, other: Seat) -> Pair:
    return min(one, other), max(one, other)


class Truce(Record):
    seats: Pair
    last_round: int


class Offer(Record):
    type: Literal["peace", "alliance"]
    sender: Seat = msgspec.field(name="from")
    receiver: Seat = msgspec.field(name="to")
    turns: int = 0
    price: int = 0

    @property
    def pair(self) -> Pair:
        return pair_of(self.sender, self.receiver)


class Sale(Record):
    territory: int
    seller: Seat
    price: int
    buyer: Seat | None = None
    barred: tuple[Seat, ...] = ()
    """Those who have gone to war with the seller since the offer was made."""

    def is_open_to(self, seat: Seat) -> bool:
        return self.buyer in (None, seat) and seat not in self.barred


class Affairs(msgspec.Struct):
    wars: list[Pair] = []
    alliances: list[Pair] = []
    truces: list[Truce] = []
    offers: list[Offer] = []
    sales: list[Sale] = []
    earnings: dict[Seat, int] = {}
    """What each seat has gained, less what it has spent. With gold: what it has yet to be paid."""

    def relation(self, one: Seat, other: Seat) -> Relation:
        pair = pair_of(one, other)
        return "war" if pair in self.wars else "alliance" if pair in self.alliances else "peace"

    def allies_of(self, seat: Seat) -> list[Seat]:
        return sorted(sum(pair) - seat for pair in self.alliances if seat in pair)

    def last_round_of_truce(self, one: Seat, other: Seat) -> int:
        pair = pair_of(one, other)
        return max((truce.last_round for truce in self.truces if truce.seats == pair), default=0)

    def set_relation(self, one: Seat, other: Seat, relation: Relation) -> None:
        """Offers between the two were made for the old relation, so they lapse."""
        pair = pair_of(one, other)
        for kind, pairs in ("war", self.wars), ("alliance", self.alliances):
            pairs[:] = sorted({*pairs, pair} if kind == relation else {*pairs} - {pair})
        self.offers = [offer for offer in self.offers if offer.pair != pair]

    def forget_past(self, coming_round: int, playing: Collection[Seat]) -> None:
        def are_playing(*seats: Seat | None) -> bool:
            return all(seat is None or seat in playing for seat in seats)

        self.wars = [pair for pair in self.wars if are_playing(*pair)]
        self.alliances = [pair for pair in self.alliances if are_playing(*pair)]
        self.truces = [truce for truce in self.truces if truce.last_round >= coming_round]
        self.offers = [offer for offer in self.offers if are_playing(*offer.pair)]
        # A sale outlasts the loss of its territory, or its end would tell of that through the fog.
        self.sales = [sale for sale in self.sales if are_playing(sale.seller, sale.buyer)]

    def public_part(self, with_alliances: bool) -> dict[str, Any]:
        sales = [sale for sale in self.sales if sale.buyer is None]
        part: dict[str, Any] = {"wars": self.wars, "truces": self.truces, "sales": sales}
        return as_json(part | {"alliances": self.alliances} if with_alliances else part)

    def part_of(self, seat: Seat) -> dict[str, Any]:
        offers = [offer for offer in self.offers if seat in offer.pair]
        sales = [sale for sale in self.sales if sale.buyer and seat in (sale.seller, sale.buyer)]
        return as_json({"allies": self.allies_of(seat), "offers": offers, "sales": sales})


def as_json(value: object) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(value, str_keys=True)
    return stored
