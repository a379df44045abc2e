"""Lending units to a clanmate."""

from warlog_engine import Seat
from warlog_games.campaign.events import UnitCause
from warlog_games.campaign.names import folded
from warlog_games.campaign.orders import Embed, LeaveBehind, Reaffirm, TakeBack, Unlawful, require
from warlog_games.campaign.state import Loan, Unit
from warlog_games.campaign.war import War


def embed(war: War, seat: Seat, order: Embed) -> None:
    escort = war.unit(folded(order.escort))
    if escort is None or escort.clan not in war.clans_of(seat) or escort.owner is None:
        raise Unlawful(f'Your clan has no unit "{order.escort}".', "unknown_unit")
    require(not escort.loan, f"{escort.id} is itself embedded.", "escort_embedded")
    if escort.owner == seat:
        units = [war.commanded(seat, typed) for typed in order.units]
        require(all(unit.loan for unit in units), "Your own units need no embedding.", "own_unit")
    else:
        units = [war.owned(seat, typed) for typed in order.units]
    owners = {unit.owner for unit in units}
    # Units that one owner lends to one commander stay together.
    units += (
        unit
        for unit in war.state.units
        if unit.owner in owners and unit.commander == escort.owner and unit not in units
    )
    for unit in units:
        require(
            unit.clan == escort.clan,
            f"{unit.id} and {escort.id} are not of one clan.",
            "other_clan",
        )
        require(_is_with(unit, escort), f"{unit.id} is not with {escort.id}.", "not_there")
        require(len(war.party(unit)) == 1, f"Others are embedded with {unit.id}.", "is_escort")
    for unit in units:
        affirmed = unit.loan.affirmed if unit.loan and unit.owner != seat else war.state.round
        unit.loan, unit.underway = Loan(escort.owner, escort.id, affirmed), None
        war.note(unit, "lent", cause="escorted", name=escort.id)


def reaffirm(war: War, seat: Seat, _: Reaffirm) -> None:
    loans = [unit.loan for unit in war.state.units if unit.owner == seat and unit.loan]
    require(loans, "None of your units is embedded.", "nothing_embedded")
    for loan in loans:
        loan.affirmed = war.state.round


def take_back(war: War, seat: Seat, order: TakeBack) -> None:
    _release(war, [war.owned(seat, order.unit)], "taken_back")


def leave_behind(war: War, seat: Seat, order: LeaveBehind) -> None:
    unit = war.commanded(seat, order.unit)
    require(unit.loan, f"{unit.id} is your own.", "own_unit")
    _release(war, _lent_together(war, unit), "left_behind")


def release_the_parted(war: War) -> None:
    for unit in war.state.units:
        escort = war.unit(unit.loan.escort) if unit.loan else unit
        if unit.loan and not (escort and _is_with(unit, escort)):
            _release(war, _lent_together(war, unit), "parted")


def review_loans(war: War) -> None:
    """At the end of a round."""
    now, settings = war.state.round, war.settings
    for unit in list(war.state.units):
        if unit.loan and unit.owner:
            heard = war.state.players[unit.owner].heard
            if now - heard >= settings.silent_rounds:
                war.note(unit, "disbanded", cause="owner_silent")
                war.remove(unit)
            elif heard == now and now - unit.loan.affirmed >= settings.reaffirm_rounds:
                _release(war, [unit], "not_reaffirmed")


def _is_with(unit: Unit, escort: Unit) -> bool:
    are_fit = unit.out_since is None and escort.out_since is None
    return are_fit and (unit.area, unit.aboard) == (escort.area, escort.aboard)


def _lent_together(war: War, unit: Unit) -> list[Unit]:
    pair = (unit.owner, unit.commander)
    return [each for each in war.state.units if (each.owner, each.commander) == pair]


def _release(war: War, units: list[Unit], cause: UnitCause) -> None:
    for unit in units:
        if unit.loan:
            war.note(unit, "returned", cause=cause)
            unit.loan = None
