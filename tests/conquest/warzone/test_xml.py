import re

import pytest

from tests.conquest.warzone.samples import ROW, XML
from warlog_engine import OfflineGame, RefusalError
from warlog_engine.verify import verify
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.warzone import limits
from warlog_games.conquest.warzone.importing import Mismatch, import_game, read_game


def imported(old="", new=""):
    assert old in XML
    return import_game(XML.replace(old, new, 1).encode(), ROW)


def refusal(data, game_map=ROW):
    with pytest.raises(RefusalError) as refused:
        import_game(data, game_map)
    return refused.value


def test_a_game_that_our_rules_reproduce_has_nothing_to_report():
    result = imported()

    assert (result.turns, result.mismatches, result.unchecked) == (4, [], [])


def test_the_log_of_an_import_verifies_as_a_finished_game():
    assert verify(imported().log, deep=True).game.finished


def test_a_doctored_battle_is_one_mismatch_with_both_figures():
    assert imported('aak="8"', 'aak="7"').mismatches == [
        Mismatch(3, "the attackers killed in seat 1's move from 2 to 3", "7", "8")
    ]


def test_a_doctored_board_names_the_territory():
    assert imported('o="10" a="12"', 'o="11" a="12"').mismatches == [
        Mismatch(4, "territory 4", "seat 2 with 12", "seat 1 with 12")
    ]


def test_orders_that_we_refuse_stop_the_replay_and_say_so():
    result = imported('do="2" a="7"', 'do="2" a="8"')

    assert result.mismatches == [
        Mismatch(2, "the orders of seat 1", "accepted", "refused: Deploy exactly 7 armies, not 8.")
    ]
    assert result.unchecked == ["The replay stopped in turn 2: nothing later was compared."]
    assert result.log is None


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ('MoveOrder="11,10"', 'MoveOrder="10,11"', "the move order"),
        ('CyclicMoveOrder="10;11"', 'CyclicMoveOrder="11;10"', "the move order"),
        ('NumberOfTurns="4"', 'NumberOfTurns="5"', "the number of turns"),
        ('NumTurns="4"', 'NumTurns="3"', "the summary's number of turns"),
        ('TurnNumber="2"', 'TurnNumber="7"', "a turn's number, from 0"),
        ('<di __k="11" State="3"', '<di __k="11" State="2"', "the winners"),
        ('<di __k="11" __v="3"', '<di __k="11" __v="2"', "the status of seat 2"),
        ('pid="11" NewState', 'pid="10" NewState', "order 4 to run"),
        ('<r __tk="3" pid="11" NewState="3" />', "", "order 4 to run"),
        ('ol="0.0"', 'ol="0.5"', "the luck in seat 1's move from 1 to 2"),
        ('__k="3" o="0" a="2"', '__k="3" o="0" a="3"', "the starting armies on territory 3"),
        ('__k="3" o="0" a="2"', '__k="3" o="11" a="5"', "the number of starts of seat 2"),
        (
            'OffenseKillRate="0.6"',
            'OffenseKillRate="0.9"',
            "whether seat 2's move from 4 to 3 succeeds",
        ),
    ],
)
def test_each_kind_of_doctoring_is_a_mismatch(old, new, what):
    assert what in [mismatch.what for mismatch in imported(old, new).mismatches]


def test_the_recorded_orders_play_to_the_recorded_board():
    recorded = read_game(XML.encode(), ROW)
    game = OfflineGame(CONQUEST, ROW, recorded.settings, seats=recorded.seats)

    for turn in recorded.turns:
        for seat, orders in turn.items():
            game.commit(seat, orders)

    board = {land.id: (land.owner, land.armies) for land in game.view().territories}
    assert board == recorded.final_board == {1: (1, 1), 2: (1, 1), 3: (1, 1), 4: (1, 12)}


@pytest.mark.parametrize(
    "data",
    [
        XML.replace("\n", "\r\n").encode("utf-8-sig"),
        XML.encode("utf-16"),
        f"\n\n{XML}\n\n".encode(),
        XML.replace("--|-|--", "--|-|--\n\ufeff").encode(),
        XML.partition("--|-|--")[2].encode(),
        XML.replace('"', "'").encode(),
    ],
    ids=["windows", "utf-16", "blank lines", "two marks", "no summary", "single quotes"],
)
def test_the_way_in_which_a_file_was_saved_does_not_matter(data):
    assert import_game(data, ROW) == imported()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('aak="8"', 'aak="many"', 'aak: this must be a number, not "many"'),
        (' aak="8"', "", "the attribute aak is missing"),
        ('pid="11" do="4"', 'pid="12" do="4"', "the game has no player 12"),
        ('m="3" z="0" p="0" a="21"', 'm="1" z="0" p="0" a="21"', 'only moves with m="3"'),
        ('<r __tk="3"', '<r __tk="9"', "orders of the type 9"),
        ("</AllTurns>", "</Turns>", "not valid XML"),
    ],
)
def test_a_damaged_file_is_refused_with_the_line(old, new, cause):
    refused = refusal(XML.replace(old, new, 1).encode())

    assert refused.code == "invalid_export"
    assert cause in refused.detail
    assert refused.faults[0].line == XML.count("\n", 0, XML.index(old)) + 1


def test_cards_in_the_xml_are_refused_since_their_spelling_is_unknown():
    assert "Cards" in refusal(XML.replace("<Cards />", "<Cards><r /></Cards>").encode()).detail


@pytest.mark.parametrize(
    "entities",
    ['<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">', '<!ENTITY b SYSTEM "players.txt">'],
)
def test_entities_are_refused(entities):
    refused = refusal(f'<!DOCTYPE h [{entities}]>\n<h Name="&b;"><AllTurns /></h>'.encode())

    assert (refused.faults[0].rule, refused.faults[0].line) == ("unsafe_xml", 1)


@pytest.mark.parametrize("data", [b"", b" \n", b"\x00\xff\x01", b"[1]", b"<svg/>", b"{}", b"Hi"])
def test_a_file_that_is_no_export_is_refused(data):
    assert refusal(data).faults[0].rule == "unknown_format"


def test_a_file_over_the_limits_is_refused():
    turn = '<r TurnNumber="0" MoveOrder="10,11"><Orders /></r>'
    endless = XML.replace("<AllTurns>", "<AllTurns>" + turn * limits.TURNS)

    assert refusal(endless.encode()).detail == "more than 2,000 turns"
    assert refusal(b" " * (limits.FILE_BYTES + 1)).faults[0].rule == "too_large"


def test_the_xml_needs_the_map_that_it_was_played_on():
    assert refusal(XML.encode(), None).code == "map_needed"
    assert refusal(XML.encode(), CONQUEST.built_in_maps()["world"]).code == "wrong_map"


@pytest.mark.parametrize("value", ["", "0", "-1", "999999999"])
def test_no_value_of_any_attribute_raises_anything_but_a_refusal(value):
    answers = set()
    for attribute in re.finditer(r'(?<==")[^"]*', XML):
        damaged = XML[: attribute.start()] + value + XML[attribute.end() :]
        try:
            answers.add(type(import_game(damaged.encode(), ROW)).__name__)
        except RefusalError as refused:
            answers.add(refused.code)

    assert answers <= {"Imported", "invalid_export", "wrong_map", "unsupported_settings"}
    assert "invalid_export" in answers
