import pytest

from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    JAPAN,
    PERU,
    RED,
    SIAM,
    cards,
    given_live,
    held,
)
from tests.conquest.mods.meddling import armies_on, reinforcing, tanks, veto
from warlog_games.conquest.mods.special_units_are_medics import SpecialUnitsAreMedics
from warlog_games.conquest.orders import Bomb, Move

FIELD = {**FRONT, "siam": held(BLUE, 1), "japan": held(RED, 1)}
LENIENT = SpecialUnitsAreMedics, {"only_attacking_units_prevent": True}


def test_a_special_unit_beside_the_target_gains_its_owners_dead_on_either_side():
    game = given_live([tanks(india=RED, siam=BLUE), SpecialUnitsAreMedics], **FIELD)

    game.when(red=[INVASION])

    assert armies_on(game, INDIA, SIAM) == [1 + 2, 1 + 3]


def test_a_commander_is_a_medic():
    game = given_live([SpecialUnitsAreMedics], **FIELD | {"india": held(RED, 1, commander=True)})

    game.when(red=[INVASION])

    assert game.at(INDIA).armies == 3


def test_a_medic_further_off_heals_nobody():
    game = given_live([tanks(india=RED), SpecialUnitsAreMedics], **FIELD, in_a_row=True)

    game.when(red=[INVASION])

    assert game.at(INDIA).armies == 1


def test_the_victims_of_a_bomb_stay_dead():
    game = given_live([tanks(siam=BLUE), SpecialUnitsAreMedics], **FIELD, cards=cards("bomb"))

    game.when(red=[Bomb(BRAZIL)])

    assert armies_on(game, BRAZIL, SIAM) == [1, 1]


def test_two_medics_revive_the_dead_only_once():
    game = given_live([tanks(india=RED, japan=RED), SpecialUnitsAreMedics], **FIELD)

    game.when(red=[INVASION])

    assert armies_on(game, INDIA, JAPAN) == [3, 1]


@pytest.mark.parametrize("involved", [{"peru": RED}, {"brazil": BLUE}])
@pytest.mark.parametrize(("medics", "armies"), [(SpecialUnitsAreMedics, 1), (LENIENT, 3)])
def test_a_special_unit_at_either_end_prevents_healing_unless_the_host_says_otherwise(
    involved, medics, armies
):
    game = given_live([tanks(india=RED, **involved), medics], **FIELD)

    game.when(red=[INVASION])

    assert game.at(INDIA).armies == armies


def test_a_special_unit_among_the_attackers_always_prevents_healing():
    game = given_live([tanks(india=RED, peru=RED, siam=BLUE), LENIENT], **FIELD)

    game.when(red=[Move(PERU, BRAZIL, 8, units=("peru",))])

    assert armies_on(game, INDIA, SIAM) == [1, 1]


def test_nobody_is_revived_from_a_battle_that_a_later_mod_skips():
    game = given_live([tanks(india=RED), SpecialUnitsAreMedics, veto(INVASION)], **FIELD)

    game.when(red=[INVASION, Move(PERU, EGYPT, 4)])

    assert game.at(INDIA).armies == 1 + 1


def test_the_revived_come_on_top_of_another_mods_armies():
    game = given_live(
        [tanks(india=RED), reinforcing(INDIA, 10, after=INVASION), SpecialUnitsAreMedics], **FIELD
    )

    game.when(red=[INVASION])

    assert game.at(INDIA).armies == 13
