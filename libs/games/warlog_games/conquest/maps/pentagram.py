"""The built-in map of the Pentagram mod: five stars that stand in a star.

A territory's id is ten times its star plus its place: 0 for the centre, 1 to 5 for the corners.
"""

import cmath
from itertools import product

from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.model import Bonus, Map, Territory, TerritoryId
from warlog_games.conquest.maps.placement import with_geometry

_STARS = dict(enumerate(("Spirit", "Water", "Fire", "Earth", "Air"), start=1))
_CENTRE = 0
_PLACES = range(6)
_STAR_VALUE = 4

_SIZE = 1_500, 1_380
"""Wide enough that no border between two stars is drawn as leaving by the side."""
_MIDDLE = 750 + 750j
_TO_STAR, _TO_TIP, _TO_NOTCH, _TO_LABEL = 460, 250, 120, 142


def pentagram_map() -> Map:
    lands = {_id(star, place): (star, place) for star, place in product(_STARS, _PLACES)}
    territories = [
        Territory(land, f"{_STARS[star]} {place or 'Heart'}", _neighbours(star, place))
        for land, (star, place) in lands.items()
    ]
    bonuses = [
        Bonus(star, name, _STAR_VALUE, tuple(_id(star, place) for place in _PLACES))
        for star, name in _STARS.items()
    ]
    return with_geometry(
        Map("Pentagram", tuple(territories), tuple(bonuses)),
        {
            land: _at(star, place, _TO_LABEL if place else 0)
            for land, (star, place) in lands.items()
        },
        {land: _outline(star, place) for land, (star, place) in lands.items()},
        _SIZE,
    )


def _id(star: int, place: int) -> TerritoryId:
    return 10 * star + place


def _neighbours(star: int, place: int) -> tuple[TerritoryId, ...]:
    """The rest of its star, and its like in the others. The mod decides which way armies go."""
    linked = {_id(star, each) for each in _PLACES} | {_id(each, place) for each in _STARS}
    return tuple(sorted(linked - {_id(star, place)}))


def _outline(star: int, place: int) -> Outline:
    if place == _CENTRE:
        return Outline.polygon([_at(star, corner + 0.5, _TO_NOTCH) for corner in _PLACES[1:]])
    before, after = (_at(star, place + side, _TO_NOTCH) for side in (-0.5, 0.5))
    return Outline.polygon([before, _at(star, place, _TO_TIP), after])


def _at(star: int, corner: float, distance: int) -> complex:
    point = _MIDDLE + _TO_STAR * _towards(star) + distance * _towards(corner)
    return complex(round(point.real), round(point.imag))


def _towards(corner: float) -> complex:
    """Corner 1 is at the top, and the others follow clockwise."""
    return -1j * cmath.rect(1, cmath.tau * (corner - 1) / 5)
