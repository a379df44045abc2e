from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.files import read_file
from warlog.terminal import CommandError, fault_line, say, say_json
from warlog_engine import Fault, MapReading, RefusalError
from warlog_engine.catalog import Catalog

_UNKNOWN_FORMAT = "unknown_format"


def check(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    drawing: Path | None = None,
    json: bool = False,
) -> int:
    """Read map files of any supported format, as an upload would.

    Parameters
    ----------
    files
        The format is told from the content.
    drawing
        An SVG whose shapes are joined to each map.
    json
        Print one JSON object for each file.
    """
    shapes = read_file(drawing) if drawing else None
    results = [_check(path, shapes, json) for path in files]
    return 0 if all(results) else 1


def _check(path: Path, drawing: bytes | None, as_json: bool) -> bool:
    reading, errors = None, []
    try:
        reading = _read(read_file(path), drawing)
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
    say(f"{path}: refused" if errors else f"{path}: ok, {kind}: {sizes}")
    for label, faults in (("error", errors), ("warning", warnings)):
        for fault in faults:
            say(f"  {label}: {fault_line(fault)}")
    return not errors


def _read(data: bytes, drawing: bytes | None) -> MapReading[Any]:
    """The verdict of the first game type that knows the format."""
    refusals = []
    for game_type in Catalog().newest_game_types().values():
        try:
            return game_type.read_map(data, drawing)
        except RefusalError as refusal:
            refusals.append(refusal)
    raise min(refusals, key=lambda each: any(f.rule == _UNKNOWN_FORMAT for f in each.faults))
