"""Orders that cost no points."""

from collections.abc import Callable
from typing import Any

from warlog_engine import Seat
from warlog_games.campaign import embedding, roster, support, territory
from warlog_games.campaign import orders as do
from warlog_games.campaign.events import Champion
from warlog_games.campaign.names import folded
from warlog_games.campaign.orders import Declaration, Unlawful, require
from warlog_games.campaign.state import Battle
from warlog_games.campaign.war import War, one_of


def declare(war: War, seat: Seat, order: Declaration) -> None:
    """Raises `Unlawful`, having changed nothing."""
    _HANDLERS[type(order)](war, seat, order)


def find_battle(war: War, typed: str) -> Battle:
    """By its id, or by its area."""
    battles = sorted(war.state.battles, key=lambda battle: battle.kind == "naval")
    area = war.atlas.place(typed)
    for battle in battles:
        if folded(battle.id) == folded(typed) or battle.area == area:
            return battle
    raise Unlawful(f'No battle "{typed}" is on the schedule.', "unknown_battle")


def _cancel(war: War, seat: Seat, order: do.Cancel) -> None:
    war.commanded(seat, order.unit).underway = None


def _starve(war: War, seat: Seat, order: do.Starve) -> None:
    chosen = war.commanded(seat, order.unit)
    for unit in war.state.units:
        if unit.commander == seat:
            unit.starves_first = unit is chosen


def _set_margin(war: War, seat: Seat, order: do.SetMargin) -> None:
    war.state.players[seat].margin = order.use


def _sign_up(war: War, seat: Seat, order: do.SignUp) -> None:
    require(war.state.phase == "battles", "Players sign up on the battle days.", "wrong_phase")
    battle, most = find_battle(war, order.battle), war.settings.charmed_creatures
    side = one_of("side", order.side, war.atlas.sides)
    require(
        order.charmed <= most,
        f"A player brings at most {most} charmed creature.",
        "too_many_charmed",
    )
    others = [each for each in battle.champions if each.seat != seat]
    battle.champions = [*others, Champion(seat, side, order.charmed)]


def _plead(war: War, seat: Seat, order: do.Plead) -> None:
    require(war.clans_of(seat), "Only a clan negotiates.", "not_a_clan")
    require(
        war.state.phase == "reports",
        "A plea goes with the orders to enter the area.",
        "wrong_phase",
    )
    war.state.pleas.setdefault(war.land(order.area), {})[seat] = order.text


def _duchy(war: War, seat: Seat) -> str:
    if (area := war.duchy_of(seat)) is None:
        raise Unlawful("Only a duke can order that.", "not_a_duke")
    return area


def _grant_rights(war: War, seat: Seat, order: do.GrantRights) -> None:
    area = _duchy(war, seat)
    require(not war.lands[area].side, f"{area} has taken a side.", "has_taken_a_side")
    territory.set_rights(war, area, one_of("clan", order.clan, war.guide.clans), order.granted)


def _ally(war: War, seat: Seat, order: do.Ally) -> None:
    area = _duchy(war, seat)
    side = order.side and one_of("side", order.side, war.atlas.sides)
    require(not war.is_beset(area, war.lands[area].side), "The enemy is at the gates.", "besieged")
    require(
        war.state.phase != "battles", "Alliances stand until the battles are fought.", "wrong_phase"
    )
    if side != war.lands[area].side:
        territory.hand_over(war, area, side)


_HANDLERS: dict[type, Callable[[War, Seat, Any], None]] = {
    do.Enlist: roster.enlist,
    do.Muster: roster.muster,
    do.AssignFleet: roster.assign_fleet,
    do.NameElite: roster.name_elite,
    do.Embed: embedding.embed,
    do.Reaffirm: embedding.reaffirm,
    do.TakeBack: embedding.take_back,
    do.LeaveBehind: embedding.leave_behind,
    do.Learn: support.learn,
    do.Cancel: _cancel,
    do.Starve: _starve,
    do.SetMargin: _set_margin,
    do.SignUp: _sign_up,
    do.Plead: _plead,
    do.GrantRights: _grant_rights,
    do.Ally: _ally,
}
