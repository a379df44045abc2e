from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.files import read_file
from warlog.map_files import read_by_any, typed_options
from warlog.terminal import CommandError, fault_line, say, say_json
from warlog_engine import Fault, MapReading, RefusalError
from warlog_engine.catalog import AnyGameType, Catalog, read_map

_Reader = Callable[[bytes], tuple[AnyGameType, MapReading[Any]]]


def check(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    game: str | None = None,
    companion: Annotated[Path | None, Parameter(name=("--companion", "--drawing"))] = None,
    options: str | None = None,
    json: bool = False,
) -> int:
    """Read maps, worlds, sheets or guides of any supported format, as an upload would.

    Parameters
    ----------
    files
        The game type and the format are told from the content.
    game
        Read them as files of this game type.
    companion
        A second file to join to each: a map's drawing, or a map for a sheet's provinces.
    options
        A JSON object of the game type's options for reading, such as names of columns.
    json
        Print one JSON object for each file.
    """
    game_type = Catalog().newest_game_type(game) if game else None
    second, typed = read_file(companion) if companion else None, typed_options(options)

    def read(data: bytes) -> tuple[AnyGameType, MapReading[Any]]:
        if game_type is None:
            return read_by_any(data, second, typed)
        return game_type, read_map(game_type, data, second, typed)

    results = [_check(path, read, json) for path in files]
    return 0 if all(results) else 1


def _check(path: Path, read: _Reader, as_json: bool) -> bool:
    game_type, reading, errors = None, None, []
    try:
        game_type, reading = read(read_file(path))
    except RefusalError as refusal:
        errors = list(refusal.faults) or [Fault(refusal.code, refusal.detail)]
    except CommandError as error:
        errors = [Fault("unreadable", str(error).removeprefix(f"{path}: "))]
    kind, counts = (reading.kind, dict(reading.counts)) if reading else (None, {})
    warnings = list(reading.warnings) if reading else []
    if as_json:
        found = {"kind": kind, "counts": counts, "warnings": warnings, "errors": errors}
        say_json({"file": str(path), "ok": not errors, **found})
        return not errors
    sizes = ", ".join(f"{count} {name}" for name, count in counts.items())
    say(f"{path}: ok, {kind}: {sizes} (for {game_type.name})" if game_type else f"{path}: refused")
    for label, faults in (("error", errors), ("warning", warnings)):
        for fault in faults:
            say(f"  {label}: {fault_line(fault)}")
    return not errors
