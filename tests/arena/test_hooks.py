import runpy
from pathlib import Path

import pytest

from tests.arena.kit import FIRE, Given, Handlers, near, play_out, tank
from warlog_engine import Dice, EffectError, OfflineGame, Table
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_games.arena.game_type import ARENA
from warlog_games.arena.modding import FlagType
from warlog_games.arena.mods.customs import Customs, CustomsSettings
from warlog_games.arena.mods.trick_shots import TrickSettings, TrickShots

EXAMPLES = Path(__file__).parents[2] / "examples" / "arena"
BASES = "base;pos 100 0 0;size 9 9 0;color 1;end;base;pos -100 0 0;size 9 9 0;color 2;end"


def handlers_of(mod):
    return {name[3:]: getattr(mod, name) for name in dir(mod) if name.startswith("on_")}


def once(command, *tanks, **given):
    on = {"tick": lambda call: call.event.tick or command(call)}
    return Given(*tanks or (tank(), tank(50)), on=on, **given).run(1)


def veto(call):
    call.veto()


def test_a_mod_can_veto_a_shot_a_grab_a_theft_a_capture_and_a_spawn():
    shot = Given(tank(), on={"shot_firing": veto}).run(1, **FIRE)
    grab = Given(tank(), on={"allow_flag_grab": veto})
    grab.lay("V", 0)
    theft = Given(tank(flag="TH"), tank(50, flag="V"), on={"flag_transfer": veto}).run(5, **FIRE)
    teams = tank(100, flag="G*", team="red"), tank(team="green")
    capture = Given(*teams, world=BASES, mode="ctf", on={"allow_capture": veto}).run(1)
    spawn = Given(tank(), tank(20), on={"allow_spawn": veto}).run(150, **FIRE)

    assert (shot.told("rejected")[0].reason, shot.frame().me.slots) == ("vetoed", (0,))
    assert (grab.run(1)[1].effect, theft[2].effect) == ("", "V")
    assert (capture.alive, spawn.alive) == ([True, True], [True, False])


def test_a_mod_can_change_a_shots_type_the_killer_and_the_spawn():
    on = {
        "shot_firing": lambda call: call.change_flag("SW"),
        "player_dying": lambda call: call.credit(3),
        "spawn_position": lambda call: call.place((1, 2, 0), 90),
    }

    game = Given(tank(), tank(-20), tank(300), on=on).run(120, **FIRE)

    assert game.scores == [(0, 0), (0, 1), (1, 0)]
    assert (*game[2].position, game[2].heading) == near(1, 2, 0, 0.25)


def test_commands_for_players_and_scores():
    teams = tank(team="red"), tank(50, team="green")

    assert once(lambda call: call.kill_player(2, killer=1)).scores == [(1, 0), (0, 1)]
    assert once(lambda call: call.add_player_score(1, 5, 2)).scores == [(5, 2), (0, 0)]
    assert once(lambda call: call.add_team_score("red", 4), *teams).state.team_scores["red"] == 4
    captured = once(lambda call: call.trigger_capture(1, "green"), *teams, world=BASES, mode="ctf")
    assert captured.alive == [True, False]
    benched = once(lambda call: (call.set_spawnable(2, False), call.kill_player(2)))
    assert benched.run(150).alive == [True, False]
    assert once(lambda call: call.game_over(2)).told("game_end")[0].ending.best == (2,)
    assert once(lambda call: call.set_variable("_tankSpeed", 50)).run(20, speed=1000)[1].x == near(
        50
    )


def test_commands_for_shots_and_flags():
    fired = once(lambda call: call.fire_server_shot((30, 0, 1), (2, 0, 0), seat=1))
    ended = once(lambda call: call.end_shot(call.fire_server_shot((30, 0, 1), (1, 0, 0))))
    moved = once(lambda call: call.move_flag(0, (7, 70, 30)), flags={"V": 1})
    reset = once(lambda call: call.reset_flag(0), tank(flag="V"))
    answers = []
    removed = once(
        lambda call: answers.extend(map(call.remove_player_flag, (1, 9))), tank(flag="B")
    )

    assert (fired.run(9).scores, ended.run(9).alive) == ([(1, 0), (0, 1)], [True, True])
    assert (moved.state.flags[0].position, reset[1].effect) == ((7, 70, 0), "")
    assert (answers, removed[1].effect) == ([True, False], "")
    assert once(lambda call: call.give_flag(1, "L"))[1].effect == "L"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (lambda call: call.kill_player(9), "no seat 9"),
        (lambda call: call.give_flag(1, "??"), "no flag"),
        (lambda call: call.fire_server_shot((0, 0, float("nan")), (1, 0, 0)), "fire_server_shot"),
        (lambda call: call.set_variable("_shotSpeed", 0), "_shotSpeed"),
        (lambda call: call.set_variable("_worldSize", 100), "cannot change size"),
        (lambda call: [call.end_shot(1) for _ in range(1001)], "1000 commands"),
        (
            lambda call: call.register_flag(
                FlagType("XX", "Crawl", "bad", "Slow.", {"speed": 0.01})
            ),
            "not_crippling",
        ),
    ],
)
def test_a_command_that_cannot_be_carried_out_is_the_mods_fault(command, message):
    with pytest.raises(EffectError, match=message):
        once(command)


def test_the_notices_come_in_the_order_of_what_happened():
    heard = []
    hooks = (
        "game_start player_join spawned shot_fired player_died score_changed shot_ended game_end"
    )
    on = dict.fromkeys(hooks.split(), lambda call: heard.append(call.hook))
    game = Given(tank(), tank(20), on=on, player_score_limit=1)

    game.rules.start([1], Table(Dice(b""), Handlers(on)))
    game.run(9, **FIRE)

    assert list(dict.fromkeys(heard)) == hooks.split()


def test_trick_shots_pays_for_a_bounce_and_customs_takes_a_flag():
    tricks = handlers_of(TrickShots(TrickSettings(), Dice(b"")))
    customs = Customs(CustomsSettings(), Dice(b""))

    banked = Given(tank(350, 0, 45), tank(350, 100), ricochet=True, on=tricks).run(40, **FIRE)
    crossing = Given(tank(flag="V"), world="teleporter;pos 9 0 0;end", on=handlers_of(customs))

    assert banked.scores == [(2, 0), (0, 1)]
    assert (crossing.run(20, speed=1000)[1].effect, customs.public_data) == ("", {"confiscated": 1})


def test_a_modded_match_verifies_deeply():
    mods = [(Customs, {}), (TrickShots, {})]
    world = ARENA.built_in_maps()["courtyard"]

    game = play_out(OfflineGame(ARENA, world, {"time_limit_s": 20}, seats=4, mods=mods))

    assert (game.mod_failures, [flag.code for flag in game.state.flags[:4]]) == ([], ["SN"] * 4)
    catalog = Catalog([ARENA], [Customs, TrickShots])
    assert verify(game.export(), catalog, deep=True).transcripts_rerun > 1


def test_the_example_mod_reads_its_own_block_and_ends_the_match():
    game = runpy.run_path(str(EXAMPLES / "king_of_the_hill.py"))["play"]()

    assert (game.state.ending.reason, game.mod_failures) == ("mod", [])
