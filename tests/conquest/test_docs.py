"""The manual keeps up with the code, and its examples work."""

import json
import re
from itertools import cycle
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from warlog_games.conquest import modding, state, views
from warlog_games.conquest.events import Announced, Failure
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.settings import CARD_KINDS, Settings

DOCS = Path(__file__).resolve().parents[2] / "docs"
MANUAL = (DOCS / "conquest.md").read_text()
MOD_GUIDE = (DOCS / "mods.md").read_text()
WORLD = next(iter(CONQUEST.built_in_maps().values()))
SHOWN = (
    *(views.View, views.TerritoryView, views.PlayerView, views.HandView, views.LocalArmies),
    *(views.Options, views.SourceOption, views.CardOption),
    *(state.HeldCards, state.ActiveCard, state.Ending, state.IncomeEntry, views.FogNote),
)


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
        (MANUAL, get_args(Failure)),
        (MANUAL, [field for record in SHOWN for field in record.__struct_fields__]),
        (MOD_GUIDE, tags(CONQUEST.shapes.effect)),
    ],
    ids=["settings", "presets", "orders", "actions", "events", "failures", "views", "effects"],
)
def test_the_docs_name_them_all(page, names):
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    "kind",
    [modding.GameReader, modding.Unit, modding.Hints, modding.Label, *get_args(modding.Change)],
)
def test_the_mod_guide_names_all_that_a_mod_can_read_and_change(kind):
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MOD_GUIDE))))

    assert [name for name in vars(kind) if name[0] != "_" and name not in quoted] == []


def rows_under(heading):
    tables = re.findall(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    return [row.replace("`", "").split("|")[1:] for table in tables for row in table.splitlines()]


def as_value(text):
    try:
        return json.loads(text)
    except ValueError:
        return text.strip()


def stored(typed):
    return json.loads(msgspec.json.encode(CONQUEST.read_settings(typed, WORLD, 2)))


def test_the_manual_states_each_default_as_it_is_stored():
    stated = {}
    for names, defaults, *_ in rows_under(r"Field \| Default"):
        stated |= zip(names.strip().split(", "), cycle(map(as_value, defaults.split(", "))))
    prices = stored({"commerce": {}})["commerce"]

    defaults = stored({}) | {f"commerce.{name}": value for name, value in prices.items()}

    assert defaults == stated | {"seats": 2, "cards": dict.fromkeys(CARD_KINDS)}


def test_the_manual_states_each_cards_defaults_as_they_are_stored():
    def fields_in(text):
        return {name: as_value(value) for name, value in re.findall(r"(\w+) \((\w+)", text)}

    common = fields_in(re.search("Every card has.*", MANUAL)[0].replace("`", ""))
    stated = {
        card.strip(): common | {"pieces": int(pieces)} | fields_in(own)
        for card, pieces, own, *_ in rows_under("Card")
    }

    assert stored({"cards": {card: {} for card in CARD_KINDS}})["cards"] == stated


def test_the_map_pages_examples_work():
    page = (DOCS / "maps.md").read_text()
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)

    exec("\n".join(examples(page, "python")), {})
    maps = [CONQUEST.read_map(text.encode()) for language, text in blocks if language != "python"]

    assert [reading.kind for reading in maps] == ["warzone-json", "domination", "conquest"]


def test_the_manuals_settings_and_orders_can_be_read():
    settings, orders = examples(MANUAL, "json")

    assert CONQUEST.read_settings(json.loads(settings), WORLD, 4).teams == ((1, 3), (2, 4))
    assert len(msgspec.json.decode(orders, type=list[CONQUEST.shapes.order])) == 3


def test_the_guides_mod_raises_its_militia():
    example = {"__name__": "militia"}

    exec("\n".join(examples(MOD_GUIDE, "python")), example)

    assert Announced("militia", 0, "A militia rises.") in example["game"].report(1).events
