from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.terminal import CommandError, console, say, say_json, standings_table
from warlog_engine import RefusalError, Viewer
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import Game, evolve
from warlog_engine.verify import Verified, verify
from warlog_engine.views import standings_of
from warlog_events.export import LogError
from warlog_events.record import encode, recast


def replay(
    file: Path,
    /,
    *,
    turn: int | None = None,
    seat: Annotated[str | None, Parameter(name="--as")] = None,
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
    json
        Print one JSON object, which also holds the view after the turn.
    """
    try:
        verified = verify(read_file(file, MAX_LOG_BYTES))
        game, book = verified.game, verified.book
        turn = game.last_resolved_turn if turn is None else turn
        opened, closed = turn_places(game, turn)
    except (LogError, RefusalError) as error:
        raise CommandError(f"{file}: {error}") from None
    viewer = _viewer(game, seat)
    account = game.accounts.get(viewer.seat or 0)
    outcomes = verified.outcomes[opened - 1 : closed]
    report = turn_report(book, game, turn, outcomes, account, lift_fog=viewer.sees_all)
    then = _game_at(verified, closed)
    standings = standings_of(book, then, Viewer(viewer.seat, viewer.sees_all or then.finished))
    if json:
        whole = recast(report, dict[str, Any])
        say_json(
            {"game": game.id, **whole, "standings": standings.standings, "notes": verified.notes}
        )
        return
    say(f"Game {game.id}, turn {turn} of {game.last_resolved_turn}")
    for event in recast(report.events, list[Any]):
        say(f"  {_in_words(event)}")
    for failure in report.mod_failures:
        say(f"  the mod {failure.mod} failed: {failure.error}")
    for note in verified.notes:
        say(f"  note: {note}")
    console.print(standings_table(standings.standings, f"\nStandings after turn {turn}"))


def _viewer(game: Game, named: str | None) -> Viewer:
    if named is None or named.lower() == "spectator":
        return Viewer(sees_all=named is None)
    seats = {str(seat): seat for seat in sorted(game.accounts)}
    if named not in seats:
        raise CommandError(f"--as takes `spectator` or one of the seats {', '.join(seats)}")
    return Viewer(seats[named])


def _game_at(verified: Verified, count: int) -> Game:
    game = None
    for outcome in verified.outcomes[:count]:
        game = evolve(verified.game.id, game, outcome, outcome.number)
    assert game is not None
    return game


def _in_words(event: Any) -> str:
    if not isinstance(event, dict):
        return str(event)
    fields = [
        f"{name}={value if isinstance(value, str) else encode(value).decode()}"
        for name, value in event.items()
        if name != "type" and value is not None and value is not False and value != []
    ]
    return f"{event.get('type', ''):<14} {' '.join(fields)}".replace("\n", " ")
