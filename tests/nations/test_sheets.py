"""Reading a stats sheet as people save it."""

import csv
import io
import json
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.conquest.maps.samples import WARZONE
from tests.nations.kit import SHEET, table
from tests.shared_data import SHARED
from warlog_engine import OfflineGame, RefusalError
from warlog_events.record import encode
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.nations.game_type import NATIONS

EXAMPLES = Path(__file__).parents[2] / "examples" / "nations"
ROWS = [
    ["Nation", "Size", "Stability", "ECO", "Armor"],
    ["Brévanne", "somewhat small", "44.9", "1200", "5"],
    ["Cape Tern", "huge", "45", "16", "2"],
]


def text(rows=ROWS, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return file.getvalue()


def workbook(formats=(), **tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    for address, style in formats:
        book.worksheets[0][address].number_format = style
    book.save(file)
    return file.getvalue()


def reading(data, companion=None, **options):
    return NATIONS.read_map(data if isinstance(data, bytes) else data.encode(), companion, options)


def state(data, companion=None, **options):
    return reading(data, companion, **options).map.start


def faults(data, companion=None, **options):
    with pytest.raises(RefusalError) as refused:
        reading(data, companion, **options)
    return [(fault.field, fault.rule) for fault in refused.value.faults]


CLEAN = text()
NUMBERS = [ROWS[0], ["Brévanne", "somewhat small", 44.9, 1200, 5], ["Cape Tern", "huge", 45, 16, 2]]
SAVED_OTHERWISE = {
    "semicolons and decimal commas": text(delimiter=";").replace("44.9", "44,9"),
    "tabs": text(delimiter="\t"),
    "Excel's sep line": "sep=;\n" + text(delimiter=";"),
    "percent signs": CLEAN.replace("44.9", "44.9%").replace(",45,", ",45 %,"),
    "a quoted decimal comma": CLEAN.replace("44.9", '"44,9%"'),
    "grouped thousands": CLEAN.replace("1200", '"1,200"'),
    "thousands with a dot": text(delimiter=";").replace("1200", "1.200,00"),
    "thousands with a narrow space": CLEAN.replace("1200", "1\u202f200"),
    "full-width digits": CLEAN.replace("44.9", "\uff14\uff14\uff0e\uff19"),
    "ratings out of ten": CLEAN.replace(",5\n", ",5/10\n"),
    "a title above the header": "World stats, season 2\nUpdated daily\n\n" + CLEAN,
    "empty rows and columns": "\n".join(f",{row},,\n,,,,,,,\n" for row in CLEAN.splitlines()),
    "a total and a footnote": CLEAN + "Total,,,1216,\n\nAsk a moderator to edit\n",
    "unticked rows below": CLEAN + ",,,0,FALSE\n" * 3,
    "a header of two rows": text(
        [[*ROWS[0][:4], "Soldiers"], ["", "", "", "", "Armor"], *ROWS[1:]]
    ),
    "a repeated header": text([*ROWS[:2], ROWS[0], ROWS[2]]),
    "other letter case": CLEAN.replace(",".join(ROWS[0]), ",".join(ROWS[0]).upper()).replace(
        "somewhat small", "Somewhat-Small"
    ),
    "other headings": text([["Country", "Size", "S (%)", "Economy", "Armour rating"], *ROWS[1:]]),
    "other column order": text([row[::-1] for row in ROWS]),
    "columns of their own": text([[*row, "Flag"] for row in ROWS]),
    "nations across the top": text(zip(*ROWS, strict=True)),
    "spaces round the cells": CLEAN.replace(",", " , "),
    "accents apart from their letters": CLEAN.replace("é", "e\u0301"),
    "Windows-1252 with CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": text(delimiter="\t").encode("utf-16"),
    "xlsx": workbook(Notes=[["Read me first"]], Stats=[["Title"], [], *NUMBERS]),
    "xlsx with text for numbers": workbook(Stats=ROWS),
    "xlsx with a percent format": workbook(
        [("C2", "0.0%"), ("C3", '0"%"')],
        Stats=[ROWS[0], ["Brévanne", "somewhat small", 0.449, 1200.0, 5], NUMBERS[2]],
    ),
    "JSON": json.dumps({"nations": [dict(zip(ROWS[0], row, strict=True)) for row in NUMBERS[1:]]}),
}


def test_a_clean_sheet_gives_its_nations_and_playable_defaults():
    first, second = state(CLEAN).nations

    assert (first.name, first.size, first.stability_tenths) == ("Brévanne", "somewhat_small", 449)
    assert (first.seat, first.eco, first.armor, first.guns, first.food) == (1, 1200, 5, 3, 10)
    assert (second.name, second.seat, second.stability_tenths) == ("Cape Tern", 2, 450)


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
def test_a_sheet_saved_another_way_gives_the_same_world(form):
    data = SAVED_OTHERWISE[form]

    assert state(data) == state(CLEAN)
    assert NATIONS.recognises(data if isinstance(data, bytes) else data.encode())


@table("""
    in place of    | is typed     | cell | fault
    somewhat small | smallish     | B2   | unknown_choice
    ,44.9          | ,high        | C2   | not_a_number
    ,44.9          | ,145%        | C2   | out_of_range
    ,44.9          | ,0.449       | C2   | ambiguous
    ,44.9          | ,44,9        | F2   | too_many_cells
    ,1200          | ,1.000       | D2   | ambiguous
    ,1200          | ,12.5        | D2   | not_whole
    ,1200          | ,-3          | D2   | out_of_range
    ,1200          | ,#REF!       | D2   | not_a_number
    Cape Tern      | BRÉVANNE     | A3   | repeated_name
    Cape Tern,     | ,            | A3   | missing_value
    Armor          | Money        | E1   | repeated_column
    Brévanne       | "Brévanne    | A2   | bad_quotes
""")
def test_a_bad_cell_is_named(in_place_of, is_typed, cell, fault):
    assert faults(CLEAN.replace(in_place_of, is_typed)) == [(cell, fault)]


@pytest.mark.parametrize("value", ["=1+1", "#DIV/0!", date(2026, 5, 10)])
def test_a_workbooks_cell_without_a_usable_value_is_named_with_its_tab(value):
    data = workbook(Stats=[[*ROWS[0], "Notes"], [*NUMBERS[1][:4], value, value]])

    assert faults(data) == [("Stats!E2", "bad_cell")]


def test_a_workbooks_decimals_are_never_taken_for_thousands():
    assert faults(workbook(S=[["Nation", "ECO"], ["Red", 1.234]])) == [("S!B2", "not_whole")]


def test_every_bad_cell_is_named_at_once_and_what_is_skipped_is_warned_of():
    assert faults(CLEAN.replace("1200", "lots").replace("huge", "vast")) == [
        ("D2", "not_a_number"),
        ("B3", "unknown_choice"),
    ]
    sheet = text([[*row, "Flag"] for row in ROWS]).replace("44.9", "44.96") + "Atlantis\n"
    warned = [(each.field, each.rule) for each in reading(sheet).warnings]
    assert warned[:3] == [("F1", "unknown_column"), ("A4", "skipped_row"), ("C2", "rounded")]
    assert state(sheet).nations[0].stability_tenths == 449


def test_a_blank_figure_takes_the_default_with_a_warning():
    read = reading(CLEAN.replace("1200", "n/a"))

    assert read.map.start.nations[0].eco == 20
    assert (read.warnings[0].field, read.warnings[0].rule) == ("D2", "blank_cell")


def test_columns_can_be_mapped():
    sheet = text([["Land", "Größe", "Ruhe", "Geld", "Panzer"], *ROWS[1:]])
    columns = {"land": "Nation", "Größe": "size", "Ruhe": "S", "Geld": "ECO", "Panzer": "Armor"}

    assert faults(sheet) == [(None, "unknown_format")]
    assert state(sheet, columns=columns) == state(CLEAN)
    assert state(CLEAN, columns={"ECO": "ignore"}).nations[0].eco == 20
    assert faults(CLEAN, columns={"ECO": "gold"}) == [("columns", "value_error")]


@table("""
    in place of        | is typed           | cell | fault
    Rome,Red,Ridge     | Rome,Red,Rigde     | C8   | unknown_province
    Rome,Red,Ridge     | Rome,Rad,Ridge     | B8   | unknown_nation
    Red,Rome,70        | Red,Berg,70        | B2   | foreign_capital
    Neighbours         | Notes              | A8   | no_borders
""")
def test_a_bad_reference_is_named(in_place_of, is_typed, cell, fault):
    assert faults(SHEET.replace(in_place_of, is_typed)) == [(cell, fault)]


def test_references_ignore_case_and_accents_and_names_may_hold_commas():
    sheet = 'Nation,Size\nBrévanne,small\nProvince,Owner,Borders\n"Mons, Upper",brevanne,\n'
    sheet += 'Côte,BRÉVANNE,\nDale,Brévanne,"mons, upper, cote"\n'

    assert state(sheet).provinces[2].neighbours == ["Mons, Upper", "Côte"]


def test_a_war_under_way_goes_on_from_its_day():
    sheet = SHEET + (
        "Province,Controller,Days held\nBerg,Red,2\nBridge,Red,12\nBarn,Red,1\n"
        "Attacker,Defender,Aim,Day,Defender losses\nRed,Blue,Seize bases,24,1\n"
        "Nation,Unit,Location,Count,Crossing,Days to go\nRed,Heavy Tanks,Berg,2,,\n"
        "Red,Mechanized infantry,Bay,,sea,2\nRed,Dragoons,,,,\n"
        "Unit type,Moves,BP,Food\nDragoons,3,1,2 FD / 4 days\n"
    )
    game = OfflineGame(NATIONS, reading(sheet).map, {"day_seconds": None}, seats=1)
    units = [(unit.type, unit.province) for unit in game.state.units]
    assert units == [*[("heavy_tank", "Berg")] * 2, ("mechanized", None), ("Dragoons", "Rome")]

    game.commit(1, [])

    assert (game.state.winners, game.state.nations[0].stability_tenths) == (["Red"], 705)
    assert [each.owner for each in game.state.provinces if each.name == "Barn"] == ["Red"]


def test_a_unit_in_land_that_its_side_does_not_hold_is_named():
    assert faults(SHEET + "Nation,Type,Province\nRed,tank,Berg\n") == [("C17", "not_held")]


def test_a_sheet_of_nations_alone_gets_land_by_size_round_its_capitals():
    world = state("Nation,Size,Capital\nRed,small,Rome\nBlue,huge,Berg\n")

    owners = {province.name: province.owner for province in world.provinces}
    assert [(each.capital, owners[each.capital]) for each in world.nations] == [
        ("Rome", "Red"),
        ("Berg", "Blue"),
    ]
    assert list(owners.values()).count("Blue") > list(owners.values()).count("Red") > 1


def test_provinces_come_from_a_map_of_conquest_and_a_row_can_name_a_whole_bonus():
    world = CONQUEST.built_in_maps()["world"]
    names = {each.id: each.name for each in world.territories}
    bonus = world.bonuses[0]
    first, *others = (names[number] for number in bonus.territories)
    owners = text([["Province", "Owner"], [first, "Cape Tern"], [bonus.name, "Brévanne"]])

    read = reading(CLEAN + owners, encode(world))

    held = {each.name: each.owner for each in read.map.start.provinces if each.owner}
    assert held == {first: "Cape Tern", **dict.fromkeys(others, "Brévanne")}
    assert read.map.shapes[first].outline
    assert [each.rule for each in read.warnings] == ["no_owner"]
    typo = CLEAN + "Province,Owner\nNowhere,Brévanne\n"
    assert faults(typo, encode(world)) == [("A5", "unknown_province")]


def test_a_map_without_owners_is_shared_out_and_one_without_a_sheet_gets_nations():
    for world in (state(CLEAN, WARZONE.encode()), state(WARZONE)):
        assert {each.owner for each in world.provinces} == {each.name for each in world.nations}
    assert not NATIONS.recognises(WARZONE.encode())


@pytest.mark.skipif(not SHARED.exists(), reason="needs the real maps")
@pytest.mark.parametrize("folder", ["ai-challenge", "conquest", "domination", "json"])
def test_a_real_map_of_each_format_is_playable(folder):
    paths = (SHARED / "data" / "warzone" / "maps" / folder).iterdir()
    smallest = min(paths, key=lambda path: path.stat().st_size)
    game = OfflineGame(NATIONS, reading(CLEAN, smallest.read_bytes()).map, {"day_seconds": None})

    for seat in game.awaited:
        game.commit(seat, game.bot_orders(seat))

    assert len(game.state.units) == 4 + 7


def test_tabs_can_come_as_two_files_and_a_stored_world_can_be_read_again():
    nations, provinces = SHEET.split("\n\n")

    assert state(nations, provinces.encode()) == state(SHEET)
    assert reading(encode(reading(SHEET).map)).map == reading(SHEET).map
    broken = encode(reading(SHEET).map).replace(b'"capital":"Rome"', b'"capital":"Troy"')
    assert faults(broken) == [(None, "invalid_world")]


def test_the_two_templates_hold_the_same_world():
    as_csv, as_xlsx = (reading((EXAMPLES / f"template.{k}").read_bytes()) for k in ("csv", "xlsx"))

    assert as_csv.map == as_xlsx.map
    assert as_csv.counts == {"nations": 3, "provinces": 10, "units": 8, "wars": 1}
    assert [*as_csv.warnings, *as_xlsx.warnings] == []


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED_FILES = {
    "empty": (lambda: b"", "unknown_format"),
    "old Excel": (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "unknown_format"),
    "OpenDocument": (lambda: zipped("content.xml", "<a/>"), "unknown_format"),
    "cut short": (lambda: SAVED_OTHERWISE["xlsx"][:2000], "bad_workbook"),
    "unzips too large": (lambda: zipped("xl/workbook.xml", bytes(33 << 20)), "too_large"),
    "too many cells": (lambda: zipped("xl/worksheets/1.xml", "<c />" * 500_001), "too_large"),
    "too many bytes": (lambda: CLEAN + " " * (8 << 20), "too_large"),
    "too many rows": (lambda: CLEAN + "\n" * 30_000, "too_large"),
    "too many columns": (lambda: CLEAN + "," * 300, "too_large"),
    "too many nations": (
        lambda: "Nation,ECO\n" + text([[f"N{n}", 1] for n in range(201)]),
        "too_large",
    ),
    "no nation": (lambda: "Nation,ECO\n", "no_nations"),
    "broken JSON": (lambda: '{"nations": [{"name": ', "malformed"),
}


@pytest.mark.parametrize("kind", REFUSED_FILES)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(kind):
    make, rule = REFUSED_FILES[kind]

    assert [each for _, each in faults(make())] == [rule]


TEMPLATE = list(csv.reader(io.StringIO((EXAMPLES / "template.csv").read_text("utf-8-sig"))))
TYPED = st.sampled_from(sorted({cell for row in TEMPLATE for cell in row})) | st.text(max_size=5)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.integers(0, len(TEMPLATE) - 1), st.integers(0, 23), TYPED), max_size=4)
)
def test_a_template_with_any_cells_retyped_is_refused_or_playable(edits):
    rows = [list(row) for row in TEMPLATE]
    for row, column, typed in edits:
        if rows[row]:
            rows[row][column % len(rows[row])] = typed
    try:
        world = reading(text(rows)).map
    except RefusalError:
        return

    game = OfflineGame(NATIONS, world, {"day_seconds": None}, seats=3)
    for seat in game.awaited:
        game.commit(seat, game.bot_orders(seat))

    assert game.turn == 2 or not game.awaited
