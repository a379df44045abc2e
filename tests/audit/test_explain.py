"""Why an order had its result."""

import hmac
from fractions import Fraction

import pytest

from tests.audit.logs import GAMES, new_game, play, played
from warlog_engine import Dice, Mod, RefusalError
from warlog_engine.audit.explanations import explained, narrowed
from warlog_events.record import encode
from warlog_games.arena.controls import Control
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.mods.neutral_moves import NeutralMoves
from warlog_games.conquest.orders import Deploy, Move
from warlog_games.nations.mods.winter import Winter

BUSY_TURNS = {"conquest": 3, "nations": 7, "campaign": 9, "arena": 3}


class Meddler(Mod):
    name = "meddler"
    game_type = "conquest"

    def on_order(self, call):
        if isinstance(call.order, Deploy):
            call.skip("Not today.")
            call.add_event("The recruits went home.", seat=call.seat)
        elif call.result and call.result.is_attack:
            call.change_result(armies=1)


def entries_of(explanation):
    return [entry for step in explanation.steps for entry in step.entries]


def explain(game, turn):
    return explained(game.export(), turn)[1]


def rules_of(entry):
    return [each.rule for each in entry.working]


def deploy_and_attack(game):
    options = game.options(1)
    source = options.sources[0]
    target = game.map().territories[source.territory - 1].neighbours[0]
    game.commit(1, [Deploy(source.territory, options.armies), Move(source.territory, target, 3)])
    game.commit(2, game.bot_orders(2))
    return game


def check_dice(explanation):
    """With nothing but the recipe in the manual, and for hits a fresh `Dice`."""
    for step in explanation.steps:
        key = bytes.fromhex(explanation.turn_key)
        for label in step.labels:
            key = hmac.digest(key, f"step\n{label}".encode(), "sha256")
        assert key.hex() == step.dice_key
        for roll in (roll for entry in step.entries for roll in entry.rolls):
            if roll.below:
                apart = hmac.digest(key, f"apart\nmod {roll.mod}".encode(), "sha256")
                drawn = hmac.digest(
                    apart if roll.mod else key,
                    f"roll\n{roll.counter}\n{roll.purpose}".encode(),
                    "sha256",
                )
                assert int.from_bytes(drawn) % roll.below == roll.value
            else:
                dice = Dice(key)
                for _ in range(roll.counter):
                    dice.below(roll.purpose, 1)
                assert dice.hits(roll.purpose, roll.tries, Fraction(roll.chance)) == roll.value


@pytest.mark.parametrize("name", GAMES)
def test_each_event_is_put_down_to_one_entry_and_each_die_can_be_rolled_again(name):
    game, turn = played(name), BUSY_TURNS[name]

    explanation = explain(game, turn)

    entries = entries_of(explanation)
    told = [encode(event) for entry in entries for event in entry.events]
    assert sorted(told) == sorted(map(encode, game.report(turn).events))
    assert any(entry.rolls and entry.working for entry in entries)
    check_dice(explanation)


@pytest.mark.parametrize("name", GAMES)
def test_each_committed_order_has_one_entry_with_a_working_or_an_event(name):
    game = play(new_game(name), 2)
    turn, lists = game.turn, {seat: game.bot_orders(seat) for seat in game.awaited}
    for seat, orders in lists.items():
        game.commit(seat, orders)
    play(game, turn + 1 - game.turn)

    entries = [each for each in entries_of(explain(game, turn)) if each.index is not None]

    given = {(seat, n): order for seat, orders in lists.items() for n, order in enumerate(orders)}
    assert given
    assert {(each.seat, each.index): each.order for each in entries} == given
    assert len(entries) == len(given)
    assert all(each.working or each.events for each in entries)


@pytest.mark.parametrize("luck", [0, 16, 100])
@pytest.mark.parametrize("rounding", ["straight", "weighted_random"])
def test_the_working_of_a_battle_comes_to_the_losses_that_were_reported(luck, rounding):
    game = play(new_game("conquest", settings={"luck_percent": luck, "rounding": rounding}), 3)

    battles = [each for each in entries_of(explain(game, 3)) if "capture" in rules_of(each)]

    assert battles
    for entry in battles:
        attacked = next(each for each in entry.events if isinstance(each, Attacked))
        text = next(each.text for each in entry.working if each.rule == "defense_kills")
        damage = int(text.removesuffix(".").removesuffix(" damage").split()[-1])
        assert min(damage, attacked.armies) == attacked.attackers_killed


def test_a_mod_that_skips_adds_and_changes_is_named_with_each_order():
    game = deploy_and_attack(new_game("conquest", mods=[(Meddler, {})]))
    whole = explain(game, 1)

    skipped, added = entries_of(narrowed(whole, 1, 0))
    [changed] = entries_of(narrowed(whole, 1, 1))

    assert [(each.mod, each.hook, each.deed) for each in skipped.mods + changed.mods] == [
        ("meddler", "order", deed) for deed in ("skipped", "added", "changed")
    ]
    assert (added.added_by, added.index) == ("meddler", None)
    assert rules_of(changed).count("capture") == 2
    assert "fought_anew" in rules_of(changed)
    check_dice(whole)


def test_a_mod_of_another_game_type_is_heard_too():
    game = play(new_game("nations", mods=[(Winter, {"mild_days": 1})]), 2)

    heard = [each for entry in entries_of(explain(game, 2)) for each in entry.mods]

    assert {(each.mod, each.hook, each.deed) for each in heard} == {
        ("winter", "day_start", "added"),
        ("winter", "day_end", "changed"),
    }


def test_an_installed_mods_own_dice_are_shown_with_what_it_did():
    game = play(new_game("conquest", mods=[(NeutralMoves, {})]), 1)

    explanation = explain(game, 1)

    [entry] = [each for each in entries_of(explanation) if any(roll.mod for roll in each.rolls)]
    assert {roll.mod for roll in entry.rolls} == {each.mod for each in entry.mods}
    check_dice(explanation)


def test_a_refused_list_and_an_action_are_explained_with_their_turn():
    game = new_game("conquest")
    with pytest.raises(RefusalError):
        game.commit(1, [Deploy(1, 999)])
    game.act(2, {"type": "surrender"})

    explanation = explain(game, 1)

    assert [(each.seat, each.code) for each in explanation.refused] == [(1, "orders_refused")]
    assert (explanation.steps[0].kind, explanation.steps[0].entries[0].seat) == ("act", 2)
    check_dice(explanation)


def test_each_pick_says_who_got_the_start():
    game = play(new_game("conquest", settings={"manual_picks": True}), 1)

    picks = [each for each in entries_of(explain(game, 1)) if each.index is not None]

    assert {tuple(rules_of(each)) for each in picks} == {("picks",)}
    assert any("went to the seat" in each.working[0].text for each in picks)


def test_a_live_shot_is_followed_from_its_tick_to_its_end():
    game = new_game("arena", settings={"live": True}, seats=2)
    game.play_ticks(50)
    game.play_ticks(130, {1: [Control(fire=7)]})

    explanation = narrowed(explain(game, 1), 1, 0)

    [step] = explanation.steps
    assert step.labels == ["ticks", "tick 50"]
    assert "ends" in step.entries[0].working[-1].text
    check_dice(explanation)
