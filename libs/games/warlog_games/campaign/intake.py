"""Taking in lists of orders: the same steps check them, and later carry them out."""

from collections.abc import Iterator, Mapping, Sequence

from warlog_engine import Fault, Seat
from warlog_games.campaign import actions
from warlog_games.campaign import orders as do
from warlog_games.campaign.declarations import declare
from warlog_games.campaign.events import settled
from warlog_games.campaign.fleets import Voyages
from warlog_games.campaign.minutes import Paid
from warlog_games.campaign.orders import MOST_ORDERS, Order, Unlawful, require
from warlog_games.campaign.plans import Plans
from warlog_games.campaign.war import War


class Intake:
    def __init__(self, war: War) -> None:
        self._war = war
        self.plans = Plans(war)
        self.voyages = Voyages(war)
        self.warnings: list[Fault] = []

    def take(self, lists: Mapping[Seat, Sequence[Order]]) -> None:
        """Everybody's declarations come first, since they settle who commands what."""
        war = self._war
        seats = [seat for seat in sorted(lists) if not war.state.players[seat].banned]
        given = [(seat, order) for seat in seats for order in lists[seat]]
        for seat in seats:
            war.state.players[seat].heard = war.state.round
        for seat, order in sorted(given, key=lambda pair: _precedence(pair[1])):
            war.clerk.take_up(seat, order)
            try:
                self._take(seat, order)
            except Unlawful as reason:
                war.tell([seat], settled(order, "failed", reason))
            else:
                if isinstance(order, do.Declaration):
                    war.tell([seat], settled(order, "done"))
        war.clerk.put_down()

    def faults(self, seat: Seat, orders: Sequence[Order]) -> Iterator[Fault]:
        """This changes the war, so give it a copy."""
        if len(orders) > MOST_ORDERS:
            yield Fault("too_many_orders", f"A list has at most {MOST_ORDERS} orders.")
            return
        is_newcomer = not self._war.clans_of(seat)
        enlists = [index for index, order in enumerate(orders) if isinstance(order, do.Enlist)]
        if len(enlists) > 1:
            yield Fault("one_clan_at_a_time", "Enlist in one clan at a time.", enlists[1])
            return
        for index, order in sorted(enumerate(orders), key=lambda pair: _precedence(pair[1])):
            # A clan's affairs stay closed to whoever could still withdraw the enlistment.
            if is_newcomer and enlists and not isinstance(order, do.Enlist):
                if not isinstance(order, do.Muster | do.SignUp | do.SetMargin):
                    yield Fault("not_enlisted", "That must wait until you have enlisted.", index)
                continue
            try:
                self._take(seat, order, index)
            except Unlawful as reason:
                yield Fault(reason.rule, str(reason), index)

    def _take(self, seat: Seat, order: Order, index: int | None = None) -> None:
        war = self._war
        require(not war.state.players[seat].banned, "You are banned from this war.", "banned")
        if isinstance(order, do.Declaration):
            declare(war, seat, order)
            return
        require(
            war.state.phase == "reports", "Units take orders on the report days.", "wrong_phase"
        )
        if isinstance(order, do.FleetOrder):
            self.voyages.add(seat, order)
            return
        plan = self.plans.add(seat, order)
        points = actions.points_of(war, plan.unit)
        war.clerk.know_as(plan.actions[-1])
        war.clerk.note(Paid(plan.last_cost, points))
        if plan.points - plan.last_cost >= points:
            message = f"{plan.unit.id} will have no points left, so this will be dropped."
            self.warnings.append(Fault("dropped", message, index))
        elif plan.points > points:
            message = f"{plan.unit.id} will carry {plan.points - points} of this over."
            self.warnings.append(Fault("carried_over", message, index))


def _precedence(order: Order) -> int:
    if isinstance(order, do.Enlist | do.Muster):
        return isinstance(order, do.Muster)
    return 2 if isinstance(order, do.Declaration) else 3
