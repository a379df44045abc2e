"""Where a shape's name and armies go. The centre of a crescent or a ring lies outside it."""

from warlog_games.conquest.maps.geometry.outline import Box, Outline, area, edges

_Edge = tuple[complex, complex]

_HEIGHTS_TRIED = (0.5, 0.37, 0.63, 0.2, 0.8)


def label_point(outline: Outline) -> complex:
    """A point inside the largest part, with as much room around it as a few tries find."""
    rings = outline.rings()
    box = Box.around(max(rings, key=area))
    sides = [edge for ring in rings for edge in edges(ring)]
    mirrored = [(complex(a.imag, a.real), complex(b.imag, b.real)) for a, b in sides]
    best, most_room = box.centre, 0.0
    for share in _HEIGHTS_TRIED:
        y = box.top + share * box.height
        spans = [span for span in _spans(sides, y) if box.left <= sum(span) / 2 <= box.right]
        left, right = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
        x = (left + right) / 2
        for top, bottom in _spans(mirrored, x):
            room = (right - left) * min(y - top, bottom - y)
            if room > most_room:
                best, most_room = complex(x, y), room
    return best


def _spans(sides: list[_Edge], y: float) -> list[tuple[float, float]]:
    """The stretches of a level line that lie inside the shape."""
    crossings = sorted(
        a.real + (b.real - a.real) * ((y - a.imag) / (b.imag - a.imag))
        for a, b in sides
        if (a.imag > y) != (b.imag > y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))
