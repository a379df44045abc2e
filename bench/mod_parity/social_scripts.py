"""The same messages and orders, in the form of our mod and in that of the original."""

from bench.mod_parity.case import Script
from bench.mod_parity.table import Intent, Json, Table, own_data, public_data
from warlog_games.conquest.lua.names import player_id
from warlog_games.conquest.orders import CustomOrder, CustomPlay
from warlog_games.conquest.state import NEUTRAL

_OWN_NUKE = "nuke/nuke"
_SOUGHT_AFTER = 3
"""Buyers choose among so few neutrals that they often want the same one."""


def propose_alliances(table: Table) -> None:
    for seat, other in table.pairs():
        turns = table.between(1, 3)
        table.send(
            seat,
            {"type": "propose", "seat": other, "turns": turns},
            {"Message": "Propose", "TargetPlayerID": player_id(other), "NumTurns": turns},
        )
        [proposal] = own_data(table.theirs, table.mod, other)["PendingProposals"]
        if table.one_in(3):
            ours, theirs = {"type": "decline", "seat": seat}, "DeclineProposal"
        else:
            ours, theirs = {"type": "accept", "seat": seat, "turns": turns}, "AcceptProposal"
        table.send(other, ours, {"Message": theirs, "ProposalID": proposal["ID"]})


def give_gold(table: Table) -> None:
    for seat, other in table.pairs():
        if in_hand := table.ours.options(seat).gold:
            gold = table.between(1, in_hand)
            table.send(
                seat,
                {"type": "gift_gold", "seat": other, "gold": gold},
                {"TargetPlayerID": player_id(other), "Gold": gold},
            )


def buying_neutrals(price_per_army: int) -> Script:
    """A buyer gives no other order, since the bot has spent all of its gold."""

    def buy(table: Table) -> None:
        for seat in table.orders:
            if not (neutrals := table.lands_of(NEUTRAL)[:_SOUGHT_AFTER]) or table.one_in(2):
                continue
            land = table.any_of(neutrals)
            cost = price_per_army * (table.lands[land].armies or 0)
            if cost <= table.ours.options(seat).gold:
                payload = {"type": "buy_neutral", "territory": land}
                ours = CustomOrder("", payload, cost, "purchases", table.mod)
                theirs = CustomOrder("Purchase", f"BuyNeutral_{land}", cost, "purchases")
                table.orders[seat] = [Intent(ours, theirs)]

    return buy


def launch_own_nukes(table: Table) -> None:
    """Only with a card in our game and never overlapping, as the original errs in both."""
    struck: set[int] = set()
    for seat, orders in table.orders.items():
        land = table.any_of(list(table.lands))
        area = {land, *table.neighbours(land)}
        has_card = any(held.card == _OWN_NUKE for held in table.ours.options(seat).cards)
        if has_card and not area & struck:
            struck |= area
            theirs = CustomOrder("Play a Nuke Card", f"Nuke|{land}")
            orders.insert(0, Intent(CustomPlay(_OWN_NUKE, territory=land), theirs))


def spectators_figures(table: Table) -> tuple[Json, Json]:
    shown = own_data(table.ours, table.mod, None)
    kept = public_data(table.theirs, table.mod)["Daten"]
    their_names = {
        "territories": "Numberofterritories",
        "bonuses": "Numberofbonuses",
        "armies": "NumberofArmies",
        "income": "Income",
    }
    rows = {NEUTRAL: shown["neutral"]} | {row["seat"]: row for row in shown["players"]}
    ours, theirs = {}, {}
    for owner in (NEUTRAL, *table.playing):
        for name, their_name in their_names.items():
            figure = f"{name} listed for {owner}"
            ours[figure] = rows[owner].get(name)
            theirs[figure] = kept[f"[{player_id(owner)}]"].get(their_name)
    return ours, theirs
