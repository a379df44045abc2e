"""Games that begin where a turn of another game began, with a seed of their own."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from warlog_engine.court import whole_days_ms
from warlog_engine.game import Game, Moment, apply, before_opening
from warlog_events.inputs import ModPin
from warlog_events.outcomes import Outcome, Position, Resolved
from warlog_events.refusal import RefusalError


def check_forkable(game: Game, turn: int) -> None:
    if not 1 <= turn <= game.turn.number:
        detail = f"A fork plays one of the turns 1 to {game.turn.number} again, not turn {turn}."
        raise RefusalError("unknown_turn", detail if game.turn.number else "It has had no turn.")


def check_added_mods(
    set_up_hooks: Collection[str], before: Sequence[ModPin], after: Sequence[ModPin]
) -> None:
    """A mod whose set-up never ran would fail in each turn, or silently do nothing."""
    known = {pin.name for pin in before}
    for pin in after:
        if pin.name not in known and (missed := [h for h in pin.hooks if h in set_up_hooks]):
            detail = (
                f"{pin.name}: a fork cannot add it, since its hook {missed[0]} would never run."
            )
            raise RefusalError("invalid_mod_settings", detail)


def at_opening(game: Game, turn: int, opening: Outcome) -> Game:
    """The game as the turn opened, from the outcome that opened it."""
    resolved = next(fact for fact in opening.facts if isinstance(fact, Resolved))
    moment = Moment(opening.number, opening.at_ms, game.openings[turn])
    return apply(game.id, before_opening(game, turn), resolved, moment)


def position_of(then: Game, mods: Sequence[ModPin]) -> Position:
    """That turn becomes turn 1. A mod finds the stores that its name had."""
    assert then.prompt is not None, "a turn that opened has a prompt"
    earlier, court = then.turn.number - 1, then.court
    awaited = (
        replace(due, bot=False) if due.seat in then.bots else due for due in then.prompt.awaited
    )
    return Position(
        then.turn.opened_ms,
        tuple(sorted(then.accounts)),
        then.state,
        replace(then.prompt, awaited=tuple(awaited)),
        {pin.name: then.mod_data[pin.name] for pin in mods if pin.name in then.mod_data},
        tuple(replace(q, turn=max(1, q.turn - earlier), ballots=()) for q in court.questions),
        tuple(replace(each, from_turn=each.from_turn - earlier) for each in court.amendments),
    )


def taken_up(game: Game, position: Position, at_ms: int) -> Game:
    """The lobby with the position in it. Its deadlines move as they do after a judge's pause."""
    if empty := sorted(set(position.seats) - set(game.accounts)):
        seats = ", ".join(map(str, empty))
        raise RefusalError("cannot_start", f"A fork needs a player or a bot in seat {seats}.")
    away_ms = max(0, at_ms - position.at_ms)
    days_ms, prompt = whole_days_ms(away_ms), position.prompt
    if prompt.ends_at_ms is not None:
        prompt = replace(prompt, ends_at_ms=prompt.ends_at_ms + days_ms)
    court = replace(game.court, questions=position.questions).delayed(away_ms, days_ms)
    return replace(game, state=position.state, prompt=prompt, court=court)
