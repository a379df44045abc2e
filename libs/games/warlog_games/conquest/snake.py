"""The sequence in which the seats' orders of one phase run."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from warlog_engine import Seat
from warlog_games.conquest.orders import Order, OrderDelay

RunOrder = Callable[[Seat, Order], bool]
"""Runs an order, and says whether it used up the seat's slot."""


def run_snake(seats: Sequence[Seat], orders: Mapping[Seat, Sequence[Order]], run: RunOrder) -> None:
    """One order of each seat, then one of each in reverse, until all have run."""
    unfinished = [(seat, deque(orders[seat])) for seat in seats if seat in orders]
    has_delays = any(OrderDelay in map(type, queue) for _, queue in unfinished)
    delayed: set[Seat] = set()
    while unfinished:
        for seat, queue in unfinished if has_delays else ():
            if seat not in delayed and _plays_delay(seat, queue, run):
                delayed.add(seat)
        left, was_any_ready = [], False
        for seat, queue in unfinished:
            if queue and seat not in delayed:
                was_any_ready = True
                # A slot ends with the first order that uses it up, or before a delay.
                while queue and type(queue[0]) is not OrderDelay and not run(seat, queue.popleft()):
                    pass
            if queue:
                left.append((seat, queue))
        if was_any_ready:
            left.reverse()
        else:
            delayed.clear()
        unfinished = left


def _plays_delay(seat: Seat, queue: deque[Order], run: RunOrder) -> bool:
    while queue and isinstance(queue[0], OrderDelay):
        if run(seat, queue.popleft()):
            return True
    return False
