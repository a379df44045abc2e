"""The tabs of a stats sheet, their columns, and the headings that people give them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, field_validator

from warlog_games.nations import limits
from warlog_games.nations.names import folded, unknown


class Tab(NamedTuple):
    title: str
    keys: tuple[str, ...]
    """The columns that every row must fill."""
    columns: Mapping[str, str]
    """Each column's heading in an export, and after it the others that are understood."""


def _income(*names: str) -> str:
    forms = ("{} income", "income {}", "{} per day", "{} day", "daily {}", "{} production")
    return "|".join(form.format(name) for name in names for form in forms)


def _rating(*names: str) -> str:
    return "|".join(form.format(name) for name in names for form in ("{}", "{} rating", "{} level"))


_NATION = "Nation|country|nation name|country name"
_PROVINCE = "Province|region|territory|sector|tile|province name"

TABS: Mapping[str, Tab] = {
    "nations": Tab(
        "Nations",
        ("name",),
        {
            "name": f"{_NATION}|name|nations|countries",
            "size": "Size|country size|nation size",
            "stability": "Stability|s|stab",
            "capital": "Capital|capital city|capital province",
            "eco": "ECO|economy|money|treasury|eco stock",
            "food": "Food|fd|food stock",
            "fuel": "Fuel|f|oil|fuel stock",
            "ammo": "Ammo|ammunition|ammo stock",
            "eco_income": _income("ECO", "economy", "money") + "|income|daily income",
            "food_income": _income("Food", "fd"),
            "fuel_income": _income("Fuel", "f", "oil"),
            "ammo_income": _income("Ammo", "ammunition"),
            "ships": "Ships|warships|number of ships|ship count",
            "planes": "Planes|aircraft|number of planes|plane count",
            "navy": _rating("Navy", "naval"),
            "air_force": _rating("Air force", "airforce", "air"),
            "armor": _rating("Armor", "armour"),
            "guns": _rating("Guns", "gun"),
            "training": _rating("Training"),
            "experience": _rating("Experience", "exp", "xp"),
            "press_freedom": "Press freedom|press|freedom of the press|freedom of press",
            "allies": "Allies|ally|allied with|alliances",
            "far_from": "Far from|far|far away from",
            "overlord": "Puppet of|overlord",
        },
    ),
    "provinces": Tab(
        "Provinces",
        ("name",),
        {
            "name": f"{_PROVINCE}|name|provinces",
            "owner": f"Owner|owned by|{_NATION}",
            "controller": "Controller|controlled by|held by|occupier|occupied by",
            "status": "Status",
            "neighbours": "Neighbours|neighbors|borders|adjacent|adjacent to|connections",
            "coastal": "Coastal|coast|beach",
            "base": "Base|military base|bases",
            "days_held": "Days held|days occupied",
        },
    ),
    "units": Tab(
        "Units",
        ("nation", "type"),
        {
            "id": "Id|unit id",
            "nation": f"{_NATION}|owner",
            "type": "Type|unit type|unit",
            "province": f"{_PROVINCE}|location|position",
            "count": "Count|number|quantity|qty|amount",
            "army": "Army|combat group|group",
            "days_in_field": "Days in field|age",
            "crossing": "Crossing|invading by",
            "days_to_go": "Days to go|arrives in",
        },
    ),
    "wars": Tab(
        "Wars",
        ("attackers", "defenders"),
        {
            "attackers": "Attackers|attacker",
            "defenders": "Defenders|defender|target",
            "aim": "Aim|war aim|goal|war goal",
            "day": "Day|war day|day of war",
            "defender_losses": "Defender losses|units lost",
        },
    ),
    "occupations": Tab(
        "Occupations",
        ("occupier", "nation"),
        {
            "occupier": "Occupier",
            "nation": "Taken from|occupied nation",
            "days_held": "Days held|days occupied",
            "oppressed": "Oppressed|oppression",
            "days_oppressed": "Days oppressed",
        },
    ),
    "unit_types": Tab(
        "Unit types",
        ("name", "bp"),
        {
            "name": "Unit type|type|unit|name",
            "moves": "Moves|moves per day|moves day|speed",
            "bp": "BP|bp bonus",
            "eco_when_killed": "ECO when killed",
            "eco": "ECO",
            "food": "Food|fd",
            "fuel": "Fuel|f",
            "ammo_per_attack": "Ammo per attack|ammo",
            "recruit_days": "Days to recruit",
        },
    ),
    "world": Tab("World", ("name", "day"), {"name": "World", "day": "Day"}),
}

_IGNORE = "ignore"
_LONGEST_HEADING = 80


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(text))) or text.strip()


_BY_HEADING = {
    name: {
        words(heading): column
        for column, headings in tab.columns.items()
        for heading in (column, *headings.split("|"))
    }
    for name, tab in TABS.items()
}
_HEADINGS = dict.fromkeys(heading for headings in _BY_HEADING.values() for heading in headings)


class SheetOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    columns: dict[str, str] = Field(
        default={},
        max_length=limits.COLUMNS,
        description='Your heading, and the template\'s heading that it stands for or "ignore".',
    )

    @field_validator("columns")
    @classmethod
    def _match_loosely(cls, columns: dict[str, str]) -> dict[str, str]:
        for target in columns.values():
            if words(target) not in (*_HEADINGS, _IGNORE):
                raise ValueError(unknown("column", target[:_LONGEST_HEADING], _HEADINGS))
        return {words(heading): words(target) for heading, target in columns.items()}

    def column(self, tab: str, heading: str) -> str | None:
        """A mapping to a column that this tab lacks was meant for another tab."""
        known = _BY_HEADING[tab]
        for form in _forms(heading):
            mapped = self.columns.get(form, form)
            if mapped == _IGNORE:
                return None
            if column := known.get(mapped) or known.get(form):
                return column
        return None

    def passes_over_a_remark(self, tab: str, heading: str) -> bool:
        """One that may change the meaning, as in `Navy (ships)`, unlike `Food (FD)`."""
        written, bare = _forms(heading)
        remark = written.replace(bare, "", 1)
        if written in _BY_HEADING[tab] or written in self.columns or not re.search("[a-z]", remark):
            return False
        return self.column(tab, remark) != self.column(tab, heading)

    def knows(self, heading: str) -> bool:
        return any(form in _HEADINGS or form in self.columns for form in _forms(heading))

    def ignores(self, heading: str) -> bool:
        return any(self.columns.get(form) == _IGNORE for form in _forms(heading))


def heading_of(tab: str, column: str) -> str:
    return TABS[tab].columns[column].partition("|")[0]


def _forms(heading: str) -> tuple[str, str]:
    """As written, and without a remark in brackets: `Food (per day)`, but `Stability (%)`."""
    start = heading[:_LONGEST_HEADING]
    written, bare = words(start), re.sub(r"[(\[].*[)\]]", " ", start)
    return written, written if bare == start else words(bare)
