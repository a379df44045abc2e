"""Following each name in a guide to the thing that it means."""

from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import category

from msgspec.structs import replace

from warlog_games.campaign.guide.model import Area, Clan, Guide, Leaning, Side, UnitType
from warlog_games.campaign.names import LONGEST_NAME, folded, named, unknown
from warlog_games.campaign.typed_records import MOST_PROBLEMS, Place, Problem, TypingError, problem


class Linker:
    """Spells each reference as its target is spelled, and makes every border run both ways."""

    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self._places = [*guide.areas, *guide.seas]
        self._spelling = {folded(name): name for name in self._places}
        self._problems: list[Problem] = []

    def linked(self) -> Guide:
        guide = self._guide
        self._distinct((("areas",), guide.areas), (("seas",), guide.seas))
        self._distinct((("sides",), guide.sides), (("clans",), guide.clans))
        self._distinct((("special_units",), guide.special_units))
        if any(category(character) == "Cc" for character in guide.title):
            self._fail(("title",), "bad_name", "A title is one line, with no control characters.")
        self._numbers()
        borders = self._borders()
        areas = {name: self._area(name, area, borders[name]) for name, area in guide.areas.items()}
        clans = {name: self._clan(name, clan, areas) for name, clan in guide.clans.items()}
        sides = {name: self._side(name, side, clans) for name, side in guide.sides.items()}
        for name, special in guide.special_units.items():
            self._unit(("special_units", name), special, Clan(""))
        if self._problems:
            raise TypingError(self._problems)
        seas = {name: replace(sea, borders=borders[name]) for name, sea in guide.seas.items()}
        return replace(guide, sides=sides, clans=clans, areas=areas, seas=seas)

    def _fail(self, place: Place, rule: str, message: str) -> None:
        self._problems.append(problem(place, rule, message))
        if len(self._problems) >= MOST_PROBLEMS:
            raise TypingError(self._problems)

    def _find(self, place: Place, noun: str, typed: str, names: Iterable[str]) -> str:
        names = list(names)
        if (name := named(typed, names)) is None:
            self._fail(place, "unknown_name", unknown(noun, typed, names))
        return name or typed

    def _distinct(self, *tables: tuple[Place, Iterable[str]]) -> None:
        seen: dict[str, str] = {}
        for place, names in tables:
            for name in names:
                if not folded(name) or not name.isprintable() or set(name) & set(",;:"):
                    message = "A name needs a letter or digit, and no comma, colon or semicolon."
                    self._fail((*place, name), "bad_name", message)
                elif len(folded(name)) > LONGEST_NAME:
                    self._fail((*place, name), "bad_name", "Spelled out, this name is too long.")
                elif folded(name) in seen:
                    message = f'A note could not tell this from "{seen[folded(name)]}".'
                    self._fail((*place, name), "same_name", message)
                seen[folded(name)] = name

    def _numbers(self) -> None:
        taken: dict[int, str] = {}
        for name, area in self._guide.areas.items():
            if area.number is not None and taken.setdefault(area.number, name) != name:
                message = f"{taken[area.number]} has this number too."
                self._fail(("areas", name, "number"), "same_number", message)

    def _borders(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, set[str]] = {name: set() for name in self._places}
        tables: dict[str, Mapping[str, Any]] = {
            "areas": self._guide.areas,
            "seas": self._guide.seas,
        }
        for table, entries in tables.items():
            for name, entry in entries.items():
                for typed in entry.borders:
                    place, other = (table, name, "borders"), self._spelling.get(folded(typed))
                    if other is None:
                        self._fail(place, "unknown_name", unknown("area", typed, self._places))
                    elif other == name:
                        self._fail(place, "own_border", "An area cannot border on itself.")
                    else:
                        found[name].add(other)
                        found[other].add(name)
        return {name: tuple(sorted(others)) for name, others in found.items()}

    def _area(self, name: str, area: Area, borders: tuple[str, ...]) -> Area:
        guide, place = self._guide, ("areas", name)
        if area.port and not any(other in guide.seas for other in borders):
            self._fail((*place, "port"), "inland_port", "A port must border on a sea.")
        holder = area.holder and self._find((*place, "holder"), "clan", area.holder, guide.clans)
        leanings: dict[str, Leaning] = {
            self._find(
                (*place, "leanings", whom), "clan or side", whom, [*guide.clans, *guide.sides]
            ): leaning
            for whom, leaning in area.leanings.items()
        }
        return replace(area, borders=borders, holder=holder, leanings=leanings)

    def _clan(self, name: str, clan: Clan, areas: Mapping[str, Area]) -> Clan:
        place = ("clans", name)
        self._distinct(((*place, "units"), clan.units))
        spells = [spell.name for school in clan.schools.values() for spell in school]
        self._distinct(((*place, "schools"), spells), ((*place, "skills"), clan.skills))
        if not clan.units:
            self._fail(place, "no_units", "A clan needs at least one entry under units.")
        capital = clan.capital and self._find((*place, "capital"), "area", clan.capital, areas)
        if capital in areas and areas[capital or ""].holder != name:
            self._fail((*place, "capital"), "capital_not_held", f"{name} does not hold {capital}.")
        if clan.kind == "military" and not capital:
            self._fail(place, "no_capital", "A military clan needs a capital.")
        ports = [port for port, area in areas.items() if area.port]
        return replace(
            clan,
            side=self._find((*place, "side"), "side", clan.side, self._guide.sides),
            capital=capital,
            units={
                title: self._unit((*place, "units", title), unit, clan)
                for title, unit in clan.units.items()
            },
            fleets=tuple(
                replace(fleet, port=self._find((*place, "fleets", n), "port", fleet.port, ports))
                for n, fleet in enumerate(clan.fleets)
            ),
        )

    def _unit(self, place: Place, unit: UnitType, clan: Clan) -> UnitType:
        if clan.kind == "military" and (unit.schools or unit.skills):
            message = "Only the units of a support clan have schools and skills."
            self._fail(place, "not_a_support_unit", message)
            return unit
        schools = [self._find((*place, "schools"), "school", x, clan.schools) for x in unit.schools]
        skills = [self._find((*place, "skills"), "skill", x, clan.skills) for x in unit.skills]
        return replace(unit, schools=tuple(schools), skills=tuple(skills))

    def _side(self, name: str, side: Side, clans: Mapping[str, Clan]) -> Side:
        place, areas = ("sides", name, "goal"), self._guide.areas
        if not any(clan.side == name for clan in clans.values()):
            self._fail(place[:2], "empty_side", "No clan is on this side.")
        if side.goal is None:
            return side
        if not (side.goal.hold or side.goal.areas) or side.goal.areas > len(areas):
            message = f"A goal names areas to hold, or a number of areas up to {len(areas)}."
            self._fail(place, "bad_goal", message)
        hold = tuple(self._find((*place, "hold"), "area", each, areas) for each in side.goal.hold)
        return replace(side, goal=replace(side.goal, hold=hold))
