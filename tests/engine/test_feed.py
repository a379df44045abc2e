import pytest

from tests.engine.chamber import Chamber
from tests.plugins.council import Award, Whisper
from tests.plugins.council_mods import Generous
from warlog_engine import RefusalError
from warlog_events import inputs


def eventful_game():
    chamber = Chamber(Generous, bid_ms=1000)
    chamber.bid("red", 1)
    chamber.ask("red", inputs.Withdraw(1))
    chamber.act("blue", Whisper("psst"))
    chamber.run_mods()
    chamber.act("judge", Award(2, 5))
    chamber.ring(outage_ms=50)
    return chamber.play_to_the_end()


@pytest.mark.parametrize("account", ["judge", "red", "blue", "spectator"])
def test_every_cursor_resumes_with_exactly_what_came_after_it(account):
    chamber = eventful_game()
    everything = chamber.updates(account)

    for index, update in enumerate(everything):
        assert chamber.updates(account, update.cursor) == everything[index + 1 :]


def test_what_was_pushed_stays_as_it_was_when_the_fog_lifts():
    chamber = Chamber()
    chamber.play_round()
    at_the_time = chamber.updates("red")

    in_the_end = chamber.play_to_the_end().updates("red")

    assert in_the_end[: len(at_the_time)] == at_the_time
    assert list(at_the_time[-1].view.state) == [2]
    assert list(in_the_end[-1].view.state) == [2, 3]


def test_neither_updates_nor_cursors_count_what_others_did_in_secret():
    quiet, busy = Chamber(Generous), Chamber(Generous)
    busy.bid("blue", 99)
    busy.act("blue", Whisper("psst"))
    busy.run_mods()
    busy.act("judge", Award(3, 5))
    busy.bid("blue", 4)
    for chamber in (quiet, busy):
        chamber.bid("blue", 5)
        chamber.bid("red", 1)
        chamber.run_mods()

    assert quiet.updates("red") == busy.updates("red")
    assert quiet.updates("blue") != busy.updates("blue")


@pytest.mark.parametrize("cursor", ["", "1", "1-", "-1-1", "1-1 ", "9-0", "0-9", "1-" + "9" * 5000])
def test_a_cursor_that_was_never_given_out_is_refused(cursor):
    with pytest.raises(RefusalError) as caught:
        Chamber().updates("red", cursor)

    assert caught.value.code == "invalid_cursor"
