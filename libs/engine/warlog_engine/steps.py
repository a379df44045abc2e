"""Running one step of the rules. The resolver, the mods service and `verify` all come here."""

from msgspec import Raw, Struct

from warlog_engine.dice import Dice
from warlog_engine.game import Game
from warlog_engine.game_type import Step, Table
from warlog_engine.hooks import Hooks
from warlog_engine.rulebook import Rulebook
from warlog_events.outcomes import Prompt, Task
from warlog_events.record import NULL, decode, digest, embed, encode

_NO_EVENTS = embed([])


class StepResult(Struct, frozen=True):
    settings: Raw
    state: Raw
    prompt: Prompt | None
    events: Raw = _NO_EVENTS
    reply: Raw = NULL


def run_step(book: Rulebook, game: Game, task: Task, hooks: Hooks) -> StepResult:
    rules = book.rules(game)
    dice = Dice(bytes.fromhex(task.dice_key))
    table = Table(dice, hooks, task.at_ms, task.elapsed_ms, frozenset(game.turn.commitments))
    step: Step[object] | None
    match task.kind:
        case "prepare":
            settings = rules.prepare(table)
            return StepResult(game.settings if settings is None else embed(settings), NULL, None)
        case "start":
            step = rules.start(sorted(game.accounts), table)
        case "resolve":
            step = rules.resolve(book.state(game), book.commitments(game), table)
        case "act":
            action = decode(task.action, book.shapes.action)
            step = rules.act(book.state(game), task.seats[0], action, table)
        case "time_out":
            step = rules.time_out(book.state(game), task.seats, table)
    if step is None:
        return StepResult(game.settings, game.state, game.prompt)
    if step.prompt is None and task.kind in ("act", "time_out"):
        raise ValueError(f"only start and resolve may end a game, not {task.kind}")
    return StepResult(
        game.settings, embed(step.state), step.prompt, embed(step.events), embed(step.reply)
    )


def starting_state(game: Game) -> str:
    """The hash of all that a step reads, which a transcript must name."""
    return digest(encode((game.settings, game.state, game.turn.commitments, game.mod_data)))
