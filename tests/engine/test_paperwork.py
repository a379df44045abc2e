"""Notes, advice, documents, imports and private maps, as a game type's own tests would use them."""

import json

import pytest

from tests.engine.hearing import CHARTER
from tests.plugins.council import Bid
from tests.plugins.council_judged import JUDGED_COUNCIL, Charter, Dissolve, Grant, Petition
from warlog_engine import SPECTATOR, OfflineGame, RefusalError, Viewer


def council(**settings):
    return OfflineGame(JUDGED_COUNCIL, CHARTER, {"rounds": 3, **settings})


def play_round(game, first, second):
    game.commit(1, [Bid(first)])
    game.commit(2, [Bid(second)])


def refusal_of(call, *arguments, **named):
    with pytest.raises(RefusalError) as refused:
        call(*arguments, **named)
    return refused.value


def test_a_later_note_adds_to_the_orders_and_a_faulty_one_changes_nothing():
    game = council()
    assert game.commit_note(1, "bid 1") == ["a bid of 1"]

    unreadable = refusal_of(game.commit_note, 1, "bid 2\nbdi 3\nbid 4\n?")
    illegal = refusal_of(game.commit_note, 1, "bid 99")

    assert (unreadable.code, [fault.line for fault in unreadable.faults]) == (
        "note_refused",
        [2, 4],
    )
    assert illegal.code == "orders_refused"
    assert game.commit_note(1, "bid 5") == ["a bid of 1", "a bid of 5"]


def test_a_dry_run_gives_faults_or_else_warnings_and_a_forecast():
    game = council()

    idle, read, broken = game.advise(1, []), game.advise(1, "bid 4"), game.advise(1, [Bid(99)])

    assert (idle.ok, [warning.rule for warning in idle.warnings]) == (True, ["idle"])
    assert (read.understood, read.forecast) == (["a bid of 4"], {"score": 4})
    assert (broken.ok, broken.faults[0].rule, game.awaited) == (False, "too_high", [1, 2])


def test_a_document_covers_a_turn_a_round_or_the_present():
    game = council(hears_bids=True)
    play_round(game, 1, 2)
    game.judge_by_bot()
    game.rule(Grant(1, 10), "Early in round 2.")
    play_round(game, 3, 4)
    game.rule(Grant(1, 100), "In the open turn.")

    def read(name, **when):
        document = json.loads(game.document(name, "json", Viewer(1), **when))
        points = [event["points"] for event in document["events"]]
        return document["of"], points, document["scores"], len(document["reasons"])

    assert read("minutes", round_number=1) == ("Round 1, hearing, turn 2", [1, 1], {"1": 2}, 2)
    assert read("minutes") == ("Round 2, bids, turn 3", [10, 3], {"1": 15}, 1)
    assert read("record", turn=2) == ("Round 1, hearing, turn 2", [1], {"1": 2}, 2)
    assert read("record", turn=0) == ("Round 0, , turn 0", [], {"1": 0}, 0)
    assert game.document("scores") == b"1,115\n2,7\n"
    assert game.document("scores", turn=1, viewer=Viewer(2)) == b"2,2\n"
    game.rule(Dissolve(), "Enough.")
    assert game.document("minutes").startswith(b"# Round 2, hearing, turn 4\n")
    assert game.document("scores") == b"1,115\n2,7\n"


def test_asking_for_a_document_that_there_is_not_names_those_that_there_are():
    game = council()

    assert "minutes, record, scores" in refusal_of(game.document, "diary").detail
    assert "md, json" in refusal_of(game.document, "minutes", "pdf").detail
    assert refusal_of(game.document, "minutes", turn=1).code == "unknown_turn"
    assert refusal_of(game.document, "minutes", round_number=1).code == "unknown_turn"


def test_an_import_is_previewed_and_then_lands_as_one_ruling():
    game = council()

    reading = game.read_import(b"charter\n1:0\n2:40", options={"separator": ":"})
    assert (reading.changes, game.state.scores) == (["seat 2: 0 to 40"], {1: 0, 2: 0})
    game.rule(reading.decision, "The sheet of record.")

    assert (game.state.scores, len(game.rulings())) == ({1: 0, 2: 40}, 1)


def test_each_viewer_gets_their_own_part_of_the_map_and_of_the_docket():
    game = council()
    game.act(1, Petition(5, secret=True))
    game.rule(Grant(1, 1, secret=True), "Quietly.")

    assert [game.map(each) for each in (Viewer(2), SPECTATOR)] == [
        *(Charter({2: "blue's motto"}), Charter({}))
    ]
    assert game.map() == CHARTER
    assert [len(game.questions(Viewer(seat))) for seat in (1, 2)] == [1, 0]
    assert [len(game.rulings(Viewer(seat))) for seat in (1, 2)] == [1, 0]
