"""Clans, dukes, neutral areas, lent units and support units."""

import pytest

from tests.campaign.kit import KNIGHT, LEGATE, PRIEST, ROGUE, SQUIRE, STRANGER, Scene, refusal
from warlog_games.campaign.decisions import Admit, AppointDuke, Ban, Negotiated
from warlog_games.campaign.events import BattleFought, Scouted
from warlog_games.campaign.orders import Rest


def test_a_military_player_musters_two_of_the_clans_units_in_a_city_that_it_holds():
    war = Scene()

    assert "no unit" in war.fault(KNIGHT, "muster Cavalry, Rangers at Keep")
    assert war.fault(KNIGHT, "muster Rangers at Keep") == "A player musters 2 units, not 1."
    assert war.fault(KNIGHT, "muster 2 Rangers at Vale") == "Vale is not held by Knights."
    assert war.fault(STRANGER, "muster 2 Rangers at Keep") == "Enlist in a clan first."
    war.write(KNIGHT, "muster rangers and spearmen at Field").close()

    assert [(u.unit_type, u.home) for u in war.state.units] == [
        ("Rangers", "Field"),
        ("Spearmen", "Field"),
    ]
    assert "already mustered" in war.fault(KNIGHT, "muster 2 Rangers at Keep")


def test_not_even_the_leader_orders_anothers_unit():
    war = Scene().add("Spearmen", "Field", seat=SQUIRE)

    (fault,) = war.rules.check_orders(war.state, KNIGHT, [Rest("5a")], {})

    assert fault.message == 'You command no unit "5a". You command: none.'


def test_a_clan_names_one_army_elite():
    war = Scene().add("Spearmen", "Field", 2, SQUIRE).write(KNIGHT, "elite seat 5").round()

    assert [war["5a"].elite, war["5b"].elite] == ["active", "active"]
    assert "already named" in war.fault(KNIGHT, "elite seat 5")


def test_a_second_clan_needs_the_judges_leave_and_a_second_character_in_one_is_refused():
    war = Scene()
    assert "one character in Knights" in war.fault(KNIGHT, "enlist in Knights as Twin")

    war.write(KNIGHT, "enlist in Legion").close()

    assert [each.kind for each in war.questions.values()] == ["second_clan"]
    assert list(war.close().state.players[KNIGHT].characters) == ["Knights"]


def test_two_characters_that_meet_are_flagged_and_the_account_can_be_banned():
    war = Scene().add("Spearmen", "Field").rule(Admit(KNIGHT, "Priests", True))

    war.write(KNIGHT, "muster 2 Clerics at Field").close()

    assert war.questions["two-characters-1"].details == {"seat": 1, "areas": ["Field"]}
    war.rule(Ban(KNIGHT, True)).until("reports")
    assert (war.state.units, war.state.leaders["Knights"]) == ([], SQUIRE)
    assert KNIGHT not in [due.seat for due in war.step.prompt.awaited]


def test_a_hostile_area_joins_the_other_side_and_defends_itself():
    war = Scene().add("Cavalry", "March").round("2a: move to Vale")

    assert (war["Vale"].side, war.powers) == ("Light", {"Light": 16, "Dark": 12})


def test_support_units_activate_no_neutral_area():
    war = Scene().add("Thieves", "March").round("4a: move to Vale").round().round().round()

    assert (war["Vale"].side, war["4a"].area) == (None, "Vale")


@pytest.mark.parametrize(
    ("terms", "area", "side", "battles"),
    [
        ("refused", "Field", None, 0),
        ("rights", "Free City", None, 0),
        ("alliance", "Free City", "Light", 0),
        ("war", "Field", "Dark", 1),
    ],
)
def test_an_unbiased_area_opens_a_negotiation(terms, area, side, battles):
    war = Scene().add("Spearmen", "Field")
    war.write(KNIGHT, "1a: move to Free City, move to March", "plead Free City: We pay, in gold.")

    (question,) = war.close().questions.values()
    war.rule(Negotiated("Free City", "Knights", terms)).until("reports")

    assert question.details["pleas"] == [{"seat": KNIGHT, "text": "We pay, in gold."}]
    assert (war["1a"].area, war["Free City"].side) == (area, side)
    assert len(war.told(BattleFought)) == battles


def duchy():
    return Scene().add("Cavalry", "March").rule(AppointDuke("Vale", STRANGER))


@pytest.mark.parametrize(("answer", "area"), [("grant rights to Legion", "Vale"), ("#", "March")])
def test_a_duke_alone_decides_who_may_pass_whatever_the_leaning(answer, area):
    war = duchy().write(LEGATE, "2a: move to Vale").close()
    assert (war.questions, war.view(STRANGER).negotiations) == ({}, (("Vale", "Legion"),))

    war.write(STRANGER, answer).until("reports").round().round().round()

    assert (war["2a"].area, war["Vale"].side) == (area, None)


def test_a_duke_who_revokes_rights_sends_the_guests_back():
    war = duchy().write(STRANGER, "grant Legion").round("2a: move to Vale")

    war.write(STRANGER, "revoke Legion").round().round()

    assert war["2a"].area == "March"


def test_a_duke_defends_with_one_spearman_brigade_and_can_lose_the_duchy():
    war = duchy().round("2a: invade Vale")
    assert (war["6a"].unit_type, war.powers) == ("Spearmen", {"Light": 8, "Dark": 12})

    war.add("Archers", "Vale", 2).round("2b, 2c: assault").round("2a: fortify")

    assert (war["Vale"].holder, war["Vale"].duke, "6a" in war) == ("Legion", None, False)


def test_a_duke_allies_and_can_be_replaced():
    war = duchy().write(STRANGER, "ally with Dark").round()
    assert (war["Vale"].side, war["6a"].side) == ("Dark", "Dark")

    assert refusal(war.rule, AppointDuke("Vale", KNIGHT)).detail == "A duke is an unclanned player."
    assert "6a" not in war.rule(AppointDuke("Vale", None))


def lent():
    war = Scene().add("Spearmen", "Keep", 2).add("Rangers", "Keep", 2, SQUIRE)
    return war.round("5a, 5b: embed with 1a")


def test_lent_units_move_and_act_with_their_escort():
    war = lent()
    assert "travels with 1a" in war.fault(KNIGHT, "5a: move to Field")
    assert "Take it back first" in war.fault(SQUIRE, "5a: fortify")

    war.round("1a: move to Field, fortify")

    assert [(war[key].area, war[key].fortified) for key in ("5a", "5b")] == [("Field", True)] * 2
    assert war["1b"].area == "Keep"


def test_the_commander_may_give_lent_units_work_of_their_own_or_another_escort():
    war = lent().round("5a: build engine", "1a: fortify")
    assert (war["5a"].engine, war["5a"].fortified, war["5b"].fortified) == (True, False, True)

    war.round("5a: embed with 1b", "1b: move to Haven")

    assert [war[key].area for key in ("1a", "5a", "5b")] == ["Keep", "Haven", "Haven"]


def test_units_left_behind_return_to_their_owner_together():
    war = lent().round("5a: leave behind", "1a: move to Field")

    assert [(war[key].area, war[key].commander) for key in ("5a", "5b")] == [("Keep", SQUIRE)] * 2


def test_embedding_needs_a_clanmate_in_the_same_area():
    war = (
        Scene().add("Spearmen", "Keep").add("Rangers", "Field", seat=SQUIRE).add("Cavalry", "Field")
    )

    assert war.fault(SQUIRE, "5a: embed with 1a") == "5a is not with 1a."
    assert war.fault(SQUIRE, "5a: embed with 2a") == 'Your clan has no unit "2a".'


def test_the_owner_takes_units_back_and_orders_them_in_one_note():
    war = lent().write(SQUIRE, "5a: take back, move to Haven").round()

    assert (war["5a"].area, war["5b"].commander) == ("Haven", KNIGHT)


@pytest.mark.parametrize(("note", "commander"), [("reaffirm", KNIGHT), ("margin cut", SQUIRE)])
def test_a_loan_is_reaffirmed_every_other_round(note, commander):
    war = lent().write(SQUIRE, "margin cut").round()
    assert war["5a"].commander == KNIGHT

    assert war.write(SQUIRE, note).round()["5a"].commander == commander


def test_three_silent_rounds_disband_embedded_units_and_no_others():
    war = lent()

    assert "5a" in war.round().round()
    assert [unit.id for unit in war.round().state.units] == ["1a", "1b"]


def test_support_units_lend_their_effects_gain_experience_and_take_no_depletions():
    war = Scene().add("Spearmen", "Field").add("Clerics", "Field")
    war.add("Cavalry", "March").add("Thieves", "Field", experience=0)

    war.round("3a: cast Bless", "2a: move to Field")

    assert war.powers == {"Light": 9, "Dark": 12}
    assert (war["3a"].experience, war["4a"].experience, war.depletions("3a", "4a")) == (
        1,
        2,
        [0, 0],
    )


def test_spells_are_bought_in_order_and_cast_once_a_round():
    war = Scene().add("Clerics", "Field", experience=5).add("Spearmen", "Field", depletions=1)
    war.add("Cavalry", "March")

    assert war.fault(PRIEST, "3a: learn Feast") == "Feast needs the earlier spells of its school."
    assert war.fault(PRIEST, "3a: cast Bless, cast Reveal") == "A caster casts one spell a round."
    assert war.round("3a: learn Cure, cast Cure").depletions("1a") == [0]
    assert war.round("3a: learn Smite, cast Smite on March").depletions("2a") == [1]


def test_a_revealing_spell_finds_any_ambush_and_no_support_unit():
    war = (
        Scene()
        .add("Clerics", "Field")
        .add("Cavalry", "Wood", in_ambush=True)
        .add("Thieves", "Wood")
    )

    (report,) = war.round("3a: cast Reveal on Wood").told(Scouted, KNIGHT)

    assert [each.unit for each in report.found] == ["2a"]


def test_a_parasite_rides_on_its_host_until_its_stealth_is_paid_in_points():
    war = (
        Scene()
        .add("Rangers", "Field")
        .add("Thieves", "Field", home="Tower")
        .add("Archers", "March")
    )
    assert "no rank in Infest" in war.fault(ROGUE, "4a: use Infest")
    war.round("4a: learn Infest, use Infest on 1a")

    assert war.round("1a: move to March").powers["Light"] == 7 - 2
    assert (war["4a"].area, war.view(KNIGHT).units[0].parasites) == (war["1a"].area, (3,))
    assert war.round("1a: root out")["4a"].area != "Tower"
    assert (war.round()["4a"].area, war.view(KNIGHT).units[0].parasites) == ("Tower", ())


def test_an_allied_duke_shares_none_of_the_sides_secrets():
    war = duchy().add("Thieves", "Vale").add("Archers", "Tower", in_ambush=True)

    view = war.write(STRANGER, "ally with Dark").round().view(STRANGER)

    assert ([unit.id for unit in view.units], view.sightings) == (["6a"], ())


def test_a_duke_who_changes_sides_calls_the_brigade_home():
    war = duchy().write(STRANGER, "ally with Light").round().round("6a: move to Field, fortify")

    war.write(STRANGER, "ally with Dark").close()

    assert (war["6a"].area, war["6a"].fortified) == ("Vale", False)


def test_the_judge_can_vet_every_enlistment():
    war = Scene(enlistment="by_judge")
    war.write(STRANGER, "enlist in Legion").close()
    assert war.view(STRANGER).sides == ()

    (question,) = war.questions.values()

    assert war.rule(question.choices[1], question=question).view(STRANGER).sides == ("Dark",)
