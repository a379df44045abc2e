"""Conquest's `.map`, where everything goes by name. Ids count from 1 in the file's order."""

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft, DraftGroup, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.lines import Line, Sections, require_sections
from warlog_games.conquest.maps.plain_text import plain, quoted


def read_conquest(sections: Sections, findings: Findings) -> Draft:
    draft = Draft("conquest", findings, _map_name(sections["map"]))
    for line in sections["continents"]:
        with findings.entry(line.number):
            _read_continent(line, draft)
    references = []
    for line in sections["territories"]:
        with findings.entry(line.number):
            references.append(_read_territory(line, draft))
    require_sections(sections, "Continents")
    findings.stop_if_incomplete()
    _resolve(references, draft)
    return draft


def _map_name(lines: list[Line]) -> str:
    pairs = (line.text.partition("=") for line in lines)
    settings = {key.strip().lower(): value.strip() for key, _, value in pairs}
    return settings.get("name") or values.name_from_picture(settings.get("image", ""))


def _read_continent(line: Line, draft: Draft) -> None:
    name, _, value = line.text.rpartition("=")
    if not name:
        raise EntryError("malformed", "a continent is written: name=value")
    number = len(draft.bonuses) + 1
    draft.add_bonus(DraftGroup(number, name.strip(), line.number, values.bonus_value(value)))


def _read_territory(line: Line, draft: Draft) -> str:
    """Add the territory, and return the rest of its line: the names that it refers to."""
    text = line.text if "," in line.text else line.text.replace("\t", ",")
    fields = text.split(",", 3)
    if len(fields) < 4 or not fields[0]:
        raise EntryError("malformed", "a territory is written: name,x,y,continent,neighbour,...")
    name, x, y, references = fields
    number = len(draft.territories) + 1
    draft.add_territory(DraftTerritory(number, name.strip(), line.number, values.position(x, y)))
    return references


def _resolve(references: list[str], draft: Draft) -> None:
    findings = draft.findings
    continents = _ids_by_name(draft.bonuses, findings)
    territories = _ids_by_name(draft.territories, findings)
    findings.stop_if_wrong()
    for territory, names in zip(draft.territories, references, strict=True):
        continent, *neighbours = map(str.strip, names.split(","))
        who, place = quoted(territory.name), territory.place
        if bonus := continents.get(_key(continent)):
            draft.add_to_bonus(bonus, territory.id, place)
        else:
            message = f"{who} is in the continent {quoted(continent)}, which does not exist"
            findings.error("unknown_bonus", message, place)
        for name in filter(None, neighbours):
            if neighbour := territories.get(_key(name)):
                draft.add_border(territory.id, neighbour, place)
            else:
                message = f"{who} borders {quoted(name)}, which does not exist"
                findings.error("border_to_nowhere", message, place)


def _ids_by_name(
    entries: list[DraftGroup] | list[DraftTerritory], findings: Findings
) -> dict[str, int]:
    firsts: dict[str, DraftGroup | DraftTerritory] = {}
    for entry in entries:
        first = firsts.setdefault(_key(entry.name), entry)
        if first is not entry:
            message = f"the name {quoted(entry.name)} is already taken on line {first.place}"
            findings.error("duplicate_id", message, entry.place)
    return {key: entry.id for key, entry in firsts.items()}


def _key(name: str) -> str:
    return plain(name[: limits.NAME_CHARACTERS + 1]).casefold()
