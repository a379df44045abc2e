from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.past_games import check_turn, named_viewer, verified_log
from warlog.terminal import console, counted, say, say_json, standings_table
from warlog.wording import event_text, notice_line, ruling_lines
from warlog_engine.audit.history import after_each_turn, replayed_turn
from warlog_engine.catalog import AnyGameType
from warlog_engine.dockets import docket_of
from warlog_engine.told import Docket, Notice, RulingView
from warlog_events.record import recast


def replay(
    file: Path,
    /,
    *,
    turn: int | None = None,
    seat: Annotated[str | None, Parameter(name="--as")] = None,
    rulings: bool = False,
    json: bool = False,
) -> None:
    """Play a log again, checking it on the way, and show one turn's events and the standings.

    Parameters
    ----------
    file
        A game's export.
    turn
        0 is the set-up. The default is the last.
    seat
        A seat's number, or `spectator`: show only what they saw at the time.
    rulings
        In place of one turn, show all that the judges did in the whole game.
    json
        Print one JSON object, which also holds the view after the turn.
    """
    verified = verified_log(file)
    game, book = verified.game, verified.book
    viewer = named_viewer(game, seat)
    if rulings:
        _show_docket(book.game_type, docket_of(book, game, viewer), json)
        return
    turn = game.last_resolved_turn if turn is None else turn
    check_turn(file, game, turn)
    replayed = replayed_turn(verified, after_each_turn(verified)[turn], viewer)
    report, standings = replayed.report, replayed.standings
    if json:
        whole = recast(report, dict[str, Any])
        say_json({"game": game.id, **whole, "standings": standings, "notes": verified.notes})
        return
    say(f"Game {game.id}, turn {turn} of {game.last_resolved_turn}")
    for event in report.events:
        say(indent(event_text(book.game_type, event), "  "))
    _say_rulings(book.game_type, report.rulings, report.notices)
    elsewhere = sorted({each.turn for each in docket_of(book, game, viewer).rulings} - {turn})
    if elsewhere:
        say(f"  (--rulings shows the rulings of {counted(len(elsewhere), 'other turn')})")
    for failure in report.mod_failures:
        say(f"  the mod {failure.mod} failed: {failure.error}")
    for note in verified.notes:
        say(f"  note: {note}")
    console.print(standings_table(standings, f"\nStandings after turn {turn}"))


def _show_docket(game_type: AnyGameType, docket: Docket, as_json: bool) -> None:
    if as_json:
        say_json(docket)
        return
    turns = sorted({each.turn for each in docket.rulings} | {each.turn for each in docket.notices})
    for turn in turns:
        say(f"Turn {turn}")
        rulings = [each for each in docket.rulings if each.turn == turn]
        _say_rulings(game_type, rulings, [each for each in docket.notices if each.turn == turn])
    if not turns:
        say("No judge has done anything in this game.")


def _say_rulings(game_type: AnyGameType, rulings: list[RulingView], notices: list[Notice]) -> None:
    entries = [(each.at_ms, ruling_lines(game_type, each)) for each in rulings]
    entries += [(each.at_ms, [notice_line(each)]) for each in notices]
    for _, lines in sorted(entries, key=lambda entry: entry[0]):
        say(indent("\n".join(lines), "  "))
