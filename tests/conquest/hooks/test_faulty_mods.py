from math import nan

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
from warlog_games.conquest.events import Announced
from warlog_games.conquest.hooks.effects import Skip
from warlog_games.conquest.limits import MOST_ADDED_ORDERS
from warlog_games.conquest.modding import (
    CardChange,
    CustomPlay,
    FogMod,
    GoldChange,
    Hints,
    IncomeChange,
    TerritoryChange,
    Unit,
)
from warlog_games.conquest.orders import BuildCities, Move, Pick

STRAY = (Unit("stray", owner=9),)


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
        (lambda call: call.add_event("", TerritoryChange(PERU, add_units=STRAY)), "no seat 9"),
        (lambda call: call.add_event("", TerritoryChange(PERU, structures={"": 1})), "length"),
        (lambda call: call.add_event("", FogMod("f", "fogged", 1, (999,))), "no territory 999"),
        (lambda call: call.add_event("", FogMod("f", "fogged", 1, land_of=9)), "no seat 9"),
        (lambda call: call.add_event("", FogMod("f", "misty", 1)), "misty"),
        (lambda call: call.add_event("", IncomeChange(RED, 1, bonus=9)), "no bonus 9"),
        (lambda call: call.add_event("", hints=Hints(focus=(0, 0, 1, nan))), "focus"),
        (lambda call: call.add_order(RED, CustomPlay("test/none")), "no test/none card"),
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

    [error] = game.failures()
    assert complaint in error
    assert game.at(BRAZIL) == held(RED, 6)


def test_an_effect_of_another_hook_is_refused():
    game = given_live([mod(on_turn_start=lambda call: call.emit(Skip()))], **FRONT)

    game.when()

    assert game.failures() == ["EffectError: Skip is not allowed in on_turn_start"]


def test_a_mod_that_feeds_itself_for_ever_is_stopped():
    game = given_live([mod(on_order=lambda call: call.add_event("again"))], **FRONT)

    game.when(red=[INVASION])

    assert game.failures() == ["EffectError: mods may add 20000 orders to a turn"]


def test_the_mod_that_added_most_is_blamed_for_a_flood_of_orders():
    def flood(call):
        for _ in range(MOST_ADDED_ORDERS):
            call.add_event("")

    modest = mod("modest", on_turn_start=lambda call: call.add_event("One word"))
    game = given_live([mod("flood", on_turn_start=flood), modest], **FRONT)

    told = game.when()

    assert [failure.mod for failure in game.report(1).mod_failures] == ["flood"]
    told.then(Announced("modest", NEUTRAL, "One word"))
