"""What a mod can find out about the game."""

from tests.conquest.hooks.samples import FRONT, INVASION, mod, on, staged
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, INDIA, PERU, RED, given_live, held
from warlog_games.conquest.modding import FogMod, IncomeChange, IncomeEntry, TerritoryChange, Unit
from warlog_games.conquest.orders import Move, Pick


def reader(hook, read):
    """A mod, and the list to which it adds what it reads at each call."""
    readings = []
    return mod("reader", **{hook: lambda call: readings.append(read(call))}), readings


def test_a_mod_reads_units_structures_and_fog_mods_through_the_fog():
    unit, fog = Unit("u", RED), FogMod("night", "fogged", 9_000, (PERU,))
    mine = TerritoryChange(PERU, cities=2, structures={"mine": 1})

    def read(call):
        call.game.structures(PERU).clear()
        return call.game.units(PERU), call.game.structures(PERU), call.game.fog_mods

    spy, readings = reader("on_start_game", read)

    staged(on(PERU, unit), mine, fog, mods=[spy], **FRONT)

    assert readings == [((unit,), {"mine": 1}, (fog,))]


def test_a_mod_reads_teams_and_where_commanders_stand():
    spy, readings = reader(
        "on_start_game",
        lambda call: (call.game.team(BLUE), call.game.team(RED), call.game.commander(RED)),
    )

    given_live([spy], **FRONT | {"india": held(RED, 1, True)}, seats=3, teams=[[BLUE, GREEN]])

    assert readings == [(1, None, INDIA)]


def test_a_mod_reads_the_move_order_of_the_round_that_is_resolving():
    spy, readings = reader("on_turn_start", lambda call: call.game.move_order)
    game = given_live([spy], **FRONT)

    game.when()
    game.when()

    assert readings == [(RED, BLUE), (BLUE, RED)]


def test_a_mod_reads_the_income_changes_of_this_round_and_the_next():
    payer = mod(on_turn_start=lambda call: call.add_event("", IncomeChange(RED, -call.game.round)))
    spy, readings = reader("on_turn_end", lambda call: call.game.income_changes)
    game = given_live([payer, spy], **FRONT)

    game.when()
    game.when()

    assert readings[1] == (IncomeEntry(RED, -1, None, "", 2), IncomeEntry(RED, -2, None, "", 3))


def test_a_mod_learns_which_territories_changed_since_it_last_looked():
    mark, changes = 0, []

    def look(call):
        nonlocal mark
        mark, changed = call.game.changed_since(mark)
        changes.append(sorted(changed))

    game = given_live([mod(on_order=look, on_turn_end=look)], **FRONT)

    game.when(red=[Move(PERU, EGYPT, 1), INVASION, Move(INDIA, PERU, 1)])

    assert changes == [[], [PERU, EGYPT], [PERU, BRAZIL], []]


def test_the_start_hook_reads_what_each_seat_picked():
    spy, readings = reader("on_start_game", lambda call: dict(call.picks))

    given_live([spy], **FRONT)
    given_live([spy], **FRONT, manual_picks=True).when(red=[Pick(BRAZIL), Pick(PERU)])

    assert readings == [{}, {RED: (BRAZIL, PERU), BLUE: ()}]
