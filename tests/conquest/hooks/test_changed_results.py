"""What `change_result` does to who goes, who dies and who is hurt."""

import pytest
from msgspec.structs import replace

from tests.conquest.hooks.samples import FRONT, INVASION, on, on_moves, staged
from tests.conquest.kit import BLUE, BRAZIL, INDIA, PERU, RED, held
from warlog_games.conquest.events import Attacked, OrderFailed, Transferred
from warlog_games.conquest.modding import Unit
from warlog_games.conquest.orders import Move

RAM = Unit("ram", RED, attack=10, health=5)
WALL = Unit("wall", BLUE, health=4, combat_order=-1)


def siege(*changes, **board):
    """A mod for each change. Left alone, the invasion kills the wall and one army."""
    mods = [
        on_moves(lambda call, change=change: call.change_result(**change), name=f"mod{number}")
        for number, change in enumerate(changes)
    ]
    return staged(on(PERU, RAM), on(BRAZIL, WALL), mods=mods, **FRONT | board)


def test_a_unit_that_a_mod_sends_along_changes_the_battle():
    game = siege({"units": ["ram", "wall", "nobody"]})

    game.when(red=[INVASION])

    assert (game.at(BRAZIL), game.land(BRAZIL).units) == (held(RED, 6), (RAM,))


def test_a_mod_keeps_a_unit_and_the_commander_at_home():
    game = siege({"units": [], "commander": False}, peru=held(RED, 9, commander=True))

    told = game.when(red=[Move(PERU, INDIA, 2, commander=True, units=("ram",))])

    told.then(Transferred(RED, PERU, INDIA, 2, False))


@pytest.mark.parametrize("is_there", [True, False])
def test_a_mod_sends_the_commander_only_if_it_is_on_the_source(is_there):
    game = siege({"commander": True}, peru=held(RED, 9, commander=is_there))

    game.when(red=[Move(PERU, INDIA, 2)]).then(Transferred(RED, PERU, INDIA, 2, is_there))


def test_a_unit_that_a_mod_spares_holds_the_territory():
    game = siege({"units": ["ram"], "units_killed": []})

    game.when(red=[INVASION])

    assert (game.at(BRAZIL), game.land(BRAZIL).units) == (held(BLUE, 0), (WALL,))


def test_a_mod_kills_units_of_both_sides_but_none_that_stayed_out():
    both = {"units_killed": ["ram", "wall"]}
    absent, present = siege(both), siege(both)

    absent.when(red=[Move(PERU, BRAZIL, 1)])
    present.when(red=[Move(PERU, BRAZIL, 1, units=("ram",))])

    assert (absent.land(PERU).units, absent.land(BRAZIL).units) == ((RAM,), ())
    assert (present.land(PERU).units, present.land(BRAZIL).units) == ((), ())


@pytest.mark.parametrize(
    ("wound", "left"), [(3, (replace(WALL, health=1),)), (4, ()), (0, (WALL,))]
)
def test_a_mods_wounds_replace_the_battles_and_kill_when_they_take_all_health(wound, left):
    game = siege({"wounds": {"wall": wound}})

    game.when(red=[Move(PERU, BRAZIL, 2)])

    assert game.land(BRAZIL).units == left


def test_losses_that_one_mod_named_stand_when_the_next_changes_the_force():
    game = siege({"attackers_killed": 7}, {"armies": 5, "units": ["ram"]})

    [report] = game.when(red=[INVASION]).of(Attacked)

    assert (report.armies, report.attackers_killed, report.captured) == (5, 5, True)


def test_a_move_that_a_mod_empties_fails():
    siege({"armies": 0}).when(red=[INVASION]).then(OrderFailed(RED, INVASION, "no_armies"))


def test_a_mod_can_give_a_force_to_a_move_that_would_send_nothing():
    game = siege({"armies": 1})

    game.when(red=[Move(INDIA, PERU, 1)]).then(Transferred(RED, INDIA, PERU, 1, False))


@pytest.mark.parametrize(
    ("move", "complaint"),
    [(Move(PERU, INDIA, 1), "only an attack has losses"), (Move(INDIA, BRAZIL, 1), "no result")],
)
def test_only_a_battle_that_is_fought_has_losses(move, complaint):
    game = siege({"attackers_killed": 1})

    game.when(red=[move])

    [error] = game.failures()
    assert complaint in error
