"""Fog that mods lay or clear, and units that everyone sees."""

import pytest

from tests.conquest.hooks.samples import at_turn_end, mod, on, staged
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    PERU,
    RED,
    SIAM,
    Held,
    cards,
    given_live,
    held,
    neutral,
)
from warlog_engine import SPECTATOR, Viewer
from warlog_games.conquest import fog_cover
from warlog_games.conquest.events import (
    Announced,
    ArmiesLeft,
    Attacked,
    Deployed,
    OrderFailed,
    OwnerChanged,
    TerritoryChanged,
    Transferred,
)
from warlog_games.conquest.modding import FogMod, LiftFog, TerritoryChange, Unit
from warlog_games.conquest.orders import Blockade, Deploy, Move, Reconnaissance, Spy
from warlog_games.conquest.views import FogNote

ROW = {
    "peru": held(RED, 9),
    "brazil": held(BLUE, 3),
    "egypt": neutral(2),
    "india": held(GREEN, 5),
    "siam": held(GREEN, 1),
    "in_a_row": True,
}
HIDDEN = Held(None, None)
BEACON = Unit("beacon", GREEN, health=99, visible_to_all=True)


def fog(priority, *territories, level="fogged", **rest):
    return FogMod(f"{level} {priority}", level, priority, territories, **rest)


@pytest.mark.parametrize(
    ("level", "shown"),
    [("visible", held(GREEN, 5)), ("owner_only", Held(GREEN, None)), ("fogged", HIDDEN)],
)
@pytest.mark.parametrize("game_fog", ["none", "complete"])
def test_a_fog_mod_sets_what_everyone_sees_whatever_the_games_fog(game_fog, level, shown):
    game = staged(fog(1, INDIA, level=level), **ROW, fog=game_fog)

    assert game.at(INDIA, RED) == game.at(INDIA, SPECTATOR) == shown
    assert game.at(INDIA) == held(GREEN, 5)


def test_a_fog_mod_for_some_seats_leaves_the_others_alone():
    game = staged(fog(1, INDIA, level="visible", seats=(RED,)), **ROW, teams=[[RED, BLUE]])

    assert [game.at(INDIA, viewer).armies for viewer in (RED, BLUE, SPECTATOR)] == [5, None, None]


@pytest.mark.parametrize(("priority", "armies"), [(4, None), (5, None), (6, 5)])
def test_the_highest_priority_wins_and_then_the_thicker_fog(priority, armies):
    game = staged(fog(priority, INDIA, level="visible"), fog(5, INDIA), **ROW)

    assert game.at(INDIA, RED).armies == armies


@pytest.mark.parametrize(("priority", "armies"), [(2_999, 5), (3_000, None)])
@pytest.mark.parametrize("play", [Spy(GREEN), Reconnaissance(SIAM)])
def test_cards_see_through_fog_below_3000(play, priority, armies):
    game = staged(fog(priority, INDIA), **ROW, cards=cards("spy", "reconnaissance"))

    game.when(red=[play])

    assert (game.at(INDIA, RED).armies, game.at(SIAM, RED).armies) == (armies, 1)


@pytest.mark.parametrize(("priority", "units"), [(5_999, (BEACON,)), (6_000, ())])
def test_a_unit_that_everyone_sees_shines_through_fog_below_6000(priority, units):
    game = staged(on(INDIA, BEACON), fog(priority, INDIA), **ROW)

    assert game.land(INDIA, RED).units == game.land(INDIA, SPECTATOR).units == units


@pytest.mark.parametrize(("priority", "armies"), [(8_999, [9, 3]), (9_000, [None, None])])
def test_a_side_sees_its_own_land_through_fog_below_9000(priority, armies):
    game = staged(fog(priority, PERU, BRAZIL), **ROW, teams=[[RED, BLUE]])

    assert [game.at(land, RED).armies for land in (PERU, BRAZIL)] == armies


def test_a_fog_mod_over_a_seats_land_follows_its_conquests():
    game = staged(fog(1, level="visible", land_of=GREEN, seats=(RED,)), **ROW, fog="complete")
    assert game.at(EGYPT, RED) == HIDDEN

    game.when(green=[Move(INDIA, EGYPT, 4)])

    assert game.at(EGYPT, RED) == held(GREEN, 3)
    assert [report.captured for report in game.told(RED).of(Attacked)] == [True]


def test_a_fog_mod_lasts_until_it_is_lifted_or_replaced():
    def weather(call):
        changes = {2: [FogMod("a", "owner_only", 1, (INDIA,))], 3: [LiftFog("a"), LiftFog("b")]}
        call.add_event("", *changes.get(call.game.round, ()))

    mist = FogMod("a", "fogged", 2, (INDIA,))
    game, seen = staged(mist, mods=[mod(on_turn_end=weather)], **ROW, fog="none"), []

    for _ in range(3):
        game.when()
        seen.append(game.at(INDIA, RED))

    assert seen == [HIDDEN, Held(GREEN, None), held(GREEN, 5)]


def test_fog_hides_the_starts_on_offer_too():
    layer = mod(on_start_distribution=lambda call: call.edit(fog(1, INDIA, message="Mist")))

    game = given_live([layer], **ROW, manual_picks=True)

    assert (game.at(INDIA, RED), game.at(SIAM, RED)) == (HIDDEN, neutral(1))
    assert game.view(RED).fog_notes == (FogNote("Mist", "fogged", (INDIA,)),)


def test_what_happens_under_a_fog_mod_is_not_reported():
    game = staged(fog(1, INDIA), **ROW, fog="none", base_income=1)

    game.when(
        red=[Deploy(PERU, 1)],
        blue=[Deploy(BRAZIL, 1)],
        green=[Deploy(INDIA, 1), Move(INDIA, SIAM, 2)],
    )

    game.told(RED).then(
        Deployed(RED, PERU, 1), Deployed(BLUE, BRAZIL, 1), Transferred(GREEN, None, SIAM, 2, False)
    )


def test_fog_hides_what_the_same_event_does_under_it():
    secret = at_turn_end(TerritoryChange(INDIA, armies=50), fog(1, INDIA), visible_to=[])
    game = given_live([secret], **ROW, fog="none")

    game.when()

    assert [len(game.told(seat).of(TerritoryChanged, Announced)) for seat in (RED, GREEN)] == [0, 2]


@pytest.mark.parametrize(
    ("priority", "told"),
    [
        (8_999, Attacked(RED, PERU, BRAZIL, 2, False, 2, 1, False)),
        (9_000, ArmiesLeft(RED, PERU, 2, False)),
    ],
)
def test_an_attacker_sees_its_own_battle_in_fog_below_9000(priority, told):
    game = staged(fog(priority, BRAZIL), **ROW)

    game.when(red=[Move(PERU, BRAZIL, 2)])

    assert game.told(RED).of(Attacked, ArmiesLeft) == [told]


def test_fog_hides_the_figures_that_follow_from_the_board():
    game = staged(fog(1, INDIA), **ROW, fog="none", commerce={})

    assert (game.player(GREEN, RED).income, game.player(GREEN, RED).gold) == (None, None)
    assert [each.seat for each in game.standings(Viewer(RED)) if each.figures] == [RED]


def test_a_seat_that_cannot_see_its_own_land_may_still_give_orders_there():
    board = ROW | {"peru": held(RED, 9, commander=True)}
    game = staged(on(PERU, Unit("u", RED)), fog(9_000, PERU), **board, cards=cards("blockade"))
    source = game.options(RED).sources[0]
    assert (source.territory, source.movable, source.commander, source.units) == (
        PERU,
        0,
        False,
        (),
    )

    told = game.when(red=[Move(PERU, BRAZIL, 8, units=("guess",)), Blockade(PERU)])

    assert [report.armies for report in told.of(Attacked)] == [8]
    told.then(OrderFailed(RED, Blockade(PERU), "commander_present"))


def test_a_view_gives_a_fog_mods_message_only_where_it_changes_what_is_seen():
    game = staged(fog(1, PERU, BRAZIL, INDIA, message="Smoke"), **ROW)

    assert game.view(RED).fog_notes == (FogNote("Smoke", "fogged", (BRAZIL,)),)


def test_a_fog_note_does_not_tell_whose_land_is_hidden():
    everywhere = fog(1, BRAZIL, EGYPT, INDIA, message="Night")
    game = staged(everywhere, fog(2, land_of=GREEN, message="Green's"), **ROW, fog="none")

    assert game.view(RED).fog_notes == (FogNote("Night", "fogged", (BRAZIL, EGYPT, INDIA)),)


def test_a_fog_note_does_not_tell_where_a_hidden_teammate_is():
    night = fog(9_000, PERU, BRAZIL, EGYPT, INDIA, SIAM, message="Night")

    game = staged(night, **ROW, teams=[[RED, GREEN]])

    assert game.view(RED).fog_notes == (FogNote("Night", "fogged", (PERU, BRAZIL)),)


def test_everyone_follows_a_visible_unit_and_sees_what_it_captures():
    game = staged(on(INDIA, BEACON), **ROW, fog="complete")

    game.when(green=[Move(INDIA, EGYPT, 4, units=("beacon",))])
    capture = game.told(SPECTATOR)
    game.when(green=[Move(EGYPT, INDIA, units=("beacon",))])

    capture.then(Attacked(GREEN, INDIA, EGYPT, 4, False, 1, 2, True, (BEACON,)))
    capture.then(OwnerChanged(EGYPT, GREEN))
    game.told(SPECTATOR).then(Transferred(GREEN, EGYPT, INDIA, 0, False, (BEACON,)))
    assert (game.at(EGYPT, SPECTATOR), game.at(INDIA, SPECTATOR)) == (HIDDEN, held(GREEN, 1))


def test_everyone_sees_a_territory_fall_with_its_visible_unit():
    flag = Unit("flag", BLUE, visible_to_all=True)
    game = staged(on(BRAZIL, flag), **ROW, fog="complete")

    game.when(red=[Move(PERU, BRAZIL, 8)])

    game.told(SPECTATOR).then(OwnerChanged(BRAZIL, RED))


@pytest.mark.parametrize("limit", ["MOST_FOG_MODS", "MOST_FOGGED_TERRITORIES"])
def test_a_game_full_of_fog_takes_no_more_but_still_replaces_some(limit, monkeypatch):
    monkeypatch.setattr(fog_cover, limit, 1)

    game = staged(fog(1, EGYPT), fog(2, INDIA), fog(1, SIAM), **ROW, fog="none")

    assert [game.at(land, RED).armies for land in (EGYPT, INDIA, SIAM)] == [2, 5, None]
