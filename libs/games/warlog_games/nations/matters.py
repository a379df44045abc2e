"""What the rules put before the judges."""

from typing import Literal

from warlog_engine import Record
from warlog_games.nations.state import Aim, Name, Text


class _Matter(Record, tag_field="type"):
    pass


class Declaration(_Matter, tag="declaration"):
    attacker: Name
    target: Name
    aim: Aim
    aim_text: Text = ""


class FreeAim(_Matter, tag="aim"):
    war: int
    winner: Name
    loser: Name
    aim_text: Text


class Annexation(_Matter, tag="annexation"):
    occupier: Name
    nation: Name
    status: Literal["core", "autonomous"]
    provinces: int
    days_held: int
    days_oppressed: int


Matter = Declaration | FreeAim | Annexation
