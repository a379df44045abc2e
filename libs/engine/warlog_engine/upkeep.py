"""Deciding the operator's commands. None of them waits for the mods, or needs the rules."""

from warlog_engine import admission, tasks
from warlog_engine.draft import Draft
from warlog_events import inputs
from warlog_events import outcomes as facts
from warlog_events.outcomes import Accepted, Verdict


def carry_out(draft: Draft, at_ms: int, command: inputs.OperatorCommand) -> Verdict:
    game = draft.game
    if isinstance(command, inputs.Restore):
        is_over = game.finished or game.lobby.cancelled
        draft.record(facts.Restored(command.since_ms, None if is_over else _new_dice(draft)))
        return Accepted()
    admission.check_not_over(game)
    if isinstance(command, inputs.Reseal):
        _, sealed = draft.keys.successor(game.created.sealed_seed, keeps_seed=True)
        draft.record(facts.Resealed(sealed))
        return Accepted()
    admission.check_turn(game, command.turn)
    if game.turn.stalled:
        draft.record(facts.Unstalled())
    tasks.resolve_if_ready(draft, at_ms)
    return Accepted()


def _new_dice(draft: Draft) -> facts.NewSeed:
    """The lost time may have shown players the dice to come, or even the seed."""
    keys, turn, old = draft.keys, draft.game.turn, draft.game.created.sealed_seed
    seed_hash, sealed = keys.successor(old, keeps_seed=False)
    key_hash = keys.key_hash(sealed, turn.number, turn.entropy)
    return facts.NewSeed(keys.seed(old).hex(), seed_hash, sealed, key_hash)
