"""Sheets of a moderator's own making, which owe nothing to the template."""

import pytest

from tests.nations.kit import Scene
from tests.nations.test_sheets import faults, reading, state
from warlog_engine import RefusalError
from warlog_games.nations import limits


def warnings(sheet, **options):
    found = reading(sheet, **options).warnings
    return [(each.field, each.rule) for each in found if each.rule != "no_provinces"]


def names(sheet):
    return [nation.name for nation in state(sheet).nations]


@pytest.mark.parametrize(
    "header",
    [
        ",,Navy,,Air force,,Food,\nCountry,Stability,Ships,Rating,Planes,Rating,Stock,Income",
        "Country,Stability,Navy,,Air force,,Food,\n,,Ships,Rating,Planes,Rating,Stock,Income",
    ],
)
def test_a_heading_is_read_with_the_merged_one_above_it(header):
    sheet = f"{header}\nRed,50,100,7,300,6,5,2\n"

    (red,) = state(sheet).nations

    assert (red.ships, red.navy, red.planes, red.air_force) == (100, 7, 300, 6)
    assert (red.food, red.income) == (5, {"food": 2})
    assert warnings(sheet) == []


@pytest.mark.parametrize("others", ["Type,Region,Army", "Region,Status,Borders"])
def test_columns_that_suit_another_tab_do_not_hide_the_nations(others):
    assert names(f"Country,{others},Stability\nRed,a,b,c,50\nBlue,d,e,f,60\n") == ["Red", "Blue"]


def test_a_count_read_as_a_rating_and_a_stability_out_of_ten_get_warnings():
    sheet = "Country,Stability,Navy,Guns\nRed,7,120,10\nBlue,7%,3,3\n"

    assert warnings(sheet) == [("B2", "odd_scale"), ("C2", "odd_scale")]


def test_a_remark_that_may_change_a_columns_meaning_gets_a_warning_until_it_is_mapped():
    sheet = "Country,Navy (ships),Food (FD),Guns (1-10),Fuel (per day)\nRed,8,3,4,1\n"

    assert warnings(sheet) == [("B1", "guessed_column")]
    assert warnings(sheet, columns={"Navy (ships)": "Ships"}) == []


def test_a_labelled_footer_is_no_nation():
    sheet = "Country,Leader,Stability\nRed,a queen,50\n\nLast updated:,3 May\n"

    assert names(sheet) == ["Red"]
    assert ("A4", "skipped_row") in warnings(sheet)


def test_a_markdown_table_from_a_chat_is_read():
    assert names("| Nation | ECO |\n|:---|---:|\n| Red | 5 |\n") == ["Red"]


def test_a_nation_with_no_allies_keeps_its_row():
    assert names("Country,Allies\nRed,Blue\nBlue,\nGreen,\n") == ["Red", "Blue", "Green"]


def test_no_nation_is_its_own_puppet():
    assert faults("Country,Puppet of\nRed,Red\n") == [("B2", "own_puppet")]


def test_an_import_frees_a_puppet_by_a_blank_cell():
    scene = Scene().give("Blue", overlord="Red")

    preview = scene.rules.read_import(
        scene.state, b"Nation,Puppet of\nGreen,Red\nBlue,\n", None, {}
    )

    scene.rule(preview.decision)
    assert (scene["Blue"].overlord, scene["Green"].overlord) == (None, "Red")


def test_an_import_too_large_for_a_ruling_is_refused_at_its_preview(monkeypatch):
    monkeypatch.setattr(limits, "REVISION_BYTES", 100)
    scene = Scene()

    with pytest.raises(RefusalError, match="Import it in parts"):
        scene.rules.read_import(scene.state, b"Nation,ECO\nRed,5\n", None, {})


def test_a_nation_that_gets_its_land_in_a_later_import_chooses_its_starting_units():
    scene = Scene()

    for sheet in (b"Nation,Size\nGold,small\n", b"Province,Owner\nBay,Gold\n"):
        scene.rule(scene.rules.read_import(scene.state, sheet, None, {}).decision)

    assert (scene["Gold"].capital, scene.options("Gold").musters) == ("Bay", 3)
