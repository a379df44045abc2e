from itertools import groupby
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich import box
from rich.table import Table
from rich.text import Text

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.past_games import blaming, check_turn
from warlog.terminal import CommandError, console, plain, say, say_json
from warlog_engine.audit.explanations import EVERY_TURN
from warlog_engine.audit.luck import luck_of
from warlog_engine.told_audit import LuckTotal

_Turn = Annotated[int, Parameter(validator=validators.Number(gte=0))]
_CELLS_A_DEVIATION = 3
_REACH = 3 * _CELLS_A_DEVIATION
_LEGEND = (
    "z is the luck in standard deviations. A bar starts at the expected value, |, and each dot is"
    " one deviation.\nFair dice put about 1 row in 20 beyond 2, and 1 in 370 beyond 3."
)


def luck(
    file: Path, /, *, from_turn: _Turn = 0, to_turn: _Turn | None = None, json: bool = False
) -> None:
    """Show how each seat's dice fell, against their expected values.

    Parameters
    ----------
    file
        A game's export. It is verified on the way.
    from_turn
        The first turn to count.
    to_turn
        The last turn to count. The default is the log's last.
    json
        Print one JSON object.
    """
    if to_turn is not None and to_turn < from_turn:
        raise CommandError("--to-turn comes before --from-turn", status=2)
    turns = EVERY_TURN[from_turn : None if to_turn is None else to_turn + 1]
    with blaming(file):
        verified, totals = luck_of(read_file(file, MAX_LOG_BYTES), turns)
    game = verified.game
    to_turn = game.last_resolved_turn if to_turn is None else to_turn
    check_turn(file, game, max(from_turn, to_turn))
    if json:
        say_json({"game": game.id, "from_turn": from_turn, "to_turn": to_turn, "luck": totals})
        return
    say(f"Game {game.id}, turns {from_turn} to {to_turn}")
    for measure, rows in groupby(totals, lambda total: total.measure):
        console.print(_table(measure, list(rows)))
    say(_LEGEND if totals else "No result in these turns was left to the dice.")


def _table(measure: str, rows: list[LuckTotal]) -> Table:
    table = Table(title=Text(f"\n{plain(measure)}"), title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("seat", "samples", "actual", "expected", "z"):
        table.add_column(heading, justify="right")
    table.add_column(f"{'unlucky':<{_REACH + 1}}{'lucky':>{_REACH}}", no_wrap=True)
    for row in rows:
        figures = (row.seat, row.samples, f"{row.actual:.0f}", f"{row.expected:.1f}")
        table.add_row(*map(str, figures), f"{row.z:+.2f}", Text(bar(row.z)))
    return table


def bar(z: float) -> str:
    """An arrow at its end means that it goes on."""
    length = round(abs(z) * _CELLS_A_DEVIATION)
    ruler = [" " if cell % _CELLS_A_DEVIATION else "." for cell in range(1, _REACH + 1)]
    filled = [*"#" * min(length, _REACH), *ruler[length:]]
    if length > _REACH:
        filled[-1] = ">" if z > 0 else "<"
    left, right = (ruler, filled) if z > 0 else (filled, ruler)
    return f"{''.join(reversed(left))}|{''.join(right)}"
