from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warlog.commands.maps import load_map
from warlog.files import read_file, write_file
from warlog.terminal import CommandError, counted, fault_line, say, say_json
from warlog_engine import RefusalError
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.warzone.importing import Imported, import_game

_MISMATCHES_SHOWN = 10


def import_games(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    map_file: Annotated[Path | None, Parameter(name="--map")] = None,
    out: Path | None = None,
    json: bool = False,
) -> int:
    """Submit the orders of Warzone's own exports to our rules, and compare every result.

    Parameters
    ----------
    files
        XML exports of bot games, or GameFeed JSON.
    map_file
        The map that the games were played on, unless they hold it.
    out
        A folder, in which each game that matches is written as a Warlog log.
    json
        Print one JSON object for each file.
    """
    if out is not None and len({path.stem for path in files}) < len({*map(Path.resolve, files)}):
        raise CommandError("--out names each log after its file, and two files share a name", 2)
    game_map = load_map(map_file) if map_file else None
    matched = sum(_import(path, game_map, out, json) for path in files)
    if not json and len(files) > 1:
        say(f"{matched} of {len(files)} games match.")
    return 0 if matched == len(files) else 1


def _import(path: Path, game_map: Map | None, out: Path | None, as_json: bool) -> bool:
    try:
        imported = import_game(read_file(path), game_map)
    except (RefusalError, CommandError) as error:
        _report_refusal(path, error, as_json)
        return False
    matches = not imported.mismatches
    if out is not None and matches and imported.log is not None:
        write_file(_log_path(out, path), imported.log)
    if as_json:
        found = {"mismatches": imported.mismatches, "unchecked": imported.unchecked}
        say_json({"file": str(path), "ok": matches, "turns": imported.turns, **found})
    else:
        _report(path, imported)
    return matches


def _log_path(out: Path, source: Path) -> Path:
    target = out / f"{source.stem}.jsonl"
    if target.resolve() == source.resolve():
        raise CommandError(f"{source}: the log would replace it; choose another --out")
    return target


def _report(path: Path, imported: Imported) -> None:
    verdict = "MISMATCH" if imported.mismatches else "ok"
    say(f"{path}: {verdict}, {counted(imported.turns, 'turn')}")
    for each in imported.mismatches[:_MISMATCHES_SHOWN]:
        turn = "" if each.turn is None else f"turn {each.turn}, "
        say(f"  {turn}{each.what}: Warzone has {each.expected}; we have {each.actual}")
    if (more := len(imported.mismatches) - _MISMATCHES_SHOWN) > 0:
        say(f"  and {more} more, which --json lists")
    for what in imported.unchecked:
        say(f"  not checked: {what}")


def _report_refusal(path: Path, error: RefusalError | CommandError, as_json: bool) -> None:
    faults = error.faults if isinstance(error, RefusalError) else ()
    causes = [fault_line(fault) for fault in faults] or [str(error).removeprefix(f"{path}: ")]
    if as_json:
        say_json({"file": str(path), "ok": False, "turns": 0, "mismatches": [], "errors": causes})
    else:
        say(f"{path}: refused: {'; '.join(causes)}")
