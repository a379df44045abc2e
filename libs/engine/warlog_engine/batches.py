"""Deciding a live turn's inputs. Only the next batch is taken, which fences a stale driver."""

from warlog_engine.clock import due_of, takes_ticks
from warlog_engine.draft import Draft
from warlog_engine.keys import derive_step_key
from warlog_engine.transcripts import TranscribedHooks
from warlog_events.inputs import Batch, OpenTicks, Transcript
from warlog_events.outcomes import Accepted, Advanced, TicksOpened, Verdict
from warlog_events.refusal import RefusalError


def take(draft: Draft, command: OpenTicks | Batch) -> Verdict:
    game = draft.game
    if not takes_ticks(game):
        raise _stale()
    if isinstance(command, Batch):
        draft.record(_advanced(draft, command))
    elif game.ticking.dice_key is None:
        draft.record(TicksOpened(derive_step_key(draft.turn_key(), "ticks").hex()))
    else:
        raise _stale()
    return Accepted()


def transcript_in(batch: Batch) -> Transcript:
    return Transcript(0, "", batch.runs, batch.data, batch.failures)


def _advanced(draft: Draft, batch: Batch) -> Advanced:
    game, ticking = draft.game, draft.game.ticking
    assert game.live is not None, "only a live turn takes ticks"
    is_next = (batch.tick, batch.follows) == (ticking.tick, ticking.last_change)
    if ticking.dice_key is None or not is_next:
        raise _stale()
    seats = [each.seat for each in batch.controls]
    if seats != sorted({seat for seat in seats if due_of(game, seat)}):
        raise RefusalError("invalid_batch", "A batch names awaited seats, each once and in order.")
    if not 0 < batch.ticks <= game.live.ticks - ticking.tick:
        raise RefusalError("invalid_batch", "A batch must end within its turn.")
    hooks = TranscribedHooks(draft.book, game, transcript_in(batch))
    played = draft.book.ticks.play_on(game, batch.ticks, batch.controls, hooks)
    hooks.check_used_up()
    by_mods = batch.runs, batch.data, batch.failures
    return Advanced(batch.ticks, played.hash, batch.controls, *by_mods, played.is_decided)


def _stale() -> RefusalError:
    return RefusalError("stale_batch", "The game has gone on without this batch.")
