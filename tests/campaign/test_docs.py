"""The manual keeps up with the code, and its examples work."""

import re
from pathlib import Path
from typing import get_args

import pytest

from tests.campaign.kit import EXAMPLES, KNIGHT, Scene
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.guide import model
from warlog_games.campaign.orders import Rest
from warlog_games.campaign.state import Underway

DOCS = Path(__file__).parents[2] / "docs"
NOTES, GUIDE, JUDGING = (
    (DOCS / f"campaign-{page}.md").read_text() for page in ("notes", "guide", "judging")
)
SHAPES = CAMPAIGN.shapes
RECORDS = (model.Guide, model.Clan, model.Area, model.UnitType, model.Effect, model.Goal)


def tags(union):
    return [kind.__struct_config__.tag for kind in get_args(union)]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        (NOTES, tags(SHAPES.order | SHAPES.action | SHAPES.report)),
        (NOTES, [document.name for document in CAMPAIGN.documents]),
        (
            JUDGING,
            [*tags(SHAPES.decision), *SHAPES.settings.__struct_fields__, *CAMPAIGN.presets()],
        ),
        (GUIDE, [field for record in RECORDS for field in record.__struct_fields__]),
    ],
    ids=["orders and events", "documents", "decisions and settings", "guide"],
)
def test_the_docs_name_them_all(page, names):
    assert [name for name in names if not re.search(rf"`{name}[`.]", page)] == []


def test_the_example_note_is_accepted():
    note = (EXAMPLES / "note.txt").read_text()

    reading = Scene().add("Spearmen", "Field", 2).read(KNIGHT, note)

    assert note in NOTES
    assert (reading.faults, len(reading.orders)) == ([], 7)


def test_each_form_in_the_tables_reads_as_the_type_beside_it():
    war = Scene().add("Spearmen", "Field", 2)
    war["1a"].underway = Underway(Rest("1a"), 1)
    rows = re.findall(r"^\| (`.+?) \| (`.+?) \|", NOTES.partition("### At once")[0], re.M)

    for forms, types in rows:
        for form in re.findall(r"`([^`]+)`", re.sub(r"\(.*?\)", "", forms)):
            (order,) = war.read(KNIGHT, f"WAR\n{form}").orders
            assert f"`{order.__struct_config__.tag}`" in types
    assert len(rows) > 25
