from tests.conquest.hooks.samples import FRONT, INVASION, at_turn_end, staged
from tests.conquest.kit import BLUE, BRAZIL, PERU, RED
from warlog_games.conquest.events import TerritoryChanged
from warlog_games.conquest.limits import MOST_STRUCTURE_KINDS
from warlog_games.conquest.modding import CITY, TerritoryChange

MINES = TerritoryChange(BRAZIL, structures={"mine": 2, "fort": 1})


def test_structures_are_set_then_added_to_and_vanish_at_0():
    change = TerritoryChange(BRAZIL, structures={"mill": 5}, add_structures={"mill": 1, "fort": -9})
    game = staged(MINES, mods=[at_turn_end(change)], **FRONT)

    game.when().then(TerritoryChanged(BRAZIL, 3, 0, False, (), {"mill": 6, "mine": 2}))

    assert game.land(BRAZIL).structures == {"mill": 6, "mine": 2}


def test_structures_survive_a_capture_and_do_not_fight():
    game = staged(MINES, **FRONT)

    game.when(red=[INVASION])

    assert (game.at(BRAZIL).armies, game.land(BRAZIL, RED).structures) == (6, MINES.structures)


def test_the_structure_called_city_is_a_city_and_pays():
    game = staged(TerritoryChange(PERU, cities=1, add_structures={CITY: 2}), **FRONT, commerce={})

    assert (game.land(PERU).cities, game.land(PERU).structures) == (3, {})
    assert game.options(RED).gold == 3


def test_structures_show_only_where_the_armies_do():
    game = staged(MINES, **FRONT, fog="dense")

    assert [game.land(BRAZIL, seat).structures for seat in (RED, BLUE)] == [{}, MINES.structures]


def test_a_territory_with_too_many_kinds_keeps_those_that_it_had():
    flood = {f"a{number}": 1 for number in range(MOST_STRUCTURE_KINDS)}

    game = staged(MINES, TerritoryChange(BRAZIL, add_structures=flood), **FRONT)

    kept = game.land(BRAZIL).structures
    assert (len(kept), kept["mine"], kept["fort"]) == (MOST_STRUCTURE_KINDS, 2, 1)
