import pytest

from tests.engine.chamber import code, late_verdicts
from tests.engine.hearing import BENCH, Hearing
from tests.plugins.council_judged import Applauding, Dissolve, Grant, Retraction
from warlog_engine import RefusalError, clock
from warlog_events import inputs
from warlog_events.record import embed

GRANTED, DENIED = Grant(1, 5), Grant(1, 0)


def test_a_ruling_is_recorded_with_its_author_and_reason():
    hearing = Hearing()

    made = hearing.rule(Grant(1, 7), reason="A fine speech.").verdict.ruling

    (ruling,) = hearing.docket("nobody").rulings
    assert (ruling.id, ruling.judge, ruling.office) == (made, "judge", "judge")
    assert (ruling.reason, ruling.decision, ruling.how) == ("A fine speech.", Grant(1, 7), "ruled")
    assert hearing.scores == {1: 7, 2: 0}
    hearing.verified()


@pytest.mark.parametrize(
    ("account", "refusal"),
    [
        ("red", "not_a_judge"),
        ("host", "not_a_judge"),
        ("stranger", "not_a_judge"),
        ("blue", "beyond_office"),
        ("arbiter", "beyond_office"),
    ],
)
def test_only_an_office_that_rules_may_use_a_judges_powers(account, refusal):
    hearing = Hearing()
    hearing.petition("red")
    commands = [
        inputs.Rule(1, embed(GRANTED), "Mine."),
        inputs.Rule(1, embed(GRANTED), "Mine.", question="petition-1"),
        inputs.Pause(1, "Mine."),
        inputs.Amend(1, embed({"rounds": 9}), "Mine."),
        inputs.Commit(1, embed([]), seat=1, reason="Mine."),
    ]

    outcomes = [hearing.ask(account, command) for command in commands]

    assert [(code(each), each.facts) for each in outcomes] == [(refusal, ())] * len(commands)


def test_the_host_judges_unless_they_name_judges():
    assert Hearing(judges={}).game.court.judges == {"host": "judge"}
    with pytest.raises(RefusalError, match="It has: judge, referee"):
        Hearing(judges={"a": "king"})
    with pytest.raises(RefusalError, match="At most 1"):
        Hearing(judges={"a": "judge", "b": "judge"})


def test_a_bad_ruling_is_refused_and_its_question_stays_open():
    hearing = Hearing()
    hearing.petition("red")
    answer = {"question": "petition-1"}

    assert code(hearing.rule(GRANTED, reason=" ", **answer)) == "reason_needed"
    assert code(hearing.rule({"type": "smite"}, **answer)) == "ruling_refused"
    assert code(hearing.rule(Grant(1, 99), **answer)) == "ruling_refused"
    assert code(hearing.rule(Grant(9, 1))) == "ruling_refused"
    assert code(hearing.rule(GRANTED, question="petition-2")) == "unknown_question"
    assert code(hearing.vote("judge", GRANTED)) == "not_a_vote"
    assert (len(hearing.docket().questions), hearing.docket().rulings) == (1, [])
    spelled_otherwise = {"points": 5, "secret": False, "seat": 1, "type": "grant"}
    assert code(hearing.rule(spelled_otherwise, by="referee", **answer)) == "accepted"
    assert code(hearing.rule(GRANTED, **answer)) == "unknown_question"


def test_the_default_applies_at_the_deadline_and_not_before():
    hearing = Hearing()
    hearing.petition("red", limit_ms=1000)

    hearing.wait(999)
    assert [each.deadline_ms for each in hearing.docket().questions] == [1000]
    hearing.wait(1)

    (ruling,) = hearing.docket().rulings
    assert (ruling.how, ruling.judge, ruling.decision) == ("default", None, DENIED)
    assert (hearing.docket().questions, hearing.turn) == ([], 1)
    hearing.verified()


def test_a_question_without_a_deadline_gets_its_default_as_the_turn_resolves():
    hearing = Hearing()
    hearing.petition("red", count=40)
    hearing.petition("blue", limit_ms=10_000)

    hearing.play_round()

    assert [ruling.turn for ruling in hearing.docket().rulings] == [1] * 40
    assert (hearing.turn, [each.id for each in hearing.docket().questions]) == (3, ["petition-2"])
    hearing.verified()


def test_a_turn_that_awaits_nobody_lasts_until_its_questions_are_answered():
    hearing = Hearing(hears_bids=True, hearing_ms=500)
    hearing.play_round()

    hearing.rule(Grant(1, 1), question="petition-1")
    hearing.wait(499)
    assert hearing.view("red").phase == "hearing"
    hearing.wait(1)

    assert (hearing.view("red").round, hearing.scores) == (2, {1: 2, 2: 2})


def test_a_question_and_a_turn_that_fall_due_together_are_both_dealt_with():
    hearing = Hearing(bid_ms=1000)
    hearing.petition("red", limit_ms=1000)

    hearing.wait(1000)

    assert ([ruling.turn for ruling in hearing.docket().rulings], hearing.turn) == ([1], 3)


def test_asking_an_open_question_again_leaves_it_as_it_is():
    hearing = Hearing(hears_bids=True)
    hearing.petition("red", 9, limit_ms=1000)

    hearing.play_round()

    assert [each.details for each in hearing.docket().questions] == [{"asked": 9}, {"asked": 1}]


def test_the_rules_can_drop_a_question():
    hearing = Hearing()
    hearing.petition("red", limit_ms=1000)

    hearing.act("red", Retraction())

    assert (hearing.docket().questions, clock.alarm_ms(hearing.game)) == ([], None)


@pytest.mark.parametrize("limit_ms", [None, 10])
def test_a_default_that_breaks_the_rules_does_not_hold_the_game_up(limit_ms):
    hearing = Hearing()
    hearing.petition("red", 13, limit_ms=limit_ms)

    hearing.wait(10)
    hearing.play_round()

    assert (hearing.turn, hearing.docket().questions, hearing.docket().rulings) == (3, [], [])
    assert ["default failed" in note for note in hearing.verified().notes] == [True]


@pytest.mark.parametrize(
    ("ballots", "result"),
    [
        ({"judge": GRANTED}, None),
        ({"judge": GRANTED, "arbiter": GRANTED}, None),
        ({"judge": GRANTED, "blue": GRANTED, "fourth": GRANTED}, GRANTED),
        ({"judge": GRANTED, "blue": GRANTED, "referee": DENIED, "fourth": DENIED}, None),
        (
            {"judge": GRANTED, "blue": GRANTED, "referee": DENIED, "fourth": DENIED}
            | {"arbiter": GRANTED},
            GRANTED,
        ),
        ({"arbiter": GRANTED, "judge": DENIED, "blue": DENIED, "fourth": DENIED}, DENIED),
    ],
)
def test_a_vote_needs_a_majority_and_the_arbiter_counts_only_on_a_tie(ballots, result):
    hearing = Hearing(judges={**BENCH, "fourth": "referee"})
    hearing.petition("red", by_vote=True)

    assert [code(hearing.vote(*ballot)) for ballot in ballots.items()] == ["accepted"] * len(
        ballots
    )

    rulings = hearing.docket().rulings
    assert [(each.how, each.decision) for each in rulings] == (
        [("voted", result)] if result else []
    )
    votes = (rulings or hearing.docket().questions)[0].votes
    assert {vote.judge: vote.decision for vote in votes} == ballots
    hearing.verified()


def test_a_vote_is_no_one_judges_to_decide_and_a_tie_with_no_arbiter_is_the_default():
    hearing = Hearing(judges={"judge": "judge", "referee": "referee"})
    hearing.petition("red", by_vote=True)

    assert code(hearing.rule(GRANTED, question="petition-1")) == "needs_a_vote"
    hearing.vote("judge", DENIED)
    hearing.vote("judge", GRANTED)
    hearing.vote("referee", DENIED)

    (ruling,) = hearing.docket().rulings
    assert (ruling.how, ruling.decision, len(ruling.votes)) == ("default", DENIED, 2)


def test_a_dismissed_judges_vote_no_longer_counts():
    hearing = Hearing()
    hearing.petition("red", by_vote=True, limit_ms=100)
    hearing.vote("referee", GRANTED)

    hearing.ask("host", inputs.Appoint("referee", None))
    hearing.vote("judge", GRANTED)
    hearing.wait(100)

    assert [ruling.how for ruling in hearing.docket().rulings] == ["default"]


def test_overturning_adds_a_correction_and_leaves_the_first_ruling_readable():
    hearing = Hearing()
    first = hearing.rule(Grant(1, 7), reason="A fine speech.").verdict.ruling
    hearing.play_round(red=0)

    assert code(hearing.rule(Grant(1, 2), overturns=first)) == "beyond_office"
    assert code(hearing.rule(Grant(1, 2), by="arbiter", overturns="9-9")) == "unknown_ruling"
    second = hearing.rule(Grant(1, 2), "arbiter", "Too much.", overturns=first).verdict.ruling
    assert code(hearing.rule(Grant(1, 3), by="arbiter", overturns=first)) == "already_overturned"

    assert [
        (each.reason, each.decision.points, each.overturns, each.overturned_by)
        for each in hearing.docket("red").rulings
    ] == [("A fine speech.", 7, None, second), ("Too much.", 2, first, None)]
    assert hearing.scores[1] == 2
    hearing.verified()


def test_a_ruling_can_end_the_game_even_in_a_pause():
    hearing = Hearing()
    hearing.pause()

    hearing.rule(Dissolve())

    *_, ruled, ended = hearing.updates("red")
    assert ([each.decision for each in ruled.rulings], len(ruled.events)) == ([Dissolve()], 1)
    assert (ended.view.status, ended.events) == ("finished", [])
    hearing.verified()


def test_rulings_and_defaults_go_through_the_mods_like_any_step():
    hearing = Hearing(Applauding)
    hearing.petition("blue")
    assert code(hearing.rule(Grant(1, 7))) == "deferred"
    assert code(hearing.bid("red", 0)) == "deferred"
    assert late_verdicts(hearing.run_mods()) == [("judge", "accepted"), ("red", "accepted")]

    hearing.bid("blue", 0)
    hearing.run_mods()

    assert (hearing.turn, hearing.scores) == (2, {1: 8, 2: 1})
    assert hearing.verified().transcripts_rerun == 2
