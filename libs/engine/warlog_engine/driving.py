"""Making a live turn's next batch: the bots' controls, and what the mods do in its ticks."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from warlog_engine.dice import Dice
from warlog_engine.game import Game, Pending
from warlog_engine.game_type import Viewer
from warlog_engine.rulebook import Rulebook
from warlog_engine.tick_replay import batch_dice_key
from warlog_events.inputs import Batch, ModFailure, SeatControls, Transcript
from warlog_events.outcomes import Task
from warlog_events.record import Seat, embed

Transcribing = Callable[[Game, Sequence[ModFailure]], Transcript]
"""Runs the mods in a game's pending step, less those that have failed."""


def next_batch(game: Game, ticks: int, controls: Sequence[SeatControls]) -> Batch:
    """As yet without the mods' part."""
    by_seat = tuple(sorted(controls, key=lambda each: each.seat))
    return Batch(game.turn.number, game.ticking.tick, game.ticking.last_change, ticks, by_seat)


def with_mods(
    game: Game, batch: Batch, transcribe: Transcribing, killed: Sequence[ModFailure] = ()
) -> Batch:
    if not game.terms.mods:
        return batch
    plain = embed(replace(batch, runs=(), data={}, failures=()))
    task = Task("advance", 0, 0, batch_dice_key(game, batch.tick).hex(), action=plain)
    left_out = game.ticking.left_out
    done = transcribe(replace(game, pending=Pending(0, task, "", 0)), (*left_out, *killed))
    return replace(batch, runs=done.runs, data=done.data, failures=done.failures[len(left_out) :])


def bots_due(game: Game, ticks: int) -> list[Seat]:
    """They decide on different ticks, which evens out the work."""
    if game.prompt is None or game.live is None:
        return []
    period, first = game.live.bot_ticks, game.ticking.tick
    bots = (due.seat for due in game.prompt.awaited if due.bot)
    return [seat for seat in bots if (seat - first) % period < ticks]


def bot_controls(
    book: Rulebook, game: Game, ticks: int, dice: Dice, on_error: Callable[[Seat, Exception], None]
) -> Iterator[SeatControls]:
    """Each bot sees its own seat's view. One that raises gives no controls."""
    if not (seats := bots_due(game, ticks)):
        return
    rules, state = book.rules(game), book.state(game)
    for seat in seats:
        try:
            view, options = rules.view(state, Viewer(seat)), rules.options(state, seat, {})
            if controls := rules.bot(view, options, dice.apart(f"seat {seat}")):
                yield SeatControls(seat, embed(controls))
        except Exception as error:
            on_error(seat, error)
