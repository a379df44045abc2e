"""A front end can word every event in its own language."""

import ast
from pathlib import Path

import msgspec
import pytest

from warlog_engine.catalog import Catalog
from warlog_games import campaign

ENGLISH_BESIDE_A_RULE = {"message", "reason"}
WRITTEN_BY_SOMEBODY = {
    "Announced",
    "CustomOrder",
    "CustomPlay",
    "Detail",
    "OrderSkipped",
    "PlayerDied",
}
EXPLANATORY = {"cause", "detail", "how", "why", "result", "kind", "change", "ending", "fate"}


def free_texts(game_type):
    _, records = msgspec.json.schema_components([game_type.shapes.report])
    for title, record in records.items():
        fields = record.get("properties", {})
        for name, field in fields.items():
            if {"type": "string"} in [
                {"type": each.get("type")} for each in field.get("anyOf", [field])
            ]:
                yield title.rpartition("__")[2], name, fields


@pytest.mark.parametrize("name", ["conquest", "nations", "campaign", "arena"])
def test_no_event_gives_its_cause_only_in_english(name):
    texts = list(free_texts(Catalog().newest_game_type(name)))

    assert texts
    assert [(record, field) for record, field, _ in texts if field in EXPLANATORY] == []
    assert [
        (record, field)
        for record, field, others in texts
        if field in ENGLISH_BESIDE_A_RULE
        and "rule" not in others
        and record not in WRITTEN_BY_SOMEBODY
    ] == []


def test_the_manual_lists_each_rule_that_a_campaign_order_can_break():
    sources = Path(campaign.__file__).parent.rglob("*.py")
    calls = (node for source in sources for node in ast.walk(ast.parse(source.read_text())))
    rules = {
        call.args[-1].value
        for call in calls
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in ("require", "Unlawful")
        and isinstance(call.args[-1], ast.Constant)
    }
    manual = (Path(__file__).parents[1] / "docs" / "campaign-notes.md").read_text()

    assert "banned" in rules
    assert {rule for rule in rules if f"`{rule}`" not in manual} == set()
