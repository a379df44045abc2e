"""Expanding groups, and setting each thing in its final place."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from warlog_games.arena.space import vectors
from warlog_games.arena.space.angles import bearing
from warlog_games.arena.space.vectors import IDENTITY, Matrix, Vector, chained, length, mapped
from warlog_games.arena.teams import Colour
from warlog_games.arena.worlds import fixtures
from warlog_games.arena.worlds.model import Area, Base, Solid, Surface, Teleporter, Weapon, Zone
from warlog_games.arena.worlds.placement import overlaid
from warlog_games.arena.worlds.polygons import has_area
from warlog_games.arena.worlds.solids import MOST_SOLIDS, Shape, check_count
from warlog_games.arena.worlds.text import LARGEST_NUMBER, LONGEST_NAME, Line, Warnings, quoted

Thing = Shape | fixtures.Fixture

MOST_FIXTURES = 500
"""Of each kind: bases, teleporters, zones and weapons."""
_DEEPEST_GROUP = 50
_LEAN = 1e-6
_THINNEST_OPENING = 0.001
_UNSCALED: Vector = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class _Setting:
    """What the groups around a thing impose on it."""

    matrix: Matrix = IDENTITY
    surface: Surface = Surface()  # noqa: RUF009
    team: Colour | None = None
    prefix: str = ""


class Assembly:
    def __init__(self, things: Mapping[str | None, list[Thing]], warnings: Warnings) -> None:
        self.surfaces: dict[Surface, int] = {}
        self.solids: list[Solid] = []
        self.bases: list[Base] = []
        self.teleporters: list[Teleporter] = []
        self.zones: list[Zone] = []
        self.weapons: list[Weapon] = []
        self.obstacles = 0
        self._things, self._warnings = things, warnings
        self._solid_count = self._group_count = 0
        self._warned: set[tuple[str | None, int]] = set()
        # Counting first is quick, however much a few nested groups would come to.
        self._count(None, ())
        self._expand(None, (), _Setting())

    def _members(self, name: str | None, within: tuple[str, ...]) -> Iterator[Thing]:
        for thing in self._things[name]:
            if isinstance(thing, fixtures.GroupPlan):
                self._group_count += 1
                if thing.definition not in self._things:
                    self._warn(thing.head, "unknown_definition", "is not defined")
                    continue
                if thing.definition in within:
                    self._warn(thing.head, "recursive_group", "holds itself, and is cut off here")
                    continue
            yield thing

    def _warn(self, line: Line, rule: str, problem: str) -> None:
        if (line.file, line.number) not in self._warned:
            self._warned.add((line.file, line.number))
            self._warnings.add(line, rule, f"{quoted(line.name())} {problem}")

    def _count(self, name: str | None, within: tuple[str, ...]) -> None:
        for thing in self._members(name, within):
            if not isinstance(thing, fixtures.GroupPlan):
                self._solid_count += max(len(thing.faces), 1) if isinstance(thing, Shape) else 1
                check_count(thing.head, self._solid_count)
            elif len(within) >= _DEEPEST_GROUP or self._group_count > 2 * MOST_SOLIDS:
                limits = f"go {_DEEPEST_GROUP} deep, and come to {2 * MOST_SOLIDS}"
                thing.head.refuse("too_large", f"groups may {limits}")
            else:
                self._count(thing.definition, (*within, thing.definition))

    def _expand(self, name: str | None, within: tuple[str, ...], setting: _Setting) -> None:
        seen: Counter[str | None] = Counter()
        for thing in self._members(name, within):
            match thing:
                case Shape():
                    self._add_shape(thing, setting)
                case fixtures.GroupPlan(place=place, definition=definition):
                    label = place.name or f"/{definition}/{seen[definition]}"
                    seen[definition] += 1
                    inner = _Setting(
                        chained(place.matrix(), setting.matrix),
                        overlaid(place.surface, setting.surface),
                        setting.team or thing.team,
                        f"{setting.prefix}{label}:",
                    )
                    self._expand(definition, (*within, definition), inner)
                case fixtures.TeleporterPlan():
                    self._add_teleporter(thing, setting, thing.place.name or f"/t{seen[None]}")
                    seen[None] += 1
                case _:
                    self._add_fixture(thing, setting)
            counts = len(self.bases), len(self.teleporters), len(self.zones), len(self.weapons)
            if max(counts) > MOST_FIXTURES:
                thing.head.refuse(
                    "too_large", f"a world may have {MOST_FIXTURES} of each {thing.head.key}"
                )

    def _add_shape(self, shape: Shape, setting: _Setting) -> None:
        matrix = _checked(shape.head, chained(shape.matrix, setting.matrix))
        surface = overlaid(shape.surface, setting.surface)
        if shape.kind != "face":
            self.solids.append(Solid(self.obstacles, shape.kind, matrix, self._index(surface)))
        order = 1 if vectors.determinant(matrix) > 0.0 else -1
        for face, coat in shape.faces:
            corners = tuple(mapped(matrix, corner) for corner in face[::order])
            if has_area(corners):
                index = self._index(overlaid(coat, surface))
                self.solids.append(Solid(self.obstacles, "face", corners, index))
        self.obstacles += 1

    def _add_teleporter(self, plan: fixtures.TeleporterPlan, setting: _Setting, name: str) -> None:
        if len(setting.prefix + name) > LONGEST_NAME:
            message = f"a name may have {LONGEST_NAME} characters, with those of its groups"
            plan.head.refuse("too_large", message)
        width, breadth, height = plan.place.size
        size = (width, breadth + plan.border, height)
        area = _upright(plan, setting, size)
        border = plan.border * _upright(plan, setting, _UNSCALED).size[1]
        x, y, z = (max(side, _THINNEST_OPENING) for side in area.size)
        opening = replace(area, size=(x, y, z))
        surface = self._index(overlaid(plan.place.surface, setting.surface))
        self.teleporters.append(
            Teleporter(setting.prefix + name, self.obstacles, opening, border, surface, ((), ()))
        )
        self.obstacles += 1

    def _add_fixture(self, plan: fixtures.Fixture, setting: _Setting) -> None:
        place = plan.place
        match plan:
            case fixtures.BasePlan():
                if (team := setting.team or plan.team) is None:
                    plan.head.refuse("malformed", "a base needs a 'color' from 1 to 4")
                self.bases.append(Base(team, _upright(plan, setting, place.size), plan.on_capture))
                self._add_shape(Shape(plan.head, place.matrix(), "box", place.surface, []), setting)
            case fixtures.ZonePlan():
                self.zones.append(replace(plan.zone, area=_upright(plan, setting, place.size)))
            case fixtures.WeaponPlan():
                matrix = _checked(plan.head, chained(place.matrix(_UNSCALED), setting.matrix))
                aim = vectors.unit(vectors.mapped_direction(matrix, plan.weapon.aim))
                self.weapons.append(replace(plan.weapon, position=matrix[3], aim=aim))

    def _index(self, surface: Surface) -> int:
        return self.surfaces.setdefault(surface, len(self.surfaces))


def _checked(head: Line, matrix: Matrix) -> Matrix:
    if not all(abs(number) <= LARGEST_NUMBER for column in matrix for number in column):
        head.refuse("out_of_range", f"this {head.key} reaches further than 1e9")
    x, y, z = (vectors.unit(column) for column in matrix[:3])
    if abs(vectors.dot(vectors.cross(x, y), z)) < 1e-9:
        head.refuse("unsupported_geometry", f"its transforms squash this {head.key} flat")
    return matrix


def _upright(plan: fixtures.Fixture, setting: _Setting, size: Vector) -> Area:
    x, y, z, position = _checked(plan.head, chained(plan.place.matrix(_UNSCALED), setting.matrix))
    forward, left, up = vectors.unit(x), vectors.unit(y), vectors.unit(z)
    if max(abs(forward[2]), abs(left[2]), 1.0 - up[2], abs(vectors.dot(forward, left))) > _LEAN:
        message = f"a tilted or sheared {plan.head.key} cannot be simulated"
        plan.head.refuse("unsupported_geometry", message)
    extents = (size[0] * length(x), size[1] * length(y), size[2] * length(z))
    return Area(position, bearing(x[0], x[1]), extents)
