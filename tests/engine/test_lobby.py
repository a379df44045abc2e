import pytest
from msgspec.structs import replace

from tests.engine.chamber import CATALOG, MOD_TIMEOUT_MS, Chamber
from tests.plugins.council import Bid, Whisper
from warlog_engine import Mod, clock
from warlog_engine.listings import listing_of
from warlog_engine.lobby_commands import MAX_LINKS
from warlog_engine.offline_log import OfflineLog
from warlog_engine.results import Side, result_of
from warlog_engine.rulebook import Rulebook
from warlog_engine.terms import draw_up_terms
from warlog_engine.verify import verify
from warlog_events import inputs
from warlog_events.outcomes import Accepted, Answered, Committed
from warlog_events.record import embed, encode
from warlog_games.conquest.game_type import CONQUEST

JOIN = inputs.Join("")
WORLD = Rulebook(CONQUEST, encode(CONQUEST.built_in_maps()["world"]))


class Watchful(Mod):
    name = "watchful"
    game_type = "conquest"

    def on_start_game(self, call):
        self.public_data["started"] = True


def lobby(settings=None, book=None, mods=(), **changes):
    room = Chamber(started=False)
    room.book = book or room.book
    room.log = OfflineLog(room.book, "lobby")
    terms = draw_up_terms(room.book, 3, settings or {}, None, mods, "skip", MOD_TIMEOUT_MS)
    room.ask("host", inputs.Create(replace(terms, **changes)))
    return room


def code(room, account, command):
    verdict = room.ask(account, command).verdict
    return "accepted" if isinstance(verdict, Accepted) else verdict.code


def started(room):
    for account in "judge", "red", "blue":
        room.ask(account, JOIN)
    room.ask("host", inputs.Start())
    return room


@pytest.mark.parametrize(
    "command",
    [
        inputs.Invite("x"),
        inputs.Uninvite("x"),
        inputs.IssueLink("l", 1, 1),
        inputs.RevokeLink("l"),
        inputs.Kick("red"),
        inputs.AddBot(),
        inputs.Cancel(),
    ],
)
def test_only_the_host_runs_the_lobby(command):
    room = lobby()
    room.ask("red", JOIN)

    assert code(room, "red", command) == "not_the_host"


def test_the_lobby_closes_when_the_game_starts():
    room = started(lobby())

    for account, command in [
        ("red", inputs.Leave()),
        ("red", inputs.ChangeSeat(1)),
        ("host", inputs.Kick("red")),
        ("host", inputs.AddBot()),
        ("host", inputs.Cancel()),
        ("host", inputs.Invite("late")),
        ("host", inputs.IssueLink("l", 1, 1)),
    ]:
        assert code(room, account, command) == "already_started"


def test_a_kept_seat_is_free_again_once_the_invitation_is_declined():
    room = lobby(bots=(2, 3))
    room.ask("host", inputs.Invite("friend", seat=1))
    assert code(room, "red", JOIN) == "game_full"

    room.ask("friend", inputs.Decline())

    assert room.ask("red", JOIN).verdict.seat == 1


def test_a_kicked_player_needs_an_invitation_and_no_link_will_do():
    room = lobby()
    room.ask("red", JOIN)
    room.ask("host", inputs.IssueLink("l", 5, 1000))
    room.ask("host", inputs.Kick("red"))

    assert code(room, "red", JOIN) == code(room, "red", inputs.Join("", link="l")) == "kicked"
    assert code(room, "host", inputs.Kick("red")) == "unknown_player"
    room.ask("host", inputs.Invite("red"))
    assert code(room, "red", JOIN) == "accepted"


def test_a_link_runs_out_of_uses_and_of_time_and_a_refused_join_uses_none():
    room = lobby(private=True, bots=(3,))
    room.ask("host", inputs.IssueLink("once", 1, 1000))
    room.ask("host", inputs.IssueLink("brief", 9, 1000))

    assert code(room, "red", inputs.Join("", seat=3, link="once")) == "seat_taken"
    assert code(room, "red", inputs.Join("", link="once")) == "accepted"
    assert code(room, "blue", inputs.Join("", link="once")) == "unknown_link"
    room.log.now_ms += 1000
    assert code(room, "blue", inputs.Join("", link="brief")) == "unknown_link"


def test_a_game_has_only_so_many_links():
    room = lobby()
    codes = [code(room, "host", inputs.IssueLink(str(n), 1, 1)) for n in range(MAX_LINKS + 1)]

    assert codes == ["accepted"] * MAX_LINKS + ["too_many_invitations"]


def test_players_choose_teams_and_keep_their_seat_if_the_other_is_full():
    room = lobby(teams={1: "north", 2: "south", 3: "south"})

    assert room.ask("red", inputs.Join("", team="south")).verdict.seat == 2
    assert room.ask("blue", JOIN).verdict.seat == 1
    assert code(room, "red", inputs.ChangeSeat(team="north")) == "team_full"
    assert code(room, "red", inputs.ChangeSeat(team="east")) == "no_such_team"
    assert code(room, "blue", inputs.ChangeSeat(3, "north")) == "no_such_seat"
    assert room.ask("blue", inputs.ChangeSeat(team="south")).verdict.seat == 3
    assert room.game.accounts == {2: "red", 3: "blue"}


def test_cancelling_waits_for_no_mod_and_answers_those_who_did():
    room = lobby(book=WORLD, mods=[(Watchful, {})])
    started(room)
    assert room.game.pending
    room.ask("red", inputs.Leave())

    outcome = room.ask("host", inputs.Cancel())

    answers = [fact.verdict.code for fact in outcome.facts if isinstance(fact, Answered)]
    assert answers == ["game_cancelled"] * 2
    assert (clock.alarm_ms(room.game), clock.jobs(room.game)) == (None, set())


def test_a_deadline_commits_the_drafts_of_late_seats_only():
    room = started(lobby({"bid_ms": 1000}))
    room.bid("red", 1)
    room.log.now_ms = clock.alarm_ms(room.game)
    drafts = {2: embed([Bid(3)]), 3: embed([Bid(2)])}

    outcome = room.append(inputs.Deadline(1, room.log.now_ms, drafts))

    committed = [(fact.seat, fact.orders) for fact in outcome.facts if isinstance(fact, Committed)]
    assert committed == [(3, drafts[3])]


def test_a_busy_lobby_verifies_and_its_result_names_the_players():
    room = lobby()
    room.ask("host", inputs.AddBot())
    room.ask("host", inputs.Kick("bot:1"))
    room.ask("stray", JOIN)
    room.ask("stray", inputs.Leave())
    started(room).play_to_the_end()

    assert verify(room.log.export(), CATALOG).game.finished
    sides = result_of(room.book, room.game).sides
    assert [side.accounts for side in sides] == [("red",), ("blue",)]


def test_teammates_are_rated_as_one_side():
    room = lobby({"teams": [[1, 3]]}, book=WORLD)
    started(room).act("red", {"type": "surrender"})

    won, lost = result_of(room.book, room.game).sides

    assert won == Side(("judge", "blue"), 0, "won")
    assert (lost.accounts, lost.result) == (("red",), "lost")


def test_a_listing_does_not_depend_on_what_was_done_in_secret():
    quiet, busy = started(lobby()), started(lobby())
    quiet.bid("red", 1)
    busy.bid("red", 2)
    busy.bid("red", 3)
    busy.act("blue", Whisper("psst"))

    assert listing_of(quiet.game) == listing_of(busy.game)


def test_a_practice_game_has_no_result():
    room = started(lobby(practice=True))
    room.play_to_the_end()

    assert result_of(room.book, room.game) is None


def test_a_game_waits_for_its_host_when_full_and_then_for_those_who_owe_orders():
    room = lobby()
    for account in "judge", "red", "blue":
        room.ask(account, JOIN)
    assert listing_of(room.game).waits_for == ("host",)

    room.ask("host", inputs.Start())
    room.bid("red", 1)

    assert listing_of(room.game).waits_for == ("blue",)
