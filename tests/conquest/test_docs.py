"""The manual keeps up with the code, and its examples work."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from warlog_games.conquest.events import Announced
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.settings import Settings

DOCS = Path(__file__).resolve().parents[2] / "docs"
MANUAL = (DOCS / "conquest.md").read_text()
MOD_GUIDE = (DOCS / "mods.md").read_text()


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def tags(union):
    return [kind.__struct_config__.tag for kind in get_args(union)]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        (MANUAL, Settings.__struct_fields__),
        (MANUAL, list(CONQUEST.presets())),
        (MANUAL, tags(CONQUEST.shapes.order)),
        (MANUAL, tags(CONQUEST.shapes.action)),
        (MANUAL, tags(CONQUEST.shapes.report)),
        (MOD_GUIDE, tags(CONQUEST.shapes.effect)),
    ],
    ids=["settings", "presets", "orders", "actions", "events", "effects"],
)
def test_the_docs_name_them_all(page, names):
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_manuals_settings_and_orders_can_be_read():
    settings, orders = examples(MANUAL, "json")
    world = next(iter(CONQUEST.built_in_maps().values()))

    assert CONQUEST.read_settings(json.loads(settings), world, 4).teams == ((1, 3), (2, 4))
    assert len(msgspec.json.decode(orders, type=list[CONQUEST.shapes.order])) == 3


def test_the_guides_mod_raises_its_militia():
    example = {"__name__": "militia"}

    exec("\n".join(examples(MOD_GUIDE, "python")), example)

    assert Announced("militia", 0, "A militia rises.") in example["game"].report(1).events
