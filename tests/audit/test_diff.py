"""Where two logs part, and how two values differ."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from tests.audit.logs import GAMES, forked, new_game, play, played
from warlog_engine import REFEREE
from warlog_engine.audit.differences import differences
from warlog_engine.audit.diffs import Turns, compare_logs
from warlog_engine.told_audit import Difference
from warlog_engine.verify import verify
from warlog_events.record import decode, embed


def test_rows_are_matched_by_their_ids_and_events_by_their_sequence():
    first = {"rows": [{"id": 1, "n": 5}, {"id": 2, "n": 6}], "events": ["a", "b", "c"]}
    second = {"rows": [{"id": 2, "n": 7}, {"id": 1, "n": 5}], "events": ["a", "x", "b", "c"]}

    assert differences(first, second) == [
        Difference("events[1]", UNSET, "x"),
        Difference("rows[id=2].n", 6, 7),
    ]


@pytest.mark.parametrize("name", GAMES)
def test_two_turns_of_any_game_type_differ_in_their_views(name):
    turns = Turns(verify(played(name).export()))

    found = differences(turns.position(2, REFEREE), turns.position(5, REFEREE))

    assert any(each.path.startswith("view.") for each in found)


def test_a_log_is_identical_to_itself_and_a_later_export_extends_it():
    game = play(new_game("conquest"), 1)
    earlier = game.export()
    later = play(game, 1).export()

    assert compare_logs(earlier, earlier).relation == "identical"
    longer = compare_logs(earlier, later)
    assert (longer.relation, longer.record.first_line, longer.turn) == ("extends", None, None)


def test_a_rewritten_history_parts_at_the_changed_order():
    honest, rewritten = play(new_game("conquest"), 1), play(new_game("conquest"), 1)
    rewritten.commit(1, rewritten.bot_orders(1)[:-1])

    found = compare_logs(play(honest, 2).export(), play(rewritten, 2).export())

    assert (found.relation, found.record.part, found.record.record) == ("rewritten", "input", 7)
    assert (found.turn.first_turn, found.turn.second_turn) == (2, 2)
    assert any(each.path.startswith("orders.seat 1[") for each in found.turn.differences)


def test_a_tampered_file_is_still_compared_record_by_record():
    log = played("conquest").export()

    found = compare_logs(log, log.replace(b'"captured":true', b'"captured":false', 1))

    assert (found.record.part, found.first_error) == ("outcome", None)
    assert found.second_error.line == found.record.second_line
    assert [(each.first, each.second) for each in found.record.differences] == [(True, False)]


def test_a_forks_start_is_checked_against_its_parent():
    def with_more_armies(position):
        state = decode(position.state, dict)
        return replace(position, state=embed({**state, "armies": [99, *state["armies"][1:]]}))

    game = played("conquest")

    true, false = forked(game, 4), forked(game, 4, forge=with_more_armies)

    assert compare_logs(game.export(), true.export()).relation == "fork"
    assert compare_logs(false.export(), game.export()).relation == "false_fork"
