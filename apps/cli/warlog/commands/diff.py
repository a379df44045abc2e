from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter
from msgspec import UNSET

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.past_games import blaming, check_turn, named_viewer, verified_log
from warlog.terminal import CommandError, counted, say, say_json
from warlog_engine.audit.differences import differences
from warlog_engine.audit.diffs import Turns, compare_logs
from warlog_engine.told_audit import Difference, LogComparison, Parting, TurnDifferences
from warlog_events.export import read_export
from warlog_events.record import encode

_MOST_SHOWN = 40
_LONGEST_VALUE = 160
_RELATIONS = {
    "identical": "The logs hold the same records.",
    "extends": "The logs agree, and one goes on after the other ends.",
    "rewritten": "The logs are of one game, and contradict each other.",
    "fork": "One is a fork of the other, and starts from the position that it claims.",
    "false_fork": "One claims to be a fork of the other, but starts from another position.",
    "other_game": "The logs are of two games.",
}


def diff(
    first: Path,
    second: Path | None = None,
    /,
    *,
    turn: tuple[int, ...] = (),
    seat: Annotated[str | None, Parameter(name="--as")] = None,
    show_all: Annotated[bool, Parameter(name="--all")] = False,
    json: bool = False,
) -> int:
    """Compare two turns, or find where two logs first part, and how.

    Exits with 1 if a log does not verify, or if the two contradict each other.

    Parameters
    ----------
    first
        A game's export.
    second
        Another export: of the same game, of a fork, or of any other.
    turn
        Give it twice to compare two turns. Given once, it compares that turn of both logs, or
        with one log the turn before with it.
    seat
        With --turn, a seat's number or `spectator`: compare only what they saw.
    show_all
        Show every difference, and not just the first 40 of each kind.
    json
        Print one JSON object, with every difference.
    """
    if len(turn) > 2 or (not turn and (second is None or seat is not None)):
        raise CommandError("name two logs, or one or two turns with --turn (as --as needs)", 2)
    most = None if show_all else _MOST_SHOWN
    if second is None or turn:
        found = _of_turns(first, second, turn, seat)
        if json:
            say_json(found)
        else:
            _say_turns(found, most)
        return 0
    comparison = compare_logs(_export(first), _export(second))
    if json:
        say_json(comparison)
    else:
        _say_comparison(comparison, first, second, most)
    is_wrong = comparison.first_error or comparison.second_error
    return int(bool(is_wrong) or comparison.relation in ("rewritten", "false_fork"))


def _export(file: Path) -> bytes:
    data = read_file(file, MAX_LOG_BYTES)
    with blaming(file):
        read_export(data)
    return data


def _of_turns(
    first: Path, second: Path | None, numbers: Sequence[int], seat: str | None
) -> TurnDifferences:
    one = Turns(verified_log(first))
    other = Turns(verified_log(second)) if second else one
    if len(numbers) == 1:
        numbers = [numbers[0] if second else max(0, numbers[0] - 1), numbers[0]]

    def values(file: Path, turns: Turns, number: int) -> dict[str, Any]:
        check_turn(file, turns.verified.game, number)
        viewer = named_viewer(turns.verified.game, seat)
        return turns.course(number, viewer) if second else turns.position(number, viewer)

    later = values(second or first, other, numbers[1])
    return TurnDifferences(
        numbers[0], numbers[1], differences(values(first, one, numbers[0]), later)
    )


def _say_comparison(comparison: LogComparison, first: Path, second: Path, most: int | None) -> None:
    say(_RELATIONS[comparison.relation])
    for file, error in ((first, comparison.first_error), (second, comparison.second_error)):
        if error:
            say(f"{file} does not verify: line {error.line}: {error.cause}")
    if comparison.record:
        _say_parting(comparison.record, first, second, most)
    if comparison.terms:
        say("Their terms differ:")
        _say_differences(comparison.terms, most)
    if comparison.turn:
        say("The first turn that went differently:")
        _say_turns(comparison.turn, most)
    elif comparison.relation in ("fork", "rewritten") and not (
        comparison.first_error or comparison.second_error
    ):
        say("No turn that both hold went differently.")


def _say_parting(parting: Parting, first: Path, second: Path, most: int | None) -> None:
    if parting.part == "end":
        say(
            f"Only {first if parting.first_line else second} has record {parting.record} and later."
        )
        return
    lines = f"{first} line {parting.first_line}, {second} line {parting.second_line}"
    say(f"They first part in the {parting.part} of record {parting.record} ({lines}):")
    _say_differences(parting.differences, most)
    if not parting.differences:
        say("  the values are the same, and are written differently")


def _say_turns(found: TurnDifferences, most: int | None) -> None:
    count = counted(len(found.differences), "difference")
    say(f"Turn {found.first_turn} against turn {found.second_turn}: {count}")
    _say_differences(found.differences, most)


def _say_differences(found: Sequence[Difference], most: int | None) -> None:
    for each in found[:most]:
        path = each.path.replace("\n", " ")
        say(f"  {path}: {_shown(each.first, most)} -> {_shown(each.second, most)}")
    if most is not None and len(found) > most:
        say(f"  and {len(found) - most} more, which --all shows")


def _shown(value: Any, most: int | None) -> str:
    text = "(none)" if value is UNSET else encode(value).decode()
    return text if most is None or len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
