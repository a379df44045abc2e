"""What a fork takes over, and what it leaves behind."""

import pytest

from tests.audit.logs import GAMES, forked, new_game, play, played
from warlog_engine import REFEREE, OfflineGame
from warlog_engine.audit.history import after_each_turn
from warlog_engine.audit.replays import verification_of
from warlog_engine.court import DAY_MS
from warlog_engine.verify import verify
from warlog_engine.views import standings_of
from warlog_games.conquest.game_type import CONQUEST


@pytest.mark.parametrize("name", GAMES)
def test_a_fork_opens_in_the_same_round_with_the_same_standings(name):
    parent = verify(played(name).export())
    then = after_each_turn(parent)[5]

    fork = verify(forked(played(name), 6).export())

    assert (fork.game.prompt.round, fork.game.prompt.phase) == (
        then.prompt.round,
        then.prompt.phase,
    )
    ranks = [standings_of(parent.book, each, REFEREE).standings for each in (then, fork.game)]
    assert ranks[0] == ranks[1]
    assert fork.game.created.seed_hash != parent.game.created.seed_hash
    assert "fork of turn 6" in verification_of(fork, False).notes[0]


def test_a_fork_holds_no_key_or_order_of_its_parent():
    game = played("conquest")
    parent = verify(game.export())

    exported = forked(game, 4).export().decode()

    facts = [fact for outcome in parent.outcomes for fact in outcome.facts]
    assert not any(fact.key in exported for fact in facts if hasattr(fact, "key"))
    assert parent.game.created.sealed_seed not in exported
    assert '"committed"' not in exported


def test_the_arena_rolls_its_salt_anew():
    game = played("arena")

    fork = verify(forked(game, 3).export())

    assert fork.book.state(fork.game).salt != game.state.salt


def test_a_calendar_and_open_questions_move_on_by_whole_days():
    game = new_game("campaign", settings={"fast": False})
    asked = game.act(1, {"type": "grievance", "text": "Too slow.", "changes": {"last_round": 9}})
    game.advance(game.deadline_ms - game.now_ms)
    then = after_each_turn(verify(game.export()))[1]

    fork = forked(game, 2, at_ms=then.turn.opened_ms + 30 * DAY_MS - 5).game

    assert fork.prompt.ends_at_ms == then.prompt.ends_at_ms + 30 * DAY_MS
    [before], [after] = then.court.questions, fork.court.questions
    assert (after.id, after.due_ms) == (asked["question"], before.due_ms + 30 * DAY_MS)


def test_a_player_can_take_a_bots_seat_and_a_bot_a_players():
    game = play(OfflineGame(CONQUEST, CONQUEST.built_in_maps()["world"], bots=[2]), 2)

    fork = forked(game, 2, bots=(1,)).game

    assert [(due.seat, due.bot) for due in fork.prompt.awaited] == [(1, True), (2, False)]
