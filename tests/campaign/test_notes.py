import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.bot_wars import new_war, play_turn
from tests.campaign.kit import KNIGHT, STRANGER, Scene, edited
from warlog_games.campaign import orders as do
from warlog_games.campaign.notes.phrases import phrase


def army():
    return Scene().add("Spearmen", "Field").add("Rangers", "Field")


@pytest.mark.parametrize(
    "note",
    [
        "WAR\n1a: move to Free City\n1a: fortify",
        "{WWar{x orders\r\n\r\n  {R1A{x :  MOVE   TO  free-city ,FORTIFY.\r\n",
        "\ufeffTo: Judge\nSubject: \x1b[1;37mWar\x1b[0m\n- 1a go Free\u00a0City then fortify",
        "war!\n# Wish us luck\n1. Spearmen: march into Frée City and fortify",
        "**WAR**\runit 1a: move freecity; and then fortify\n> quoted",
    ],
)
def test_case_spacing_and_colour_codes_make_no_difference(note):
    reading = army().read(KNIGHT, note)

    assert (reading.faults, reading.understood) == ([], ["1a: move to Free City", "1a: fortify"])


def test_areas_go_by_number_too_and_a_line_can_order_several_units():
    reading = army().read(KNIGHT, "WAR\nboth: scout area 3, move 3")

    assert reading.understood == [
        "1a: scout March",
        "1b: scout March",
        "1a: move to March",
        "1b: move to March",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1a: move to Marsh", 'There is no area "Marsh". Did you mean "March"?'),
        ("1a: fortfy", 'Did you mean "fortify"?'),
        ("1a: fortify March", 'is not a form of the order "fortify"'),
        ("1a: besiege", '"blockade" or "assault"'),
        ("1a: move to Tower", "Tower does not border on Field."),
        ("2a: rest", "You have: 1a, 1b, Haven 1, Haven 2."),
        ("move to March", "Start the line with"),
        ("1a:", "No action follows."),
        ("Kind regards", "Start a remark with #."),
        ("enlist in Legion as " + "x" * 61, "out of bounds"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(line, cause):
    (fault,) = army().read(KNIGHT, f"WAR\n1b: fortify\n\n{line}").faults

    assert fault.line == 4
    assert cause in fault.message


@pytest.mark.parametrize(
    ("note", "rule"),
    [
        ("", "no_subject"),
        ("1a: rest", "no_subject"),
        ("WAR: 1a rest", "order_in_subject"),
        ("WAR\n" + "x" * 20_000, "too_long"),
        ("WAR\n" + "both: rest\n" * 101, "too_many_orders"),
    ],
    ids=lambda value: value[:12],
)
def test_a_note_needs_its_subject_and_has_limits(note, rule):
    assert [fault.rule for fault in army().read(KNIGHT, note).faults] == [rule]


def test_a_later_note_adds_to_the_earlier_unless_it_cancels():
    war = army().write(KNIGHT, "1a: scout March", "1b: fortify").write(KNIGHT, "1a: rest")
    assert war.orders[KNIGHT] == [do.Scout("1a", "March"), do.Fortify("1b"), do.Rest("1a")]

    assert war.write(KNIGHT, "cancel 1a", "1a: sally").orders[KNIGHT] == [
        do.Fortify("1b"),
        do.Sally("1a"),
    ]
    assert war.write(KNIGHT, "Cancel all.").orders[KNIGHT] == []


def test_a_newcomer_enlists_and_musters_in_one_note_and_cannot_probe_the_clans_list():
    war = Scene()

    assert war.read(STRANGER, "WAR\nenlist in Legion\nmuster 2 Cavalri at Tower").faults == []
    war.write(STRANGER, "join the legion as Grey Rider", "muster 2 Cavalry in Tower").close()

    assert (war["6b"].unit_type, war.state.players[STRANGER].characters) == (
        "Cavalry",
        {"Legion": "Grey Rider"},
    )


def test_what_was_understood_reads_back_as_the_same_orders():
    game, kinds = new_war("a", settings={"last_round": 6}), set()
    while not game.finished:
        for seat in game.awaited:
            orders = game.bot_orders(seat)
            reading = game.rules.read_note(
                game.state, seat, "\n".join(["WAR", *map(phrase, orders)]), []
            )
            assert (reading.faults, reading.orders) == ([], orders)
            kinds |= set(map(type, orders))
        play_turn(game)

    assert len(kinds) >= 15


WORDS = st.sampled_from(
    [
        "1a",
        "1b",
        "both",
        "all",
        "Haven",
        "1",
        "2",
        ":",
        ",",
        ";",
        "and",
        "then",
        "to",
        "at",
        "on",
        "in",
        "with",
        "as",
        "for",
        "move",
        "sail",
        "cast",
        "use",
        "embed",
        "cancel",
        "muster",
        "enlist",
        "assign",
        "elite",
        "fight",
        "plead",
        "grant",
        "ally",
        "learn",
        "board",
        "March",
        "Keep",
        "Light",
        "seat",
        "0",
        "²",
        "{",
        "é",
        "\n",
    ]
)
ARMY = army()


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(WORDS, max_size=8))
def test_any_line_is_understood_or_refused_with_its_number(words):
    reading = ARMY.read(KNIGHT, "WAR\n" + " ".join(words))

    assert len(reading.understood) == len(reading.orders)
    assert all(fault.line >= 2 for fault in reading.faults)


@pytest.mark.parametrize(
    "subject",
    [
        "WAR 1a: move to Marhc",
        "WAR - round 3: 1a move to March",
        "War orders, Rangers: rest",
        "WAR week 2 Haven 1 sail to West Sea",
        "WAR - round 3: margin raise",
    ],
)
def test_an_order_anywhere_in_the_subject_is_not_lost(subject):
    (fault,) = army().read(KNIGHT, f"{subject}\n1b: fortify").faults

    assert (fault.rule, fault.line) == ("order_in_subject", 1)


@pytest.mark.parametrize("subject", ["WAR: march on the Tower!", "War - orders for 1a and 1b"])
def test_a_subject_may_speak_of_units_and_marches(subject):
    assert army().read(KNIGHT, f"{subject}\n1b: fortify").understood == ["1b: fortify"]


def test_a_unit_whose_name_starts_with_war_is_no_subject():
    war = Scene(edited(("units.Rangers", "units.Wardens"))).add("Wardens", "Field", seat=KNIGHT)

    assert [each.line for each in war.read(KNIGHT, "Wardens: fortify").faults] == [1]


@pytest.mark.parametrize(
    "line", ["go " * 101, "muster " + "a at " * 60, "1a: cast " + "a on " * 60]
)
def test_a_line_too_long_to_be_an_order_is_refused_unread(line):
    assert army().fault(KNIGHT, line).startswith("A line has at most 300 characters.")


def test_a_plea_may_be_longer_than_other_lines():
    (plea,) = army().write(KNIGHT, "plead Vale: " + "Gold. " * 200).orders[KNIGHT]

    assert plea.text.count("Gold.") == 200


@pytest.mark.parametrize("listed", ["2x Sword and Board", "Sword and Board, sword and board"])
def test_a_unit_with_and_in_its_name_can_be_mustered(listed):
    war = Scene(edited(("units.Rangers", 'units."Sword and Board"')))

    war.write(KNIGHT, f"muster {listed} at Keep").close()

    assert [unit.unit_type for unit in war.state.units] == ["Sword and Board"] * 2
