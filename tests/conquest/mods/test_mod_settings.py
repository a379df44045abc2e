"""What a front end needs to build each built-in mod's form, and a host to fill it in."""

from pathlib import Path

import pytest

from warlog.example_terms import example_terms
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.built_in import MODS

DOCS = Path(__file__).resolve().parents[3] / "docs"
PAGES = "".join(page.read_text() for page in DOCS.glob("*-mods.md"))
each_mod = pytest.mark.parametrize("mod", MODS, ids=lambda mod: mod.name)


def fields_of(mod):
    schema = mod.settings_model.model_json_schema()
    models = schema, *schema.get("$defs", {}).values()
    return [field for model in models for field in model.get("properties", {}).items()]


@each_mod
def test_every_setting_is_explained_and_bounded(mod):
    bounds = {"integer": {"minimum", "maximum"}, "array": {"maxItems"}}

    assert [
        name
        for name, field in fields_of(mod)
        if "$ref" not in field
        and not {"title", "description", *bounds.get(field.get("type"), ())} <= field.keys()
    ] == []


@each_mod
def test_the_docs_name_the_mod_and_its_settings(mod):
    names = mod.name, *mod.settings_model.model_fields

    assert [name for name in names if f"`{name}`" not in PAGES] == []


def test_what_the_user_asks_for_goes_before_a_mods_example():
    one_way, swap = (
        next(mod for mod in MODS if mod.name == name)
        for name in ("one-way-connections", "picks-swap")
    )
    stars = CONQUEST.built_in_maps()["pentagram"]

    assert example_terms(CONQUEST, [one_way, swap])["seats"] == 2
    assert example_terms(CONQUEST, [swap], seats=3)["seats"] == 3
    assert example_terms(CONQUEST, [one_way])["mods"][0]["settings"] == one_way.example.settings
    assert example_terms(CONQUEST, [one_way], own_map=stars)["mods"][0]["settings"] == {}
