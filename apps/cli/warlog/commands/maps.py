from pathlib import Path

from cyclopts import App

from warlog.files import read_file, write_file
from warlog.terminal import CommandError, fault_line, say
from warlog_engine import RefusalError
from warlog_events.record import encode
from warlog_games.conquest.maps.built_in import built_in_maps
from warlog_games.conquest.maps.drawing import draw_svg
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.maps.reading import read_map

app = App(name="map", help="Generate or draw a conquest map.")


@app.command
def generate(territories: int, /, *, out: Path, seed: int = 1) -> None:
    """Make a connected map with shapes and fair bonuses, ready to upload.

    Parameters
    ----------
    territories
        How many.
    out
        The JSON file to write.
    seed
        The same seed and size give the same map.
    """
    made = generate_map(territories, seed)
    write_file(out, encode(made) + b"\n")
    say(f"{out}: {len(made.territories)} territories, {len(made.bonuses)} bonuses")


@app.command
def draw(file: Path, /, *, out: Path, drawing: Path | None = None) -> None:
    """Draw a map as SVG: from its shapes, else its coordinates, else a computed layout.

    Parameters
    ----------
    file
        A map file, or the name of a built-in map.
    out
        The SVG file to write.
    drawing
        An SVG whose shapes are joined to the map.
    """
    write_file(out, draw_svg(load_map(file, drawing)).encode())
    say(f"{out}: written")


def load_map(path: Path, drawing: Path | None = None) -> Map:
    if str(path) in built_in_maps() and not path.exists():
        data = encode(built_in_maps()[str(path)])
    else:
        data = read_file(path)
    try:
        return read_map(data, read_file(drawing) if drawing else None).map
    except RefusalError as refusal:
        causes = [fault_line(fault) for fault in refusal.faults] or [refusal.detail]
        raise CommandError("\n".join(f"{path}: {cause}" for cause in causes)) from None
