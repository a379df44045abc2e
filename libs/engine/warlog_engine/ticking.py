"""How far live play has got, as readers keep it without running the rules."""

from msgspec.structs import replace

from warlog_events.inputs import ModFailure
from warlog_events.outcomes import Advanced
from warlog_events.record import Record, Seat


class Ticking(Record):
    dice_key: str | None = None
    """None until a driver has opened the turn."""
    tick: int = 0
    """The next to be played, counted from the turn's opening."""
    last_change: int = 0
    """The number of the record that the next batch must follow."""
    batches: tuple[Advanced, ...] = ()
    """Those since the whole state was last stored."""
    left_out: tuple[ModFailure, ...] = ()
    """A mod that fails sits out the turn. One that was killed would stall every turn."""
    control_numbers: dict[Seat, int] = {}
    """Of the last control that was played for each seat."""

    def after_batch(self, batch: Advanced, record: int) -> "Ticking":
        numbers = {each.seat: each.number for each in batch.controls if each.number}
        return Ticking(
            self.dice_key,
            self.tick + batch.ticks,
            record,
            (*self.batches, batch),
            (*self.left_out, *batch.failures),
            {**self.control_numbers, **numbers} if numbers else self.control_numbers,
        )

    def after_step(self, record: int) -> "Ticking":
        return replace(self, last_change=record, batches=()) if self.dice_key else self

    def in_next_turn(self) -> "Ticking":
        killed = tuple(failure for failure in self.left_out if failure.killed)
        return Ticking(left_out=killed, control_numbers=self.control_numbers)
