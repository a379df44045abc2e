"""Running one step of the rules. The resolver, the mods service and `verify` all come here."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from warlog_engine.amendments import settings_in
from warlog_engine.dice import Dice
from warlog_engine.forks import taken_up
from warlog_engine.game import Game
from warlog_engine.game_type import Step, Table
from warlog_engine.hooks import Hooks
from warlog_engine.questions import open_after, ruling_of, still_open
from warlog_engine.rulebook import Rulebook
from warlog_events.docket import StoredQuestion
from warlog_events.inputs import Batch
from warlog_events.outcomes import Prompt, Task
from warlog_events.record import NULL, Seat, decode, digest, embed, encode

_NO_EVENTS = embed([])


class StepResult(Struct, frozen=True):
    settings: Raw
    state: Raw
    prompt: Prompt | None
    events: Raw = _NO_EVENTS
    reply: Raw = NULL
    questions: tuple[StoredQuestion, ...] = ()
    setting_changes: Raw = NULL


def run_step(book: Rulebook, game: Game, task: Task, hooks: Hooks) -> StepResult:
    if task.kind == "advance":
        batch = decode(task.action, Batch)
        played = book.ticks.play_on(game, batch.ticks, batch.controls, hooks)
        return StepResult(game.settings, played.state, game.prompt)
    if game.position is not None:
        game = taken_up(game, game.position, task.at_ms)
    table = _table(book, game, task, hooks)
    if task.kind == "prepare":
        settings = book.rules(game).prepare(table)
        return StepResult(game.settings if settings is None else embed(settings), NULL, None)
    step = _step(book, game, task, table)
    if step is None:
        state = book.stored_state(game)
        return StepResult(game.settings, state, game.prompt, questions=game.court.questions)
    if step.prompt is None and task.kind not in ("start", "resolve", "rule"):
        raise ValueError(f"only start, resolve and rule may end a game, not {task.kind}")
    return StepResult(
        game.settings,
        embed(step.state),
        step.prompt and _with_bots(step.prompt, table.bots),
        embed(step.events),
        embed(step.reply),
        open_after(book, game, task, step),
        embed(step.setting_changes or None),
    )


def starting_state(game: Game) -> str:
    """The hash of all that a step reads, which a transcript must name."""
    return digest(encode((game.settings, game.state, game.turn.commitments, game.mod_data)))


def _table(book: Rulebook, game: Game, task: Task, hooks: Hooks) -> Table:
    settings = game.settings
    if task.kind == "resolve":
        settings = settings_in(book, game, game.turn.number + 1)
    return Table(
        Dice(bytes.fromhex(task.dice_key)),
        hooks,
        task.at_ms,
        task.elapsed_ms,
        frozenset(game.turn.commitments),
        game.seat_of(game.created.host),
        frozenset(question.id for question in still_open(game, task)),
        None if settings == game.settings else decode(settings, book.shapes.settings),
        bots=game.bots,
    )


def _with_bots(prompt: Prompt, bots: frozenset[Seat]) -> Prompt:
    if not bots:
        return prompt
    awaited = (replace(due, bot=True) if due.seat in bots else due for due in prompt.awaited)
    return replace(prompt, awaited=tuple(awaited))


def _step(book: Rulebook, game: Game, task: Task, table: Table) -> Step[object] | None:
    rules = book.rules(game)
    if game.position is not None and game.prompt is not None:
        return rules.fork(book.state(game), game.prompt, table)
    if task.kind == "start":
        return rules.start(sorted(game.accounts), table)
    state = book.state(game)
    if task.ruling is not None:
        return rules.rule(state, ruling_of(book, game, task.ruling), table)
    match task.kind:
        case "resolve":
            return rules.resolve(state, book.commitments(game), table)
        case "act":
            return rules.act(state, task.seats[0], decode(task.action, book.shapes.action), table)
        case "join":
            return rules.join(state, task.seats[0], table)
        case "resume":
            return rules.resume(state, task.paused_ms, table)
        case _:
            return rules.time_out(state, task.seats, table)
