import json
import tomllib

import pytest

from tests.campaign.kit import GUIDE, GUIDE_TEXT, refusal
from warlog_events.record import encode
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.guide.reading import read_guide, sample_guide

AS_JSON = json.dumps(tomllib.loads(GUIDE_TEXT), indent=1)


def test_the_sample_has_eighty_areas_and_thirteen_ports():
    reading = read_guide(encode(sample_guide()))

    assert (reading.counts["areas"], reading.counts["ports"], reading.warnings) == (80, 13, [])
    assert reading.map == sample_guide()


@pytest.mark.parametrize(
    "data",
    [
        AS_JSON.encode(),
        AS_JSON.encode("utf-16"),
        GUIDE_TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        GUIDE_TEXT.replace("attack", "ATTACK").replace('"forest"', '"Forest "').encode(),
        GUIDE_TEXT.replace('holder = "Legion"', 'Holder = "legion"').encode(),
        GUIDE_TEXT.replace("fortification = 6", 'fortification = "6"').encode(),
        GUIDE_TEXT.replace(" ", "\u00a0").encode(),
    ],
    ids=range(7),
)
def test_a_guide_reads_the_same_however_it_was_saved(data):
    assert CAMPAIGN.recognises(data)
    assert read_guide(data).map == GUIDE


@pytest.mark.parametrize("text", [GUIDE_TEXT, AS_JSON], ids=["toml", "json"])
@pytest.mark.parametrize(
    ("right", "wrong", "field", "says"),
    [
        ('"forest"', '"forrest"', "areas.Wood.terrain", 'Did you mean "forest"?'),
        ("garrison", "garison", "areas.Vale.garison", 'Did you mean "garrison"?'),
        ('"hostile"', '"hostil"', "areas.Vale.leanings.Dark", 'Did you mean "hostile"?'),
        ("20", "-20", "special_units.Dragon.attack", "greater than or equal to 0"),
        ("15", "true", "special_units.Dragon.defend", "whole number"),
    ],
)
def test_a_typo_is_named_with_its_place(text, right, wrong, field, says):
    line = text[: text.index(right)].count("\n") + 1

    (fault,) = refusal(read_guide, text.replace(right, wrong, 1).encode()).faults

    assert (fault.field, fault.line) == (field, line)
    assert says in fault.message


@pytest.mark.parametrize(
    ("right", "wrong", "rule"),
    [
        ('["Cove", "Beach"]', '["Cove", "Beech"]', "unknown_name"),
        ('capital = "Keep"', 'capital = "Tower"', "capital_not_held"),
        ('hold = ["Keep"]', 'hold = ["Kep"]', "unknown_name"),
        ('["Infest", "Spoil"]', '["Infest", "Spoyl"]', "unknown_name"),
        ('port = "Cove"', 'port = "Tower"', "unknown_name"),
        ("Ice = {", "keep = {", "same_name"),
        ("number = 2", "number = 1", "same_number"),
        ("Peak = {", "Peak = { port = true,", "inland_port"),
        ("Peak = {", '"Peak, High" = {', "bad_name"),
        ('"The Border War"', "\u201cThe Border War\u201d", "malformed"),
        ("Ice = {", "Peak = {", "malformed"),
        ("Ice = {", f'"{"ß" * 40}" = {{', "bad_name"),
        ("Border War", r"Border\nWar", "bad_name"),
    ],
)
def test_a_guide_that_does_not_add_up_is_refused_at_the_line(right, wrong, rule):
    line = GUIDE_TEXT[: GUIDE_TEXT.index(right)].count("\n") + 1

    faults = refusal(read_guide, GUIDE_TEXT.replace(right, wrong, 1).encode()).faults

    assert (rule, line) in [(fault.rule, fault.line) for fault in faults]


def test_an_accent_reads_the_same_in_either_of_its_encodings():
    composed, decomposed = (GUIDE_TEXT.replace("Free", free) for free in ("Fr\xe9e", "Fre\u0301e"))

    assert read_guide(composed.encode()).map == read_guide(decomposed.encode()).map


def test_an_area_that_nothing_leads_to_is_a_warning():
    text = GUIDE_TEXT + '[areas.Isle]\nterrain = "plains"\nfortification = 1\n'

    assert [(w.rule, w.field) for w in read_guide(text.encode()).warnings] == [
        ("cut_off", "areas.Isle")
    ]


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (b"", "unknown_format"),
        (b'{"territories": []}', "unknown_format"),
        (GUIDE_TEXT.encode() + b"#" * 1_000_000, "too_large"),
        (b'{"clans":' + b"[" * 100_000, "malformed"),
        (b'{"clans": {}, "clans": {}}', "same_name"),
    ],
    ids=range(5),
)
def test_what_is_no_guide_is_refused(data, rule):
    assert refusal(read_guide, data).faults[0].rule == rule


def test_settings_are_laid_over_a_preset_and_a_typo_is_named():
    settings = CAMPAIGN.read_settings({"costs": {"rest": 3}}, GUIDE, 2, "unjudged")
    problem = refusal(CAMPAIGN.read_settings, {"costs": {"rests": 3}}, GUIDE, 2)

    assert (settings.costs.rest, settings.costs.repair, settings.quest_points) == (3, 2, "dice")
    assert problem.detail == 'costs.rests: There is no key "rests". Did you mean "rest"?'
    assert refusal(CAMPAIGN.change_settings, settings, {"fleets_per_port": 1}, GUIDE, 2).faults
