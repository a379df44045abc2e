"""A map as one self-contained SVG.

Colours are presentation attributes, so any CSS rule for `#Territory_<id>` overrides them.
"""

import math
from collections.abc import Iterator
from html import escape

from warlog_games.conquest.maps.colouring import NO_BONUS, bonus_colours, home_bonuses
from warlog_games.conquest.maps.geometry.outline import written, written_point
from warlog_games.conquest.maps.model import Bonus, Map, Territory
from warlog_games.conquest.maps.placement import placed
from warlog_games.conquest.maps.plain_text import plain
from warlog_games.conquest.maps.scene import Scene, Stroke

_SEA, _PAPER, _INK, _ROUTE = "#dcebf2", "#f8f5ee", "#2f3640", "#4a6580"
_LETTER_WIDTH = 0.58
_LEGEND_COLUMNS = 4
_MOST_IN_LEGEND = 40
_LEGEND_NAME_CHARACTERS = 30


def draw_svg(game_map: Map) -> str:
    if not (game_map.width and game_map.height):
        game_map = placed(game_map, {t.id: complex(t.x, t.y) for t in game_map.territories}, {})
    scene, homes = Scene(game_map), home_bonuses(game_map)
    colours = bonus_colours(game_map, homes)
    listed = [bonus for bonus in game_map.bonuses if bonus.id in colours]
    legend, legend_height = _legend(game_map, listed, colours)
    width, height = game_map.width, game_map.height + legend_height
    shapes: list[str] = []
    discs: list[str] = []
    for territory in game_map.territories:
        home = homes.get(territory.id)
        element = _territory(scene, territory, home, colours[home.id] if home else NO_BONUS)
        (shapes if territory.id in scene.outlines else discs).append(element)

    edge = f'stroke="{_INK}" stroke-width="{written(scene.unit / 80)}" stroke-linejoin="round"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        f' font-family="system-ui, sans-serif" fill="{_INK}">',
        f"<title>{_escaped(game_map.name)}</title>",
        f'<rect class="sea" width="{width}" height="{height}" fill="{_SEA}"/>',
        *_group(f'class="shapes" fill-rule="evenodd" {edge}', shapes),
        *_borders(scene),
        *_group(f'class="discs" {edge}', discs),
        *_group(
            'class="names" text-anchor="middle" pointer-events="none"',
            [_name(scene, territory) for territory in game_map.territories],
        ),
        *legend,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _escaped(name: str) -> str:
    return escape(plain(name))


def _group(attributes: str, children: list[str]) -> list[str]:
    return [f"<g {attributes}>", *children, "</g>"] if children else []


def _territory(scene: Scene, territory: Territory, home: Bonus | None, colour: str) -> str:
    if outline := scene.outlines.get(territory.id):
        tag, geometry = "path", f'd="{outline.path_data()}"'
    else:
        radius = written(scene.disc_radius)
        tag, geometry = "circle", f'cx="{territory.x}" cy="{territory.y}" r="{radius}"'
    title = _escaped(territory.name + (f" ({home.name}, {home.value:+})" if home else ""))
    return (
        f'<{tag} id="Territory_{territory.id}" fill="{colour}" {geometry}>'
        f"<title>{title}</title></{tag}>"
    )


def _borders(scene: Scene) -> Iterator[str]:
    strokes = list(scene.unseen_borders())
    if not strokes:
        return
    weight = scene.unit / 45
    lines = "".join(f"M{written_point(start)}L{written_point(end)}" for start, end, _ in strokes)
    dashes = f' stroke-dasharray="{written(weight * 2.5)}"' if scene.outlines else ""
    yield f'<g class="borders" pointer-events="none" stroke="{_ROUTE}" stroke-linecap="round">'
    yield f'<path fill="none" stroke-width="{written(weight)}"{dashes} d="{lines}"/>'
    if scene.outlines:
        dots = "".join(f"M{written_point(end)}h0" for stroke in strokes for end in stroke[:2])
        yield f'<path class="ports" stroke-width="{written(weight * 3.2)}" d="{dots}"/>'
    if heads := "".join(_arrowhead(each, scene.unit / 6) for each in strokes if each.has_arrow):
        yield f'<path class="arrows" stroke="none" fill="{_ROUTE}" d="{heads}"/>'
    yield "</g>"


def _arrowhead(stroke: Stroke, size: float) -> str:
    way = stroke.start - stroke.end or 1
    back = way / abs(way) * size
    corners = (stroke.end, stroke.end + back * (1 + 0.4j), stroke.end + back * (1 - 0.4j))
    return "M" + "L".join(map(written_point, corners)) + "Z"


def _name(scene: Scene, territory: Territory) -> str:
    lines = _wrapped(plain(territory.name))
    fitting = scene.label_width(territory.id) / _LETTER_WIDTH / max(1, *map(len, lines))
    has_shape = territory.id in scene.outlines
    usual = scene.unit / (6 if has_shape else 4.8)
    size = max(min(usual, fitting * 0.9), usual * 0.7)
    top = territory.y + (-size * len(lines) / 2 if has_shape else scene.disc_radius + size / 10)
    return "".join(
        f'<text x="{territory.x}" y="{written(top + size * (row + 0.85))}"'
        f' font-size="{written(size)}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )


def _wrapped(name: str) -> list[str]:
    """A long name on two lines, broken at the space nearest to its middle."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if len(name) <= 10 or not spaces:
        return [name]
    middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
    return [name[:middle], name[middle + 1 :]]


def _legend(game_map: Map, bonuses: list[Bonus], colours: dict[int, str]) -> tuple[list[str], int]:
    """A strip below the map, and its height."""
    if not 0 < len(bonuses) <= _MOST_IN_LEGEND:
        return [], 0
    size = game_map.width / 100
    height = math.ceil((math.ceil(len(bonuses) / _LEGEND_COLUMNS) * 1.7 + 1.3) * size)
    parts = [
        f'<rect y="{game_map.height}" width="{game_map.width}" height="{height}" fill="{_PAPER}"/>'
    ]
    for index, bonus in enumerate(bonuses):
        row, column = divmod(index, _LEGEND_COLUMNS)
        x = (2.5 + column * 96 / _LEGEND_COLUMNS) * size
        y = game_map.height + (1.5 + row * 1.7) * size
        name = _escaped(bonus.name[:_LEGEND_NAME_CHARACTERS])
        parts.append(
            f'<circle cx="{written(x)}" cy="{written(y)}" r="{written(size * 0.6)}"'
            f' fill="{colours[bonus.id]}"/><text x="{written(x + size * 1.1)}"'
            f' y="{written(y + size * 0.35)}">{name} {bonus.value:+}</text>'
        )
    return _group(f'class="legend" font-size="{written(size)}"', parts), height
