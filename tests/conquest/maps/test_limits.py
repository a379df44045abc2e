import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conquest.maps import samples
from tests.conquest.maps.samples import SVG, changed, faults_of, read, warzone_json
from warlog_engine import RefusalError
from warlog_events.record import encode
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.drawing import draw_svg


def with_doctype(declarations, body=""):
    text = changed(SVG, "<svg ", f"<!DOCTYPE svg [\n{declarations}]>\n<svg ")
    return changed(text, "</svg>", f"{body}</svg>")


def paths(count, data):
    return "".join(f'<path id="Territory_{each}" d="{data}"/>' for each in range(count))


TOO_LARGE = {
    "bytes": lambda: b" " * (limits.FILE_BYTES + 1),
    "bytes once unzipped": lambda: gzip.compress(bytes(limits.UNZIPPED_BYTES + 1), 1),
    "territories": lambda: f"<svg>{paths(limits.TERRITORIES + 1, 'M0 0h1v1z')}</svg>",
    "borders": lambda: "[countries]\n[borders]\n1" + " 2" * (limits.BORDERS + 1),
    "bonuses": lambda: "[countries]\n[continents]\n" + "A 1\n" * (limits.BONUSES + 1),
    "distributions": lambda: warzone_json({}, distributionModes=[{"id": 1}] * 1001),
    "lines": lambda: "x\n" * (limits.TEXT_LINES + 1),
    "characters in a line": lambda: "x" * (limits.TEXT_LINE_CHARACTERS + 1),
    "JSON values": lambda: '{"a": [' + "[]," * limits.JSON_VALUES,
    "nested too deeply": lambda: '{"a":' * 100_000,
    "thousands of digits": lambda: '{"a": ' + "9" * 5000 + "}",
    "levels of XML": lambda: "<svg>" + "<g>" * limits.XML_DEPTH,
    "XML tags": lambda: "<svg>" + "<g/>" * limits.XML_TAGS,
    "in one shape": lambda: f"<svg>{paths(1, 'M0 0' + 'h1' * 500_000)}</svg>",
    "characters of path data": lambda: f"<svg>{paths(17, 'M0 0' + ' 1' * 499_000)}</svg>",
    "shape elements": lambda: "<svg id='Territory_1'>" + "<rect/>" * 100_001,
    "path commands": lambda: f"<svg>{paths(2, 'M0 0' + 'z' * 600_000)}</svg>",
    "characters of transforms": lambda: f"<svg transform='{'scale(1)' * 250_001}'/>",
    "characters in an entity": lambda: with_doctype(f'<!ENTITY a "{"x" * 1001}">'),
    "XML entities": lambda: with_doctype("".join(f'<!ENTITY a{n} "x">' for n in range(1001))),
    "declared attributes": lambda: with_doctype('<!ATTLIST g a CDATA "x">' * 17),
}


@pytest.mark.parametrize("what", TOO_LARGE)
def test_a_file_beyond_a_limit_is_refused_and_told_which(what):
    (fault,) = faults_of(TOO_LARGE[what]())

    assert fault.rule == "too_large"
    assert fault.message.endswith(what)


def test_the_points_of_all_shapes_are_limited_together(monkeypatch):
    monkeypatch.setattr(limits, "PATH_POINTS", 15)

    assert faults_of(SVG)[0].message == "more than 15 points in all shapes"


def test_the_largest_map_is_read_and_laid_out_and_one_more_territory_is_refused():
    game_map = read(warzone_json(samples.ring(limits.TERRITORIES))).map
    faults = faults_of(warzone_json(samples.ring(limits.TERRITORIES + 1)))

    assert samples.is_framed(game_map)
    assert len({(each.x, each.y) for each in game_map.territories}) == 20_000
    assert samples.rules_and_lines(faults) == [("too_large", 20_002)]


@pytest.mark.parametrize(
    ("declarations", "body"),
    [
        ('<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">', "&b;"),
        ('<!ENTITY a "ha"><!ENTITY b "&#38;a;&#38;a;">', "&b;"),
        ('<!ENTITY a "<g/><g/>">', "&a;"),
        ('<!ENTITY a SYSTEM "elsewhere.txt">', "&a;"),
        ('<!ENTITY % a "ha">', ""),
        (f'<!ENTITY a "{"x" * 1000}">', "&a;" * 40_000),
    ],
    ids=["nested", "nested by number", "markup", "external", "parameter", "repeated"],
)
def test_entity_tricks_are_refused(declarations, body):
    faults = faults_of(with_doctype(declarations, body))

    assert samples.rules_and_lines(faults) == [("unsafe_xml", 3)]


def test_the_doctype_and_entities_that_illustrator_writes_are_accepted():
    doctype = """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
        <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY st0 "fill:#FFFFFF;">]>"""
    opening = f'{doctype}<svg xmlns="&ns_svg;" style="&st0;"'
    text = changed(SVG, '<svg xmlns="http://www.w3.org/2000/svg"', opening)

    assert read(text.replace("Territory_", "Territory_x5F_")).map == read(SVG).map


@pytest.mark.parametrize(
    "damage", [lambda z: z[:-9], lambda z: z[:20] + bytes(9) + z[29:], lambda z: z + z]
)
def test_damaged_gzip_is_refused(damage):
    assert faults_of(damage(gzip.compress(SVG.encode())))[0].rule == "bad_gzip"


ODD_WORDS = [
    *("", "0", "-1", "1e999", "1e-320", "999999999", "NaN", "null", "[]", "{}", "²", "\\ud800"),
    *('"', ",", ";", "=", "\n", "\0", "<g>", "&", "z", "a1 1 0 0 0 1e-8 0", "scale(0)", "9" * 400),
]


@pytest.mark.parametrize("kind", samples.EVERY_KIND)
@settings(max_examples=120)
@given(st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODD_WORDS)), min_size=1, max_size=2))
def test_a_damaged_file_is_refused_or_gives_a_sound_map(kind, edits):
    words = re.findall(r'"\w*"(?!=)|\w+|\W', samples.EVERY_KIND[kind])
    for place, word in edits:
        words[place % len(words)] = word

    try:
        game_map = read("".join(words)).map
    except RefusalError as refusal:
        faults = refusal.faults
    else:
        assert samples.is_framed(game_map)
        assert read(encode(game_map)).map == game_map
        assert draw_svg(game_map).count('id="Territory_') == len(game_map.territories)
        return
    assert encode(faults).startswith(b'[{"')
