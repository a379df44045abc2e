from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from warlog.commands.verify import MOD_LIMIT_S, STEP_LIMIT_S
from warlog.files import MAX_LOG_BYTES, read_file
from warlog.past_games import blaming
from warlog.terminal import CommandError, counted, say, say_json
from warlog.wording import event_text, fields_of, one_line
from warlog_engine import Roll
from warlog_engine.audit.explanations import explained, narrowed
from warlog_engine.catalog import AnyGameType, UnavailableError
from warlog_engine.told_audit import Entry, Explanation
from warlog_engine.verify import Verified
from warlog_events.export import read_export
from warlog_events.record import digest
from warlog_mods.hearing import rolling_again_in
from warlog_mods.worker import JobError, ModKilledError, Worker

_MOST_ROLLS_SHOWN = 8


def explain(
    file: Path,
    /,
    *,
    turn: int | None = None,
    seat: int | None = None,
    order: int | None = None,
    deep: bool = False,
    json: bool = False,
) -> None:
    """Say why each order had its result: the dice, the rule's working, and what mods did.

    Parameters
    ----------
    file
        A game's export. It is verified on the way.
    turn
        0 is the set-up. The default is the last.
    seat
        Only this seat's orders, and those that touched it.
    order
        Only this one of the seat's orders, counted from 0.
    deep
        Run the game's uploaded mods again, in a sandbox, to show what they rolled.
    json
        Print one JSON object, with every roll.
    """
    if order is not None and seat is None:
        raise CommandError("--order needs --seat", status=2)
    with blaming(file):
        data = read_file(file, MAX_LOG_BYTES)
        verified, explanation = _deeply(data, turn) if deep else explained(data, turn)
    if seat is not None:
        if seat not in verified.game.accounts:
            seats = ", ".join(map(str, sorted(verified.game.accounts)))
            raise CommandError(f"--seat takes one of the seats {seats}")
        explanation = _of_seat(explanation, seat, order)
    if json:
        say_json(explanation)
    else:
        say("\n".join(map(one_line, _lines(verified.book.game_type, explanation))))
        if verified.game.terms.packages and not deep:
            say("\nThe game has uploaded mods. --deep runs them again, and shows their own dice.")


def _deeply(data: bytes, turn: int | None) -> tuple[Verified, Explanation]:
    export = read_export(data)
    blobs = {**export.packages, digest(export.map): export.map}
    try:
        with Worker(MOD_LIMIT_S, STEP_LIMIT_S) as worker:
            return explained(data, turn, rolling_again_in(worker, blobs))
    except (JobError, ModKilledError, UnavailableError) as error:
        cause = str(error).strip().splitlines()[-1]
        raise CommandError(f"the mods could not be run again: {cause}") from None


def _of_seat(explanation: Explanation, seat: int, order: int | None) -> Explanation:
    entries = (entry for step in explanation.steps for entry in step.entries)
    given = {entry.index for entry in entries if entry.seat == seat} - {None}
    if order is not None and order not in given:
        count = counted(len(given), "order")
        raise CommandError(f"seat {seat} gave {count} in turn {explanation.turn}, counted from 0")
    return narrowed(explanation, seat, order)


def _lines(game_type: AnyGameType, explanation: Explanation) -> Iterator[str]:
    yield f"Game {explanation.game}, turn {explanation.turn} (round {explanation.round})"
    yield f"Turn key {explanation.turn_key}"
    for each in explanation.refused:
        yield f"Refused, in record {each.record}, for seat {each.seat}: {each.detail} ({each.code})"
    for failure in explanation.mod_failures:
        yield f"The mod {failure.mod} failed, and was left out: {failure.error}"
    for step in explanation.steps:
        yield ""
        yield f"Step {', then '.join(map(repr, step.labels))}, with the key {step.dice_key}"
        for entry in step.entries:
            yield f"  {_heading(entry)}"
            yield from (f"    {line}" for line in _body(game_type, entry))
    if not explanation.steps:
        yield "No order was given, and nothing happened."


def _heading(entry: Entry) -> str:
    if entry.order is None:
        return f"By the rules, for seat {entry.seat}" if entry.seat else "By the rules"
    whose = f"Seat {entry.seat}" if entry.seat else "Nobody's" if entry.added_by else "Ruling"
    number = "" if entry.index is None else f", order {entry.index}"
    source = f", added by the mod {entry.added_by}" if entry.added_by else ""
    return f"{whose}{number}{source}: {fields_of(entry.order).strip()}"


def _body(game_type: AnyGameType, entry: Entry) -> Iterator[str]:
    for _, group in groupby(entry.rolls, lambda roll: roll.purpose):
        rolls = list(group)
        yield from (f"dice   {_roll(roll)}" for roll in rolls[:_MOST_ROLLS_SHOWN])
        if len(rolls) > _MOST_ROLLS_SHOWN:
            yield f"dice   and {len(rolls) - _MOST_ROLLS_SHOWN} more, which --json shows"
    for working in entry.working:
        yield f"rule   {working.rule}: {working.text}"
    for each in entry.mods:
        yield f"mod    {each.mod} {each.deed}, in its hook {each.hook}: {fields_of(each.effect)}"
    for event in entry.events:
        yield f"event  {event_text(game_type, event)}"


def _roll(roll: Roll) -> str:
    hits = f" (hits in {roll.tries} tries at {roll.chance})" if roll.chance else ""
    kind = f" (below {roll.below})" if roll.below else hits
    whose = f" of the mod {roll.mod}" if roll.mod else ""
    return f"{roll.purpose!r}{whose}, counter {roll.counter}: {roll.value}{kind}"
