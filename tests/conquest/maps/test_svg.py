import gzip
import re

import pytest

from tests.conquest.maps import samples
from tests.conquest.maps.samples import SVG, WARZONE, changed, faults_of, read, rules_and_lines
from tests.conquest.maps.shapes import encloses, sides
from warlog_events.record import encode
from warlog_games.conquest.maps.geometry.path_data import parse_path
from warlog_games.conquest.maps.geometry.transforms import parse_transform
from warlog_games.conquest.maps.graph import is_playable


def drawn(element):
    """Territory 1 beside a fixed square, which keeps the frame from moving or scaling."""
    text = f'<svg>{element}<rect id="Territory_2" width="500" height="500"/></svg>'
    return read(text).map.territories[0]


def test_shapes_alone_load_with_a_warning_that_they_cannot_be_played():
    reading = read(SVG)

    assert reading.kind == "warzone-svg"
    assert [fault.rule for fault in reading.warnings] == ["no_borders"]
    assert not is_playable(reading.map)
    assert [each.outline for each in reading.map.territories] == [
        "M10 10L110 10L110 110L10 110Z",
        "M110 10L210 10L210 110L110 110Z",
        "M10 110L210 110L210 160L10 160Z",
        "M60 200L160 200L160 250L60 250Z",
    ]


@pytest.mark.parametrize("kind", samples.PLAYABLE)
def test_a_drawing_joins_any_map_by_territory_id(kind):
    reading = read(samples.PLAYABLE[kind], gzip.compress(SVG.encode()))

    assert (reading.kind, reading.counts["shapes"], reading.warnings) == (kind, 4, ())
    assert is_playable(reading.map)
    assert [(each.x, each.y) for each in reading.map.territories] == [
        (60, 60),
        (160, 60),
        (110, 135),
        (110, 225),
    ]


def test_what_does_not_match_between_map_and_drawing_is_warned_of():
    reading = read(WARZONE, changed(SVG, "Territory_4", "Territory_9"))

    assert rules_and_lines(reading.warnings) == [
        ("territory_without_shape", None),
        ("shape_without_territory", 6),
    ]
    assert reading.counts["shapes"] == 3
    assert samples.is_framed(reading.map)


def test_the_faults_of_a_drawing_say_that_they_are_the_drawings():
    (broken,) = faults_of(WARZONE, changed(SVG, "</g>", ""))
    (not_svg,) = faults_of(WARZONE, WARZONE)

    assert (broken.field, broken.rule, broken.line) == ("drawing", "bad_xml", 8)
    assert (not_svg.field, not_svg.rule) == ("drawing", "unknown_format")


def test_stray_ids_and_empty_shapes_are_warned_of_and_templates_are_passed_over():
    extra = """<path id="Territory_4-3" d="M0 0h9v9z"/>
        <path id="Territory_5" d="M5 5"/>
        <defs><path id="Territory_1" d="M0 0h9v9z"/></defs><g transform="nonsense"/>"""

    reading = read(WARZONE, changed(SVG, "</svg>", f"{extra}</svg>"))

    assert rules_and_lines(reading.warnings) == [("stray_id", 8), ("empty_shape", 9)]
    assert reading.map == read(WARZONE, SVG).map


def test_nothing_but_geometry_survives():
    dressed = """<script>SECRET</script><style>SECRET</style><a href="SECRET">
        <path id="Territory_1" onclick="SECRET" style="SECRET" d="m10,10h100v100h-100z">
        <title>SECRET</title></path></a><text>SECRET</text>"""

    game_map = read(re.sub(r'<path id="Territory_1".*', dressed, SVG)).map

    assert game_map == read(SVG).map
    assert b"SECRET" not in encode(game_map)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("m1 1 2 0 0 2z", "M1 1L3 1L3 3Z"),
        ("M.5.5-1e1-2.", "M0.5 0.5L-10 -2"),
        ("M9 9M1 1h2zl0 2M7 7", "M1 1L3 1ZM1 1L1 3"),
        ("M1 1h2v2zm1 1h1", "M1 1L3 1L3 3ZM2 2L3 2"),
        ("M0 0c0 1 2 3 3 3s3 0 3-3", "M0 0C0 1 2 3 3 3C4 3 6 3 6 0"),
        ("M0 0Q3 3 6 0T12 0", "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0"),
        ("M0 0Q3 3 6 0S9 9 12 0", "M0 0C2 2 4 2 6 0C6 0 9 9 12 0"),
        ("M10 0A10 10 0 0 1 0 10", "M10 0C10 5.52 5.52 10 0 10"),
        ("M10 0a10 10 0 00-10 10", "M10 0C4.48 0 0 4.48 0 10"),
        ("M0 0A1 1 0 0 1 20 0", "M0 0C0 -5.52 4.48 -10 10 -10C15.52 -10 20 -5.52 20 0"),
        ("M10 0A20 10 90 0 1 0 20", "M10 0C10 11.05 5.52 20 0 20"),
        ("M0 0A0 5 0 0 1 4 4", "M0 0L4 4"),
    ],
)
def test_path_data_becomes_absolute_moves_lines_and_cubic_curves(data, expected):
    assert parse_path(data).path_data() == expected
    assert parse_path(expected).path_data() == expected


def test_a_large_arc_goes_the_long_way_round():
    ends = parse_path("M10 0A10 10 0 1 0 0 10").points[::3]

    assert ends == pytest.approx([10, -10j, -10, 10j])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", 2 + 1j),
        ("translate(5)", 7 + 1j),
        ("translate(5,1) scale(2)", 9 + 3j),
        ("scale(2 -1),translate(5,1)", 14 - 2j),
        ("rotate(90)", -1 + 2j),
        ("rotate(90 1 1)", 1 + 2j),
        ("skewX(45)", 3 + 1j),
        ("skewY(45)", 2 + 3j),
        ("matrix(1 2 3 4 5 6)", 10 + 14j),
    ],
)
def test_a_transform_moves_a_point_as_svg_defines(text, expected):
    assert parse_transform(text)(2 + 1j) == pytest.approx(expected)


def test_a_group_is_one_territory_and_outer_transforms_apply_last():
    group = """<g transform="translate(10 20)"><g id="Territory_1" transform="scale(2)">
        <path d="M0 0h1v1z"/><path transform="translate(5)" d="M0 0h1v1z"/></g></g>"""

    assert drawn(group).outline == "M10 20L12 20L12 22ZM20 20L22 20L22 22Z"


def test_an_svg_inside_the_svg_places_and_scales_its_shapes():
    inner = """<svg x="100" width="20px" height="40" viewBox="0 0 10 10">
        <path id="Territory_1" d="M0 0h10v10z"/></svg>"""

    assert drawn(inner).outline == "M100 10L120 10L120 30Z"


@pytest.mark.parametrize("element", ['circle r="20"', 'ellipse rx="20" ry="9"'])
def test_round_shapes_are_labelled_at_their_centre(element):
    territory = drawn(f'<{element} id="Territory_1" cx="50" cy="70"/>')

    assert (territory.x, territory.y) == (50, 70)
    assert territory.outline.startswith("M70 70C")


@pytest.mark.parametrize(
    "data", ["M0 0h90v20h-70v50h70v20h-90z", "M0 0h90v90h-90zM15 15v60h60v-60z"]
)
def test_the_position_of_a_crescent_or_a_ring_lies_inside_it(data):
    territory = drawn(f'<path id="Territory_1" d="{data}"/>')

    assert encloses(sides(territory), territory.x, territory.y)
