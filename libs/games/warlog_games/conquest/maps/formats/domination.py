"""Domination's `.map`: numbered countries, with their borders in a section of their own."""

from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.lines import Line, Sections, require_sections


def read_domination(sections: Sections, findings: Findings) -> Draft:
    draft = Draft("domination", findings, _map_name(sections))
    for section, read in (
        ("continents", _read_continent),
        ("countries", _read_country),
        ("borders", _read_borders),
    ):
        for line in sections[section]:
            with findings.entry(line.number):
                read(_words(line), line.number, draft)
    require_sections(sections, "continents", "borders")
    return draft


def _words(line: Line) -> list[str]:
    return line.text.partition(";")[0].split()


def _name(words: list[str]) -> str:
    """The format has no quotes, so an underscore stands for a space."""
    return " ".join(words).replace("_", " ")


def _map_name(sections: Sections) -> str:
    lines = map(_words, sections["files"] + sections[""])
    settings = {key.lower(): " ".join(words) for key, *words in lines}
    return settings.get("name") or values.name_from_picture(settings.get("pic", ""))


def _read_continent(words: list[str], line: int, draft: Draft) -> None:
    if len(words) < 2:
        raise EntryError("malformed", "a continent is written: name value colour")
    has_colour = len(words) > 2 and (values.is_number(words[-2]) or not values.is_number(words[-1]))
    *name, value = words[:-1] if has_colour else words
    number = len(draft.bonuses) + 1
    draft.add_bonus(DraftGroup(number, _name(name), line, values.bonus_value(value)))


def _read_country(words: list[str], line: int, draft: Draft) -> None:
    position = None
    match words:
        case [number, *name, continent, x, y] if name:
            position = values.position(x, y)
        case [number, word, continent]:
            name = [word]
        case _:
            raise EntryError("malformed", "a country is written: id name continent x y")
    country = values.identifier(number)
    draft.add_territory(DraftTerritory(country, _name(name), line, position))
    draft.add_to_bonus(values.identifier(continent), country, line)


def _read_borders(words: list[str], line: int, draft: Draft) -> None:
    country = values.identifier(words[0])
    for neighbour in words[1:]:
        draft.add_border(country, values.identifier(neighbour), line)
