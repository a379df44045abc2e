"""Live turns in the fold, with no services."""

import pytest
from msgspec.structs import replace

from warlog_engine import Mod, ModSettings, OfflineGame, RefusalError, Viewer
from warlog_engine.catalog import Catalog
from warlog_engine.driving import next_batch
from warlog_engine.rulebook import Rulebook
from warlog_engine.verify import verify
from warlog_events.export import LogError
from warlog_events.inputs import Input, OpenTicks, SeatControls
from warlog_events.outcomes import Accepted
from warlog_events.record import FORMAT_VERSION, embed, encode
from warlog_games.arena.controls import Control, Surrender, VoteToEnd
from warlog_games.arena.game_type import ARENA

WORLD = ARENA.read_map(b"world\nend").map
TEN_MINUTES_MS = 600_000


class Tally(Mod[ModSettings]):
    name, game_type = "tally", "arena"

    def on_tick(self, call):
        self.public_data["ticks"] = self.public_data.get("ticks", 0) + 1
        self.private_data.setdefault("rolls", []).append(self.dice.below("roll", 10**9))

    def on_shot_fired(self, call):
        call.add_player_score(call.event.seat, wins=1)


class Fragile(Mod[ModSettings]):
    name, game_type = "fragile", "arena"

    def on_tick(self, call):
        raise ValueError("no")


def match(seats=2, mods=(), **settings):
    settings = {"live": True, "mode": "open", **settings}
    game = OfflineGame(ARENA, WORLD, settings, seats=seats, mods=[(mod, {}) for mod in mods])
    game.play_ticks()
    return game


def verdict_on(game, command):
    return game._log.append(encode(Input(FORMAT_VERSION, game.now_ms, command))).verdict


def kinds(events):
    return [event.__struct_config__.tag for event in events]


def test_a_control_holds_across_turns_and_a_plans_tick_means_nothing():
    game = match()

    game.play_ticks(70, {1: [Control(tick=50, turn=1000)]})

    assert (game.turn, game.state.tick) == (2, 71)
    assert game.view(Viewer(1)).me.turn == 1000


def test_a_turns_report_has_each_event_once_and_in_order_around_an_action():
    game = match(seats=3, slots=2)

    game.play_ticks(1, {1: [Control(fire=7)]})
    game.act(3, Surrender())
    game.play_ticks(58, {1: [Control(fire=8)]})

    told = [kind for kind in kinds(game.report(1).events) if kind in ("shot_fired", "player_part")]
    assert told == ["shot_fired", "player_part", "shot_fired"]
    assert verify(game.export()).game.last_resolved_turn == 1


def test_only_the_next_batch_is_taken():
    game = match()
    batch = next_batch(game._game, 1, [])

    assert verdict_on(game, batch) == Accepted()
    assert verdict_on(game, batch).code == "stale_batch"
    assert verdict_on(game, OpenTicks(1)).code == "stale_batch"
    overtaken = next_batch(game._game, 1, [])
    game.act(1, VoteToEnd())
    assert verdict_on(game, overtaken).code == "stale_batch"
    assert game.state.tick == 2


@pytest.mark.parametrize(("ticks", "seats"), [(0, []), (60, []), (1, [3]), (1, [1, 1])], ids=repr)
def test_a_batch_stays_within_its_turn_and_its_seats(ticks, seats):
    game = match()
    batch = next_batch(game._game, ticks, [SeatControls(seat, embed([])) for seat in seats])

    assert verdict_on(game, batch).code == "invalid_batch"


def test_a_reader_with_nothing_warm_comes_to_the_same_state():
    game = match(mods=[Tally])
    game.play_ticks(30, {1: [Control(speed=1000, fire=1)]})

    assert Rulebook(ARENA, encode(WORLD)).state(game._game) == game.state
    assert game.state.tanks[0].wins == 1


def test_a_mod_keeps_its_data_and_rolls_new_dice_in_each_batch():
    game = match(mods=[Tally], time_limit_s=4)

    game.play_ticks(200)

    verified = verify(game.export(), Catalog([ARENA], [Tally]), deep=True)
    assert verified.transcripts_rerun >= 80
    assert game.report(2).view.mods["tally"].public == {"ticks": 80}
    assert len(set(bytes(verified.game.mod_data["tally"].private).split(b","))) == 80


def test_only_a_deep_check_finds_a_batch_that_leaves_out_what_a_mod_did():
    game = match(mods=[Tally])
    batch = next_batch(game._game, 1, [])
    assert verdict_on(game, replace(batch, data={})) == Accepted()
    game.act(2, Surrender())
    catalog = Catalog([ARENA], [Tally])

    assert verify(game.export(), catalog).game.finished
    with pytest.raises(LogError, match="the mods do not do"):
        verify(game.export(), catalog, deep=True)


def test_a_mod_that_fails_sits_out_the_rest_of_the_turn():
    game = match(mods=[Fragile, Tally])

    game.play_ticks(119)

    assert [failure.mod for failure in game.mod_failures] == ["fragile", "fragile"]
    assert [failure.mod for failure in game.report(2).mod_failures] == ["fragile"]
    assert game.report(2).view.mods["tally"].public == {"ticks": 120}
    assert verify(game.export(), Catalog([ARENA], [Fragile, Tally]), deep=True).transcripts_rerun


def test_a_match_that_nobody_plays_for_ten_minutes_is_abandoned():
    game = match()

    game.advance(TEN_MINUTES_MS - 1000)
    assert not game.finished
    game.advance(1000)

    assert (game.finished, game.state.ending.reason, game.state.tick) == (True, "abandoned", 1)
    assert verify(game.export()).game.finished


def test_players_can_end_a_match_that_stands_still():
    game = match()

    game.act(1, VoteToEnd())
    game.act(2, VoteToEnd())

    assert (game.finished, game.state.ending.reason) == (True, "vote")
    assert kinds(game.report(1).events).count("game_end") == 1


def test_a_planned_match_takes_no_ticks():
    with pytest.raises(RefusalError, match="no ticks"):
        OfflineGame(ARENA, WORLD).play_ticks()
