"""The daily report, the exported sheet, and importing a sheet into a running game."""

import csv
import io
import json

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from tests.nations.kit import SHEET, WORLD, declare, march
from warlog_engine import OfflineGame, RefusalError
from warlog_games.nations.decisions import Adjust
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import FormArmy, Muster

NO_CLOCK = {"day_seconds": None}
UNITS = "Nation,Type,Province\nRed,tank,Ridge\nRed,infantry,Rome\nBlue,infantry,Bridge\n"
AWKWARD_NAMES = [
    *("=1+1", "+1", "-x", "@everyone", "'=quoted", "1. *Bold* <b>x</b>", "a|b; c", "007"),
    *("[x](http://example.org)", "# www.example.org &amp;", "a;=1+1"),
]


def started(sheet=SHEET + UNITS, seats=2, **more):
    return OfflineGame(NATIONS, NATIONS.read_map(sheet.encode()).map, NO_CLOCK, seats=seats, **more)


def day(game, *orders_by_seat):
    for seat, orders in enumerate(orders_by_seat, start=1):
        game.commit(seat, orders)


def imported(game, sheet):
    preview = game.read_import(sheet if isinstance(sheet, bytes) else sheet.encode())
    game.rule(preview.decision, "The sheet is right.")
    return list(preview.changes)


def test_the_report_shows_each_battles_working_and_each_ruling():
    game = started()
    game.rule(Adjust("Blue", eco=-95, stability=1.5), "A costly parade.")
    day(game, [declare(), march(1, "Bridge")], [])

    report = json.loads(game.document("report", "json"))
    lines = game.document("report", "md").decode().splitlines()

    (battle,) = report["battles"]
    attack, defence = battle["attacker"]["die"], battle["defender"]["die"]
    assert battle["margin"] == abs(attack + 1 - defence)
    working = (
        f"- Bridge: Red's tank 1 (die {attack} + 1 tank = {attack + 1}) attacks "
        f"Blue's infantry 3 (die {defence} + 0 infantry = {defence})."
    )
    assert [line for line in lines if line.startswith(working)]
    assert lines[0] == "# The world: day 1"
    assert "- Judge host: Blue: -95 ECO, +1.5 S. Reason: A costly parade." in lines
    assert "  - +1.5 S (ruling: A costly parade.), now 71.5" in lines
    assert "- Red declares war 1 on Blue. Aim: puppet." in lines
    assert report["wars"][0]["day"] == report["day"] == 1


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_every_export_and_comes_back_the_same(name):
    typed = "'" + name if name.startswith("'") else name
    nations = [{"name": typed, "capital": typed, "allies": ["Blue"]}, {"name": "Blue"}]
    game = started(json.dumps({"name": typed, "nations": nations}), seats=1)
    day(game, [Muster("tank", name), FormArmy((1,), name)])

    html = MarkdownIt("commonmark").enable("table").render(game.document("report", "md").decode())
    shown = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    shown = shown.replace("@", "@\u200b")
    assert f"<td>{shown}</td>" in html
    assert f"<li>{shown}\n" in html
    assert json.loads(game.document("report", "json"))["nations"][0]["name"] == name

    book = load_workbook(io.BytesIO(game.document("sheet", "xlsx")))
    assert book["Nations"]["A2"].value == typed
    assert {cell.data_type for tab in book for row in tab.rows for cell in row} == {"s", "n"}
    for kind, delimiter in (("csv", ","), ("tsv", "\t")):
        rows = csv.reader(io.StringIO(game.document("sheet", kind).decode()), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]

    for kind in ("csv", "tsv", "xlsx"):
        assert game.read_import(game.document("sheet", kind)).changes == ()
        assert NATIONS.read_map(game.document("sheet", kind)).map.start.nations[0].name == name


def test_a_later_import_previews_its_changes_and_lands_as_one_ruling():
    game = started()
    edited = game.document("sheet", "csv").decode()
    edited = edited.replace('"70%","Berg",100', '"44,5 %","Berg",130')
    edited = edited.replace('"Barn","Blue",""', '"Barn","Blue","Red"')
    edited = edited.replace('2,"Red","infantry","Rome"', ',"Red","Paratroopers","Barn"')
    before = game.state

    preview = game.read_import(edited.encode())

    assert game.state == before
    assert list(preview.changes) == [
        "Blue: Stability from 70% to 44.5%",
        "Blue: ECO from 100 to 130",
        "Province Barn: Controller from none to Red",
        "Province Barn: Status from core to occupied",
        "Province Barn: Days held from none to 0",
        "Unit 4 is new: Red, paratroopers, Barn",
        "Unit 2 is gone: Red, infantry, Rome",
        "The occupation of Blue by Red is new: Red, Blue, 0",
    ]
    game.rule(preview.decision, "Agreed in the channel.")
    day(game, [], [])
    assert [ruling.reason for ruling in game.rulings()] == ["Agreed in the channel."]
    ledger = json.loads(game.document("report", "json"))["ledger"]
    assert [(line["stock"], line["change"], line["cause"]) for line in ledger] == [
        ("eco", 30, "ruling"),
        ("stability_tenths", -255, "ruling"),
    ]
    assert "Blue: ECO from 100 to 130" in game.document("report", "md").decode()


def test_a_later_import_leaves_alone_what_it_does_not_mention():
    game = started()

    assert imported(game, SHEET + UNITS) == []
    assert imported(game, "Country;Fuel\nblue;7\n") == ["Blue: Fuel from 100 to 7"]
    assert len(game.state.units) == 3


def test_a_later_import_names_a_bad_cell_and_warns_of_an_old_sheet():
    game = started()
    old = game.document("sheet", "xlsx")
    day(game, [], [])

    assert [each.rule for each in game.read_import(old).warnings] == ["other_day"]
    with pytest.raises(RefusalError, match=r'B2: "plenty" is not a number'):
        game.read_import(b"Nation,Fuel\nBlue,plenty\n")


def test_a_preview_does_not_land_once_the_world_has_changed():
    game = started()
    preview = game.read_import(b"Nation,Fuel\nBlue,7\n")
    game.rule(Adjust("Blue", eco=5), "A gift that the import would undo.")

    with pytest.raises(RefusalError, match="Preview the sheet again"):
        game.rule(preview.decision, "Late.")


def test_a_new_nation_comes_in_by_import_and_a_latecomer_takes_its_seat():
    game = OfflineGame(NATIONS, WORLD, NO_CLOCK, seats=5, taken=[1])
    day(game, [])

    changes = imported(game, "Nation,Size\nFree Bay,small\nProvince,Owner\nBay,Free Bay\n")
    game.join(5)

    assert changes[0] == "Free Bay is new, for seat 5: small, 70%, Bay"
    assert (game.awaited, game.options(5).musters) == ([1, 5], 3)
    assert not [u for u in game.state.units if u.province == "Bay" and u.nation == "Blue"]
