import json

import pytest

from tests.campaign.kit import GUIDE, Scene, refusal
from warlog_engine import REFEREE, SPECTATOR, OfflineGame, Viewer
from warlog_games.campaign import decisions as rule
from warlog_games.campaign.game_type import CAMPAIGN

BENCH = {
    "host": "judge",
    "light-referee": "referee",
    "dark-referee": "referee",
    "member": "committee",
    "arbiter": "arbiter",
}


def notes(game, *texts):
    for seat, text in enumerate(texts, start=1):
        game.commit_note(seat, f"WAR\n{text}")


def at_war(name="Grey Rider", **terms):
    game = OfflineGame(CAMPAIGN, GUIDE, {"fast": True}, judges=BENCH, **terms)
    notes(game, f"enlist in Knights as {name}", "enlist in Legion")
    notes(game, "muster 2 Spearmen at Field", "muster 2 Cavalry at March")
    return game


def in_battle(**terms):
    game = at_war(**terms)
    notes(game, "", "both: move to Field")
    return game


def test_the_arbiter_alone_overturns_and_the_first_ruling_stays_readable():
    game = in_battle()
    game.rule(rule.QuestPoints("1-field", {"Dark": 9}), "As counted.", question="quests-1-field")
    (first,) = game.rulings()
    correction = rule.QuestPoints("1-field", {"Light": 9})

    assert refusal(game.rule, correction, "No.", overturns=first.id).code == "beyond_office"
    game.rule(correction, "The columns were swapped.", overturns=first.id, judge="arbiter")
    notes(game, "", "")

    old, new = game.rulings(SPECTATOR)
    assert (old.decision, old.reason, old.judge) == (first.decision, "As counted.", "host")
    assert (old.overturned_by, new.overturns, new.judge) == (new.id, old.id, "arbiter")
    results = game.document("results", "md", SPECTATOR, round_number=1).decode()
    assert "Light wins, 25 to 24" in results
    assert "As counted. Overturned by" in results
    assert b"As counted." in game.export()


@pytest.mark.parametrize(
    "decision",
    [
        rule.Ban(1, True),
        rule.Award(1, "Dragon"),
        rule.AdjustUnit("1a", area="Keep", depletions=2),
        rule.SetHolder("March", "Knights"),
        rule.SetRights("Vale", "Legion", True),
        rule.SetFortification("Keep", 1),
        rule.Negotiated("Free City", "Knights", "war"),
        rule.Negotiated("Free City", "Knights", "alliance"),
        rule.AppointDuke("Vale", 3),
        rule.Admit(1, "Priests", True),
        rule.CallBreak(2),
    ],
    ids=lambda decision: type(decision).__name__,
)
def test_an_overturning_undoes_the_first_ruling(decision):
    def facts():
        view = game.view()
        units = sorted((unit.id, unit.area, unit.depletions) for unit in view.units)
        return view.areas, view.players, units, view.break_weeks

    game = at_war(seats=3, taken=[1, 2])
    game.join(3)
    before = facts()
    game.rule(decision, "So it seemed.")
    assert facts() != before
    assert CAMPAIGN.describe(decision)

    game.rule(
        rule.Verdict(False), "It was not so.", overturns=game.rulings()[0].id, judge="arbiter"
    )

    assert facts() == before


def overturn_the_last(game, reason="It was not so."):
    game.rule(rule.Verdict(False), reason, overturns=game.rulings()[-1].id, judge="arbiter")


def test_a_brigade_that_a_ruling_put_out_comes_back_as_it_was():
    game = at_war()
    game.rule(rule.AdjustUnit("1a", area="Wood", depletions=1, elite="active"), "Veterans.")
    game.rule(rule.AdjustUnit("1a", depletions=4), "A plague.")

    overturn_the_last(game)

    unit = game.view().units[0]
    assert (unit.area, unit.depletions, unit.out, unit.elite) == ("Wood", 1, False, "active")


@pytest.mark.parametrize(
    "decision", [rule.SetHolder("Vale", "Knights"), rule.Negotiated("Vale", "Knights", "alliance")]
)
def test_an_area_that_is_given_back_has_its_duke_and_its_guests_again(decision):
    game = at_war(seats=3, taken=[1, 2])
    game.join(3)
    game.rule(rule.AppointDuke("Vale", 3), "By application.")
    game.rule(rule.SetRights("Vale", "Legion", True), "An old treaty.")
    before = game.view().areas["Vale"]
    game.rule(decision, "So it seemed.")

    overturn_the_last(game)

    assert game.view().areas["Vale"] == before


def test_the_overturning_of_a_secret_ruling_stays_out_of_the_judges_copy_of_the_results():
    game = at_war()
    game.rule(rule.AdjustUnit("1a", area="Wood"), "A forced march.")
    overturn_the_last(game, "1a never reached the Wood.")
    notes(game, "", "")

    def document(name, viewer):
        return game.document(name, "md", viewer, round_number=1)

    assert document("results", REFEREE) == document("results", SPECTATOR)
    assert b"never reached" in document("response", Viewer(1))


def test_a_dispute_is_private_and_a_referee_may_stand_in():
    game = at_war()

    assert game.act(1, rule.Dispute("My note was lost.")) == {"question": "dispute-1"}
    assert refusal(game.act, 1, rule.Dispute("Again.")).detail == "Your last dispute is still open."
    assert game.questions(Viewer(2)) == []
    game.rule(rule.Verdict(True), "It was.", question="dispute-1", judge="light-referee")

    assert [(each.office, each.reason) for each in game.rulings(Viewer(1))] == [
        ("referee", "It was.")
    ]


def test_the_committee_changes_rules_for_the_future_and_the_arbiter_breaks_its_tie():
    game = at_war()
    assert (
        refusal(game.act, 1, rule.Grievance("Typo.", {"action_pints": 3})).code
        == "invalid_settings"
    )
    game.act(1, rule.Grievance("Armies crawl.", {"action_points": 3}))
    change, dismissal = game.questions(SPECTATOR)[0].choices

    for judge, vote in zip(BENCH, [change, dismissal, change, dismissal, change], strict=True):
        game.vote("grievance-1", vote, "So I see it.", judge=judge)

    assert [(each.how, each.decision) for each in game.rulings()] == [("voted", change)]
    assert game.options(1).units[0].points == 2
    notes(game, "", "")
    assert game.options(1).units[0].points == 3


def test_unanswered_quests_count_for_nothing_once_the_battle_days_are_over():
    game = in_battle()

    game.advance(game.deadline_ms - game.now_ms)

    assert [each.how for each in game.rulings()] == ["default"]
    assert "Dark wins, 24 to 16" in game.document("battles", round_number=1).decode()


def test_the_war_ends_when_the_judge_says_so_or_a_goal_is_met():
    called_off, won = at_war(), at_war()

    called_off.rule(rule.EndWar("dark"), "The story is told.")
    won.rule(rule.SetHolder("Tower", "Knights"), "A coup.")
    notes(won, "", "")

    assert [(row.seat, row.result) for row in called_off.standings()] == [(2, "won"), (1, "lost")]
    assert [(row.seat, row.result) for row in won.standings()] == [(1, "won"), (2, "lost")]


def test_the_schedule_and_the_battle_report_show_their_working():
    game = in_battle()
    assert "| Dark | 2 | 24 | 48 |" in game.document("schedule", "md", SPECTATOR).decode()
    game.rule(rule.AdjustUnit("1a", depletions=1), "Fever.")
    game.rule(rule.QuestPoints("1-field", {"Light": 2}), "Counted.", question="quests-1-field")
    notes(game, "", "")

    own, enemys = (
        game.document("battles", "md", Viewer(s), round_number=1).decode() for s in (1, 2)
    )

    assert "| Light | 1a | Spearmen | DEFEND 8 - 2 (depletions) = 6 | 0 | 1 |" in own
    assert "| Light | 1a | Spearmen | DEFEND 6 | 0 | 1 |" in enemys
    assert "Light: power 6 + 8 = 14, and 2 of 28 quest points, make 16." in enemys
    assert "Dark cuts its own losses by its margin of 50%." in enemys
    assert "Dark takes 1 depletion instead of 2." in enemys


@pytest.mark.parametrize("file_format", ["md", "json"])
def test_the_results_are_the_same_for_all_and_a_response_is_the_players_own(file_format):
    game = at_war()
    game.rule(rule.AdjustUnit("1a", depletions=1), "A secret fever.")
    notes(game, "1b: prepare ambush", "2a: move to Field")
    game.judge_by_bot()
    notes(game, "", "")

    def document(name, viewer):
        return game.document(name, file_format, viewer, round_number=1)

    viewers = (SPECTATOR, Viewer(1), Viewer(2), Viewer(sees_all=True))
    assert len({document("results", viewer) for viewer in viewers}) == 1
    assert [b"fever" in document("response", viewer) for viewer in viewers] == [
        False,
        True,
        False,
        True,
    ]


def test_a_players_name_stays_text():
    game = at_war(name="<b>*=1|2*</b> [x](y)")

    results = game.document("results", "md", SPECTATOR, round_number=0).decode()

    assert r"| \<b\>\*=1\|2\*\</b\> \[x\](y) |" in results
    assert "<b>" not in results
    assert json.loads(game.document("results", "json", round_number=0))["news"][0][
        "name"
    ].startswith("<b>")


def test_what_would_undo_a_ruling_can_always_be_stored():
    war = Scene().add("Clerics", "Field", experience=rule.MOST_POINTS + 2)

    assert war.rule(rule.AdjustUnit("3a", experience=0))["3a"].experience == 0
