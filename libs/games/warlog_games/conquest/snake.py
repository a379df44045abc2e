"""The sequence in which the seats' orders of one phase run."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from warlog_engine import Seat
from warlog_games.conquest.orders import Order, OrderDelay

RunOrder = Callable[[Seat, Order], bool]
"""Runs an order, and says whether it used up the seat's slot."""


def run_snake(seats: Sequence[Seat], orders: Mapping[Seat, Sequence[Order]], run: RunOrder) -> None:
    """One order of each seat, then one of each in reverse, until all have run."""
    queues = {seat: deque(orders[seat]) for seat in seats if seat in orders}
    unfinished = list(queues)
    delayed: set[Seat] = set()
    while unfinished:
        for seat in unfinished:
            if seat not in delayed and _plays_delay(seat, queues[seat], run):
                delayed.add(seat)
        ready = [seat for seat in unfinished if queues[seat] and seat not in delayed]
        for seat in ready:
            _fill_slot(seat, queues[seat], run)
        if ready:
            unfinished.reverse()
        else:
            delayed.clear()
        unfinished = [seat for seat in unfinished if queues[seat]]


def _plays_delay(seat: Seat, queue: deque[Order], run: RunOrder) -> bool:
    while queue and isinstance(queue[0], OrderDelay):
        if run(seat, queue.popleft()):
            return True
    return False


def _fill_slot(seat: Seat, queue: deque[Order], run: RunOrder) -> None:
    while queue and not isinstance(queue[0], OrderDelay):
        if run(seat, queue.popleft()):
            return
