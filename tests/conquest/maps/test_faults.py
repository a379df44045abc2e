import pytest

from tests.conquest.maps import samples
from tests.conquest.maps.samples import (
    CHALLENGE_JSON,
    CHALLENGE_SETUP,
    CONQUEST,
    DOMINATION,
    STORED,
    SVG,
    WARZONE,
    changed,
    faults_of,
    read,
    rules_and_lines,
    warzone_json,
)

# The file, a change to it, and the one fault that the change causes.
MISTAKES = [
    (WARZONE, '"connectedTo": [3]', '"connectedTo": [3,\n9]', "border_to_nowhere", 8),
    (WARZONE, "[3]}]", '[3]},\n{"id": 2, "connectedTo": []}]', "duplicate_id", 8),
    (WARZONE, '"2", "name": "Shore"', '"1", "name": "Shore"', "duplicate_id", 10),
    (WARZONE, "[3, 4]", "[3, 44]", "unknown_territory", 10),
    (WARZONE, "[3]}]", '[3]},\n{"id": 5, "connectedTo": []}]', "island", 8),
    (WARZONE, '"id": "3"', '"id": "three"', "malformed", 5),
    (WARZONE, '"id": "3"', '"id": true', "malformed", 5),
    (WARZONE, '"id": "3"', '"id": 3.5', "malformed", 5),
    (WARZONE, '"id": "3"', '"id": NaN', "out_of_range", 5),
    (WARZONE, '"id": "3"', '"id": 2147483648', "out_of_range", 5),
    (WARZONE, '"id": "3"', '"id": 3, "coords": "1;2"', "malformed", 5),
    (WARZONE, '"value": "3", ', "", "malformed", 9),
    (WARZONE, '"value": "3"', '"value": 1000001', "out_of_range", 9),
    (WARZONE, "Dune", "D" * 201, "name_too_long", 6),
    (WARZONE, "[1, 3]},", "[1, 3]}", "bad_json", 5),
    (DOMINATION, "\n4 3\n", "\n4 3 9\n", "border_to_nowhere", 17),
    (DOMINATION, "\n4 3\n", "\n4 3\n9 1\n", "border_to_nowhere", 18),
    (DOMINATION, "[borders]", "2 Again 1 5 5\n[borders]", "duplicate_id", 13),
    (DOMINATION, "[borders]", "5 Alone 1 5 5\n[borders]", "island", 13),
    (DOMINATION, "Dune 2", "Dune 3", "unknown_bonus", 12),
    (DOMINATION, "Dune 2 90 200", "Dune 2 90", "malformed", 12),
    (DOMINATION, "Shore -1", "Shore much", "malformed", 7),
    (CONQUEST, "Shore,Côte", "Shore,Côte,Atlantis", "border_to_nowhere", 10),
    (CONQUEST, "Shore,Côte", "Shoal,Côte", "unknown_bonus", 10),
    (CONQUEST, "Shore,Côte", "Shore,Côte\nAlone,1,1,Shore", "island", 11),
    (CONQUEST, "Shore,Côte", "Shore,Côte\nDUNE,1,1,Shore,Côte", "duplicate_id", 11),
    (CONQUEST, "Dune,90,200", "Dune,far,200", "malformed", 10),
    (CONQUEST, "Shore=-1", "Shore", "malformed", 5),
    (CHALLENGE_JSON, "[4]", "[4, 9]", "border_to_nowhere", 4),
    (CHALLENGE_JSON, "[4]", "[]", "island", 5),
    (CHALLENGE_JSON, '4, "superRegion": 2', '4, "superRegion": 3', "unknown_bonus", 5),
    (CHALLENGE_SETUP, "2,3", "2,3,9", "border_to_nowhere", 3),
    (CHALLENGE_SETUP, "4 2\n", "4 2 4 2\n", "duplicate_id", 2),
    (CHALLENGE_SETUP, "4 2\n", "4\n", "malformed", 2),
    (STORED, '"neighbours": [3]', '"neighbours": [3, 9]', "border_to_nowhere", 6),
    (STORED, "[1, 4]", "[1, 9]", "unknown_territory", 10),
    (STORED, '"x": 140', '"x": 231', "outside_map", 4),
    (STORED, "L90 0", "L-1 0", "outside_map", 3),
    (STORED, "90Z", r"90Z\"/><script>", "bad_shape", 3),
    (STORED, '"x": 140', '"onclick": 140', "unknown_field", 4),
    (SVG, "Territory_4", "Territory_01", "duplicate_id", 6),
    (SVG, "h 100 v", "h 100 L 5 v", "bad_shape", 3),
    (SVG, "translate(100)", "wobble(100)", "bad_shape", 4),
    (SVG, "translate(100)", "scale(1e9) " * 40, "bad_shape", 4),
    (SVG, "</g>", "", "bad_xml", 8),
]


@pytest.mark.parametrize(
    ("text", "old", "new", "rule", "line"), MISTAKES, ids=[mistake[3] for mistake in MISTAKES]
)
def test_a_mistake_is_reported_with_its_rule_and_line(text, old, new, rule, line):
    assert rules_and_lines(faults_of(changed(text, old, new))) == [(rule, line)]


def test_a_fault_in_json_names_the_territory_and_the_field():
    (fault,) = faults_of(changed(WARZONE, "[1, 3]", "[1, 3, 9]"))

    assert fault.message == '"Brook End" (2) borders 9, which does not exist'
    assert fault.field == "map.territories.1.connectedTo.2"


def test_brackets_and_quotes_inside_names_do_not_shift_the_line():
    text = changed(WARZONE, "Åsby", r"]}, \"connectedTo\": [\n")

    assert faults_of(changed(text, "[3, 4]", "[3, 9]"))[0].line == 10


def test_all_errors_come_together():
    text = changed(DOMINATION, "[borders]", "2 Again 1 5 5\n5 Alone 7 5 5\n[borders]\n1 9")

    assert rules_and_lines(faults_of(text)) == [
        ("duplicate_id", 13),
        ("border_to_nowhere", 16),
        ("unknown_bonus", 14),
        ("island", 14),
    ]


def test_the_island_is_the_smaller_part_wherever_it_is_listed():
    (fault,) = faults_of(warzone_json({8: [9], 9: [8]} | samples.ring(3)))

    assert (fault.rule, fault.line) == ("island", 2)
    assert "group of 2" in fault.message


def test_a_map_with_neither_borders_nor_shapes_is_refused():
    assert faults_of(warzone_json({1: [], 2: []}))[0].rule == "island"


def test_a_territory_that_nobody_can_attack_is_refused():
    faults = faults_of(warzone_json(samples.ring(3) | {7: [0]}))

    assert rules_and_lines(faults) == [("unreachable", 5)]


def test_a_territory_that_nobody_can_leave_is_kept_with_warnings():
    reading = read(warzone_json({1: [2], 2: [1, 3], 3: []}))

    assert rules_and_lines(reading.warnings) == [("one_way_border", 3), ("dead_end", 4)]
    assert [each.neighbours for each in reading.map.territories] == [(2,), (1, 3), ()]


def test_a_border_to_itself_and_an_empty_bonus_are_left_out_with_warnings():
    text = changed(
        changed(DOMINATION, "\n4 3\n", "\n4 3 4\n"), "[countries]", "Void 9\n[countries]"
    )

    reading = read(text)

    assert rules_and_lines(reading.warnings) == [("border_to_itself", 18), ("empty_bonus", 8)]
    assert reading.map == read(DOMINATION).map


def test_a_flood_of_warnings_is_summed_up():
    warnings = read(warzone_json({each: [(each + 1) % 30] for each in range(30)})).warnings

    assert len(warnings) == 21
    assert warnings[-1].message == "and 10 more like these"


def test_a_flood_of_errors_stops_at_fifty():
    assert len(faults_of(warzone_json({1: range(2, 1000), 2: [1]}))) == 50


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        (b"", "unknown_format"),
        (b"\x89PNG\r\n\x1a\n\0\0", "unknown_format"),
        ("[1, 2]", "unknown_format"),
        ('{"players": []}', "unknown_format"),
        ("<html/>", "unknown_format"),
        ('{"id": "1", "map": {}}', "no_map"),
        ('{"error": "no such game"}', "no_map"),
        ('{"territories": 5}', "malformed"),
        ("[continents]\nAll 1 red", "malformed"),
        ("<svg><path id='land'/></svg>", "no_shapes"),
        (warzone_json({1: []}), "too_few_territories"),
    ],
)
def test_a_file_that_holds_no_map_says_why(content, rule):
    assert [fault.rule for fault in faults_of(content)] == [rule]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"```json\n{WARZONE}```", "start on line 2: remove the text around it"),
        (changed(WARZONE, "[2, 3]", "[2, 3,\n]"), "remove the comma before ]"),
        (changed(WARZONE, "[2, 3]", "[2, 3] // east"), "JSON has no comments"),
        (WARZONE[:-4], "the file ends too soon"),
    ],
    ids=["fenced", "trailing comma", "comment", "cut"],
)
def test_json_that_was_pasted_or_typed_by_hand_is_told_the_cause(content, cause):
    assert faults_of(content)[0].message.endswith(cause)


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("[continents]\nA 1\n[countries]\n1 E 1\n2 W 1\n[border]\n1 2\n2 1", "borders"),
        ("[continent]\nA 1\n[countries]\n1 E 1\n2 W 1\n[borders]\n1 2\n2 1", "continents"),
        ("[Continent]\nA=1\n[Territories]\nE,1,1,A,W\nW,2,2,A,E", "Continents"),
    ],
)
def test_a_misspelt_heading_is_named_as_a_missing_section(text, section):
    found = [(fault.rule, fault.message) for fault in faults_of(text)]

    assert found == [("malformed", f"the [{section}] section is missing or empty")]
