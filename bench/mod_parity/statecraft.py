"""Wars, treaties and trade in Advanced Diplomacy, for our mod and for either original."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from bench.mod_parity.case import Script
from bench.mod_parity.order_scripts import drop_moves_to
from bench.mod_parity.table import Intent, Json, Table, own_data, public_data
from warlog_engine import Seat
from warlog_games.conquest.lua.names import player_id
from warlog_games.conquest.orders import Bomb, CustomOrder, Sanctions, Spy
from warlog_games.conquest.state import NEUTRAL

_Relations = defaultdict[tuple[Seat, Seat], str]


def negotiate(table: Table) -> None:
    """Each pair takes one step, so nobody declares war in the round of a peace."""
    intents = {seat: _step(table, seat, other) for seat, other in table.pairs()}
    for seat, intent in intents.items():
        if intent:
            table.orders[seat].insert(0, intent)


def trade(table: Table) -> None:
    for seat, other in table.pairs():
        if not table.is_ai(other) and _money(table, seat) > 0:
            money = table.between(1, min(_money(table, seat), 9))
            table.send(
                seat,
                {"type": "gift_money", "seat": other, "money": money},
                {"Message": "Gift Money", "TargetPlayerID": player_id(other), "Wert": money},
            )
            if _relations(table)[seat, other] != "war" and table.one_in(2):
                _sell(table, seat, other)
    for seat, orders in table.orders.items():
        land, armies = table.any_of(table.lands_of(seat)), table.between(1, 9)
        ours = {"type": "buy_armies", "territory": land, "armies": armies}
        orders.insert(0, _intent(table, ours, "Buy Armies", f",{land},{armies}"))


def without_cards_on(*spared: str) -> Script:
    """Nor on the seat itself, which the originals forbid."""

    def drop_cards(table: Table) -> None:
        relations = _relations(table)
        for seat, orders in table.orders.items():
            friends = {
                seat,
                *(other for other in table.playing if relations[seat, other] in spared),
            }
            orders[:] = [order for order in orders if _victim(table, order) not in friends]

    return drop_cards


def attack_only_enemies(table: Table) -> None:
    """The original pays for a capture that it skips, so no target may change hands before."""
    contested = set(_lands_on_sale(table))
    relations = _relations(table)
    for seat in table.orders:
        fair_game = [other for other in table.playing if relations[seat, other] == "war"]
        owners = (NEUTRAL, seat, *fair_game)
        protected = {land.id for land in table.lands.values() if land.owner not in owners}
        contested |= drop_moves_to(table, seat, contested | protected)


def affairs(table: Table) -> tuple[Json, Json]:
    ours: Json = {}
    theirs: Json = {}
    relations = _relations(table)
    wars, playing = public_data(table.theirs, table.mod)["War"], table.playing
    for seat in playing:
        kept = own_data(table.theirs, table.mod, seat)
        for name, ids in ("war", wars[f"[{player_id(seat)}]"]), ("alliance", kept["Allianzen"]):
            figure = f"{name} with seat {seat}"
            ours[figure] = [other for other in playing if relations[seat, other] == name]
            theirs[figure] = [other for other in playing if player_id(other) in ids]
        figure = f"money of seat {seat}"
        ours[figure], theirs[figure] = _money(table, seat), kept.get("Money", 0)
    return ours, theirs


def _lands_on_sale(table: Table) -> Iterator[int]:
    for order in chain.from_iterable(table.orders.values()):
        match order:
            case Intent(CustomOrder(payload={"type": "buy_territory", "territory": int(land)})):
                yield land


def _victim(table: Table, order: object) -> int | None:
    if isinstance(order, Bomb):
        return table.lands[order.territory].owner
    return order.seat if isinstance(order, Sanctions | Spy) else None


def _step(table: Table, seat: Seat, other: Seat) -> Intent | None:
    relation, whom = _relations(table)[seat, other], str(player_id(other))
    if relation == "war":
        if table.one_in(2):
            _make_peace(table, seat, other)
    elif relation == "alliance":
        if table.one_in(2):
            cancel = {"type": "cancel_alliance", "seat": other}
            return _intent(table, cancel, "Cancel Alliance with them", whom)
    elif not table.is_ai(other) and table.one_in(3):
        _ally(table, seat, other)
    elif relation != "truce":
        return _intent(table, {"type": "declare_war", "seat": other}, "Declared war on them", whom)
    return None


def _make_peace(table: Table, seat: Seat, other: Seat) -> None:
    has_terms = "Money" in own_data(table.theirs, table.mod, seat) and not table.is_ai(other)
    if table.is_ai(other) and own_data(table.ours, table.mod, seat).get("allies"):
        # The AI would attack in the truce, and the original call the allies to arms.
        return
    turns = table.between(1, 3) if has_terms else 1
    price = table.between(-_money(table, seat), _money(table, other)) // 2 if has_terms else 0
    terms = {"turns": turns, "price": price}
    table.send(
        seat,
        {"type": "offer_peace", "seat": other} | terms,
        {"Message": "Peace", "TargetPlayerID": player_id(other), "duration": turns, "Preis": price},
    )
    if not table.is_ai(other):
        table.send(
            other,
            {"type": "accept_peace", "seat": seat} | terms,
            {"Message": "Accept Peace", "TargetPlayerID": player_id(seat)},
        )


def _ally(table: Table, seat: Seat, other: Seat) -> None:
    table.send(
        seat,
        {"type": "offer_alliance", "seat": other},
        {"Message": "Offer Allianze", "TargetPlayerID": player_id(other)},
    )
    declines = table.one_in(4)
    table.send(
        other,
        {"type": "decline_offer" if declines else "accept_alliance", "seat": seat},
        {"Message": f"{'Deny' if declines else 'Accept'} Allianze", "OfferedBy": player_id(seat)},
    )


def _sell(table: Table, seller: Seat, buyer: Seat) -> None:
    """For nothing, since in the original the seller pays the price to the buyer."""
    land, is_open = table.any_of(table.lands_of(seller)), table.one_in(2)
    table.send(
        seller,
        {"type": "offer_territory", "territory": land} | ({} if is_open else {"seat": buyer}),
        {
            "Message": "Territory Sell",
            "TargetPlayerID": 0 if is_open else player_id(buyer),
            "TargetTerritoryID": land,
            "Preis": 0,
        },
    )
    ours = {"type": "buy_territory", "territory": land, "seat": seller}
    intent = _intent(table, ours, "Buy Territory", f",{player_id(seller)},{land}")
    table.orders[buyer].insert(0, intent)


def _intent(table: Table, ours: Json, message: str, payload: str) -> Intent:
    return Intent(CustomOrder(payload=ours, mod=table.mod), CustomOrder(message, payload))


def _money(table: Table, seat: Seat) -> int:
    return int(own_data(table.ours, table.mod, seat).get("money", 0))


def _relations(table: Table) -> _Relations:
    data = public_data(table.ours, table.mod)
    pairs = {
        "truce": [truce["seats"] for truce in data.get("truces", [])],
        "war": data.get("wars", []),
        "alliance": data.get("alliances", []),
    }
    relations: _Relations = defaultdict(lambda: "peace")
    for relation, listed in pairs.items():
        for seat, other in listed:
            relations[seat, other] = relations[other, seat] = relation
    return relations
