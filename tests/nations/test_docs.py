"""The manual names every setting, order, decision and column, with the right defaults."""

from pathlib import Path
from typing import get_args

import msgspec

from warlog_games.nations.decisions import Decision
from warlog_games.nations.orders import Order
from warlog_games.nations.settings import Settings
from warlog_games.nations.sheets.columns import TABS, heading_of

DOCS = Path(__file__).parents[2] / "docs"


def test_the_rules_page_gives_each_setting_and_its_default():
    rows = (DOCS / "nations-rules.md").read_text().splitlines()

    for name, default in msgspec.to_builtins(Settings()).items():
        (row,) = [row for row in rows if row.startswith("| `") and f"`{name}`" in row.split("|")[1]]
        group = default if isinstance(default, dict) and name != "unit_types" else {}
        for setting, value in group.items():
            figure = "" if isinstance(value, dict | list | tuple) else f" {str(value).lower()}"
            assert f"`{setting}`{figure}" in row


def test_the_manual_names_each_order_decision_and_column():
    manual, sheet = ((DOCS / name).read_text() for name in ("nations.md", "nations-sheet.md"))
    tags = [kind.__struct_config__.tag for kind in (*get_args(Order), *get_args(Decision))]
    headings = [heading_of(name, column) for name, tab in TABS.items() for column in tab.columns]

    assert [tag for tag in tags if f"`{tag}`" not in manual] == []
    assert [heading for heading in headings if heading not in sheet] == []
