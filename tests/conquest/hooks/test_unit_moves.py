"""Where special units may go, and what cards and events do to them."""

import pytest
from msgspec.structs import replace

from tests.conquest.hooks.samples import at_turn_end, mod, on, staged
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, INDIA, PERU, RED, cards, held, neutral
from warlog_games.conquest import garrisons
from warlog_games.conquest.events import Airlifted, OrderFailed, TerritoryChanged, Transferred
from warlog_games.conquest.modding import TerritoryChange, Unit
from warlog_games.conquest.orders import Airlift, Blockade, Bomb, EmergencyBlockade, Gift, Move

KNIGHT = Unit("knight", RED, attack=9, health=20)
IDS = ("knight",)


def with_knight(mods=(), settings=None, **flags):
    """Red's knight is in Peru. Blue is Red's teammate."""
    return staged(
        on(PERU, replace(KNIGHT, **flags)),
        mods=mods,
        peru=held(RED, 4),
        brazil=held(RED, 1),
        egypt=held(BLUE, 1),
        india=held(GREEN, 1),
        teams=[[RED, BLUE]],
        cards=cards("airlift", "gift", "bomb", "blockade", "emergency_blockade"),
        **settings or {},
    )


def posts(game):
    """Where each unit stands, and whose it is."""
    return [(land.id, unit.owner) for land in game.view().territories for unit in land.units]


def test_a_unit_moves_only_when_it_is_named():
    game = with_knight()

    told = game.when(red=[Move(PERU, INDIA, 1), Move(PERU, BRAZIL, units=IDS)])

    told.then(Transferred(RED, PERU, BRAZIL, 0, False, (KNIGHT,)))
    assert posts(game) == [(BRAZIL, RED)]


def test_the_options_list_the_units_on_each_source():
    sources = with_knight().options(RED).sources

    assert [(each.territory, each.units) for each in sources if each.units] == [(PERU, (KNIGHT,))]


def test_under_no_split_the_units_go_too():
    game = with_knight(settings={"no_split": True})

    game.when(red=[Move(PERU, BRAZIL)])

    assert posts(game) == [(BRAZIL, RED)]


@pytest.mark.parametrize(("first", "ends_in"), [(INDIA, EGYPT), (BRAZIL, BRAZIL)])
def test_under_multi_attack_a_unit_goes_on_after_a_capture_but_not_a_transfer(first, ends_in):
    game = with_knight(settings={"multi_attack": True})
    onward = Move(first, EGYPT, units=IDS, attack_teammates=True)

    game.when(red=[Move(PERU, first, units=IDS), onward])

    assert posts(game) == [(ends_in, RED)]


def test_a_unit_that_was_repelled_is_spent():
    game, retreat = with_knight(attack=0), Move(PERU, BRAZIL, units=IDS)

    told = game.when(red=[Move(PERU, INDIA, units=IDS), retreat])

    told.then(OrderFailed(RED, retreat, "no_armies"))


@pytest.mark.parametrize("unit", ["knight", "nobody"])
def test_a_list_cannot_name_a_unit_that_is_not_on_the_source(unit):
    game = with_knight(airlifts_to_self=True)

    for order in (Move(BRAZIL, PERU, units=(unit,)), Airlift(BRAZIL, PERU, units=(unit,))):
        assert game.faults(RED, order) == [(0, "unit_elsewhere")]


@pytest.mark.parametrize(("may", "post"), [(True, (EGYPT, BLUE)), (False, (PERU, RED))])
def test_a_unit_passes_to_a_teammate_only_if_it_may_and_the_armies_go_anyway(may, post):
    game = with_knight(transfers_to_teammate=may)

    game.when(red=[Move(PERU, EGYPT, 3, units=IDS)])

    assert (posts(game), game.at(EGYPT)) == ([post], held(BLUE, 4))


@pytest.mark.parametrize(
    ("flag", "allowed", "owner", "barred"),
    [("airlifts_to_self", BRAZIL, RED, EGYPT), ("airlifts_to_teammate", EGYPT, BLUE, BRAZIL)],
)
def test_a_unit_is_airlifted_only_where_its_flags_allow(flag, allowed, owner, barred):
    game = with_knight(**{flag: True})
    assert game.faults(RED, Airlift(PERU, barred, units=IDS)) == [(0, "unit_must_stay")]

    [flight] = game.when(red=[Airlift(PERU, allowed, units=IDS)]).of(Airlifted)

    assert ([unit.id for unit in flight.units], posts(game)) == (["knight"], [(allowed, owner)])


def test_a_gifted_unit_changes_owner_and_is_spent():
    escort = mod(on_turn_end=lambda call: call.add_order(GREEN, Move(PERU, INDIA, units=IDS)))
    game = with_knight([escort], can_be_gifted=True)

    told = game.when(red=[Gift(PERU, GREEN)])

    assert [failed.reason for failed in told.of(OrderFailed)] == ["no_armies"]
    assert posts(game) == [(PERU, GREEN)]


def test_a_unit_that_cannot_be_gifted_must_be_flown_out_first():
    game, gift = with_knight(airlifts_to_self=True), Gift(PERU, GREEN)
    [option] = [each for each in game.options(RED).cards if each.card == "gift"]
    assert PERU not in option.territories
    assert game.faults(RED, gift) == [(0, "unit_must_stay")]

    game.when(red=[Airlift(PERU, BRAZIL, units=IDS), gift])

    assert (game.at(PERU).owner, posts(game)) == (GREEN, [(BRAZIL, RED)])


def test_a_gift_fails_if_such_a_unit_has_arrived_since():
    game, gift = with_knight(airlifts_to_self=True), Gift(BRAZIL, GREEN)

    told = game.when(red=[Airlift(PERU, BRAZIL, units=IDS), gift])

    told.then(OrderFailed(RED, gift, "unit_present"))


@pytest.mark.parametrize(("card", "armies"), [(Blockade, 14), (EmergencyBlockade, 10)])
def test_a_blockade_multiplies_the_armies_and_leaves_the_units_to_defend(card, armies):
    game = with_knight()

    game.when(red=[card(PERU)])

    assert (game.at(PERU), game.land(PERU).units) == (neutral(armies), (KNIGHT,))


def test_a_bomb_spares_the_units():
    game = with_knight()

    game.when(green=[Bomb(PERU)])

    assert (game.at(PERU), game.land(PERU).units) == (held(RED, 2), (KNIGHT,))


def test_units_stay_as_they_are_when_an_event_changes_the_owner_who_then_commands_them():
    game = with_knight([at_turn_end(TerritoryChange(PERU, owner=GREEN, armies=0))])
    game.when()

    game.when(green=[Move(PERU, INDIA, units=IDS)])

    assert posts(game) == [(INDIA, RED)]


def test_adding_a_unit_again_moves_and_replaces_it_and_both_ends_are_reported():
    veteran = replace(KNIGHT, attack=10)
    game = with_knight([at_turn_end(on(BRAZIL, veteran))])

    game.when().then(
        TerritoryChanged(BRAZIL, 1, 0, False, (veteran,)), TerritoryChanged(PERU, 4, 0, False)
    )


@pytest.mark.parametrize(("territory", "left"), [(PERU, []), (BRAZIL, [(PERU, RED)])])
def test_an_event_removes_a_unit_only_from_the_territory_that_it_names(territory, left):
    removal = at_turn_end(TerritoryChange(territory, remove_units=IDS))
    game = with_knight([removal], kind="commander")

    game.when()

    assert (posts(game), game.player(RED).status) == (left, "playing")


@pytest.mark.parametrize("limit", ["MOST_UNITS", "MOST_UNIT_DATA"])
def test_a_full_board_takes_no_new_unit_but_still_replaces_one(limit, monkeypatch):
    monkeypatch.setattr(garrisons, limit, 1)
    recruits = on(BRAZIL, Unit("page", RED, data="p"), replace(KNIGHT, data="b"))
    game = with_knight([at_turn_end(recruits)], data="a")

    game.when()

    assert [(unit.id, unit.data) for unit in game.land(BRAZIL).units] == [("knight", "b")]


def test_an_extra_commander_survives_on_land_that_is_blockaded_or_given_away():
    game = with_knight([at_turn_end(TerritoryChange(PERU, owner=GREEN))], kind="commander")

    told = game.when(red=[Blockade(PERU)])

    assert told.of(OrderFailed) == []
    assert (posts(game), game.player(RED).status) == ([(PERU, RED)], "playing")
