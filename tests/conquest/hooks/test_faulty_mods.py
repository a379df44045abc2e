import pytest

from tests.conquest.hooks.samples import FRONT, INVASION, mod, on_moves
from tests.conquest.kit import (
    BRAZIL,
    NEUTRAL,
    PERU,
    RED,
    given_live,
    held,
)
from warlog_games.conquest.hooks.effects import Skip
from warlog_games.conquest.modding import CardChange, GoldChange, TerritoryChange
from warlog_games.conquest.orders import BuildCities, Move, Pick


def failures(game):
    return [failure.error for failure in game.report(game.turn - 1).mod_failures]


@pytest.mark.parametrize(
    ("misdeed", "complaint"),
    [
        (lambda call: call.add_event("", TerritoryChange(999)), "no territory 999"),
        (lambda call: call.add_event("", TerritoryChange(PERU, owner=9)), "no seat 9"),
        (lambda call: call.add_event("", TerritoryChange(PERU, armies=-1)), ">= 0"),
        (lambda call: call.add_event("", TerritoryChange(PERU, armies=1.5)), "got `float`"),
        (lambda call: call.add_event("", TerritoryChange(PERU, commander=True)), "no commanders"),
        (lambda call: call.add_event("", GoldChange(RED, 1)), "no gold"),
        (lambda call: call.add_event("", CardChange(RED, "spy", 1)), "no spy card"),
        (lambda call: call.add_event(object()), "unsupported"),
        (lambda call: call.add_order(NEUTRAL, INVASION), "only event orders"),
        (lambda call: call.add_order(RED, Pick(PERU)), "a pick"),
        (lambda call: call.add_order(RED, Move(PERU, PERU, 1)), "also the target"),
        (lambda call: call.add_order(RED, BuildCities(PERU)), "cities cannot"),
        (lambda call: call.change_result(armies=10), "only 9 armies"),
        (lambda call: setattr(call.game.settings, "fog", "none"), "immutable"),
        (lambda call: setattr(call.game, "round", 9), "no setter"),
        (lambda call: setattr(call, "result", None), "no setter"),
    ],
)
def test_a_mod_that_asks_the_impossible_fails_and_leaves_no_trace(misdeed, complaint):
    def skip_and_misbehave(call):
        call.skip()
        misdeed(call)

    game = given_live([on_moves(skip_and_misbehave)], **FRONT)

    game.when(red=[INVASION])

    [error] = failures(game)
    assert complaint in error
    assert game.at(BRAZIL) == held(RED, 6)


def test_an_effect_of_another_hook_is_refused():
    game = given_live([mod(on_turn_start=lambda call: call.emit(Skip()))], **FRONT)

    game.when()

    assert failures(game) == ["EffectError: Skip is not allowed in on_turn_start"]


def test_a_mod_that_feeds_itself_for_ever_is_stopped():
    game = given_live([mod(on_order=lambda call: call.add_event("again"))], **FRONT)

    game.when(red=[INVASION])

    assert failures(game) == ["EffectError: mods may add 20000 orders to a turn"]
