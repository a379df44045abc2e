"""Orders, results and events in a Lua mod's turn hooks."""

import msgspec
import pytest

from tests.conquest.hooks.samples import FRONT, INVASION, at_turn_end
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, cards, given_live, held
from tests.conquest.lua.kit import data, lua, on_front
from warlog_games.conquest import orders
from warlog_games.conquest.events import Announced, CardPlayed, OrderSkipped
from warlog_games.conquest.game import Game
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.lua.order_objects import OrderObjects
from warlog_games.conquest.lua.order_reading import read_order
from warlog_games.conquest.modding import GoldChange, Hints, Label, TerritoryChange
from warlog_games.conquest.settings import CARD_KINDS
from warlog_games.conquest.sides import Sides
from warlog_lua.values import TYPE, Object

MOVES = "if order.proxyType ~= 'GameOrderAttackTransfer' then return end"
LOG = """local log = Mod.PublicGameData.log or {}
    table.insert(log, %s) Mod.PublicGameData = {log = log}"""
KNIGHT = """local builder = WL.CustomSpecialUnitBuilder.Create(101)
    builder.Name, builder.AttackPower, builder.DefensePower = 'Knight', 10, 10
    builder.Health, builder.CombatOrder, builder.ModData = 20, -1, 'mine'
    local knight = builder.Build()"""


def event(statements, on=PERU):
    return f"""local change = WL.TerritoryModification.Create({on})
        local event = WL.GameOrderEvent.Create(0, 'News', nil, {{change}})
        {statements}
        add(event)"""


def test_the_order_hook_sees_the_result_before_it_is_applied():
    seen = """{order.From, order.NumArmies.NumArmies, result.IsAttack, result.IsSuccessful,
        result.AttackingArmiesKilled.NumArmies, result.DefendingArmiesKilled.NumArmies,
        game.ServerGame.LatestTurnStanding.Territories[2].OwnerPlayerID}"""
    game = on_front(lua(order=LOG % seen))

    game.when(red=[INVASION, orders.Move(PERU, EGYPT, 5)])

    assert data(game)["log"] == [[1, 8, True, True, 2, 3, 102], [1, 5, True, False, 0, 0, 101]]


@pytest.mark.parametrize(
    ("controls", "is_kept", "is_told"),
    [
        (["Skip"], False, True),
        (["SkipAndSupressSkippedMessage"], False, False),
        (["Skip", "Keep"], True, False),
    ],
)
def test_the_last_call_of_skip_counts(controls, is_kept, is_told):
    game = on_front(lua(order=" ".join(f"skip(WL.ModOrderControl.{each})" for each in controls)))

    told = game.when(red=[INVASION])

    assert (game.at(BRAZIL).owner == RED, bool(told.of(OrderSkipped))) == (is_kept, is_told)


def test_an_order_added_only_if_kept_is_dropped_when_another_mod_skips():
    adds = f"""{MOVES} add(WL.GameOrderEvent.Create(0, 'If kept'), true)
        add(WL.GameOrderEvent.Create(0, 'Always'))"""
    game = on_front(lua(order=adds), lua("veto", order=f"{MOVES} skip(WL.ModOrderControl.Skip)"))

    game.when(red=[INVASION]).then(Announced("test", 0, "Always"))


def test_a_skipped_order_can_be_added_again_later():
    hold = f"{MOVES} if not late then held = order skip(WL.ModOrderControl.Skip) end"
    game = on_front(lua(order=hold, turn_end="late = true add(held)"))

    game.when(red=[INVASION])

    assert game.at(BRAZIL) == held(RED, 6)


def test_a_mod_meets_the_very_order_that_it_added_and_others_its_fields():
    adds = "mine = WL.GameOrderCustom.Create(101, 'Hello', 'payload') add(mine)"
    game = on_front(
        lua(turn_start=adds, order=LOG % "order == mine"),
        lua("other", order=LOG % "{order.proxyType, order.Message, order.Payload}"),
    )

    game.when()

    assert data(game)["log"] == [True]
    assert data(game, "other")["log"] == [["GameOrderCustom", "Hello", "payload"]]


def test_an_event_of_a_python_mod_reaches_a_lua_mod():
    python = at_turn_end(TerritoryChange(PERU, add_armies=2), GoldChange(RED, 3))
    seen = "{order.ModID, order.TerritoryModifications[1].AddArmies, order.AddResourceOpt[101][1]}"
    game = given_live([python, (lua("lua", order=LOG % seen), {})], **FRONT, commerce={})

    game.when()

    assert data(game, "lua")["log"] == [[1, 2, 3]]


def test_success_is_decided_again_after_the_losses_are_changed():
    fort = "result.DefendingArmiesKilled = WL.Armies.Create(2) result.IsSuccessful = true"
    game = on_front(lua(order=fort))

    game.when(red=[INVASION])

    assert (game.at(PERU), game.at(BRAZIL)) == (held(RED, 7), held(BLUE, 1))


def test_another_force_keeps_the_losses_of_the_battle_that_was_fought():
    game = on_front(lua(order="result.ActualArmies = WL.Armies.Create(3)"))

    game.when(red=[INVASION])

    assert (game.at(PERU), game.at(BRAZIL)) == (held(RED, 6), held(RED, 1))


def test_a_transfer_ignores_losses_and_takes_no_more_than_is_there():
    greedy = """result.ActualArmies = WL.Armies.Create(99)
        result.AttackingArmiesKilled = WL.Armies.Create(1)"""
    game = on_front(lua(order=greedy))

    game.when(red=[orders.Move(PERU, INDIA, 1)])

    assert (game.at(PERU), game.at(INDIA)) == (held(RED, 0), held(RED, 10))


def test_an_event_sets_then_adds_and_is_read_only_after_the_hook():
    changes = "change.SetArmiesTo, change.AddArmies, change.SetOwnerOpt = 5.9, -2, 102"
    game = on_front(lua(turn_end=event("") + "\n" + changes))

    game.when()

    assert game.at(PERU) == held(BLUE, 3)


def test_an_event_changes_gold_income_and_cards():
    wealth = """event.SetResourceOpt, event.AddResourceOpt = {[101] = {10}}, {[101] = {-3}}
        event.IncomeMods = {WL.IncomeMod.Create(102, 4, 'Tribute')}
        event.AddCardPiecesOpt = {[101] = {[WL.CardID.Bomb] = 3}}
        local hand = game.ServerGame.LatestTurnStanding.Cards[102]
        event.RemoveWholeCardsOpt = {[102] = next(hand.WholeCards)}"""
    game = on_front(lua(turn_end=event(wealth)), commerce={}, cards=cards("bomb"))

    game.when()

    assert (game.player(RED).gold, game.player(BLUE).income) == (7, 4)
    assert (game.hand(RED), game.hand(BLUE)) == ({("bomb", 0): 5}, {("bomb", 0): 1})


def test_an_event_passes_its_hints_on():
    hints = """event.TerritoryAnnotationsOpt = {[1] = WL.TerritoryAnnotation.Create('Here', 8, 255)}
        event.JumpToActionSpotOpt, event.Icon = WL.RectangleVM.Create(1, 2, 3, 4), 'flag'"""
    game = on_front(lua(turn_end=event(hints)))

    [told] = game.when().of(Announced)

    assert told.hints == Hints((Label(PERU, "Here", 8, "#0000FF"),), (1, 2, 3, 4), "flag")


def test_structures_keep_their_keys_and_a_custom_one_belongs_to_its_mod():
    build = """change.AddStructuresOpt = {[WL.StructureType.City] = 2,
        [WL.StructureType.ArmyCamp] = 1, [WL.StructureType.Custom('Fort')] = 3}"""
    read = """Mod.PublicGameData = {game.ServerGame.LatestTurnStanding.Territories[1]
        .Structures[WL.StructureType.Custom('Fort')] or 'none'}"""
    game = on_front(lua(turn_start=event(build), turn_end=read), lua("other", turn_end=read))

    game.when()

    assert (game.land(PERU).cities, game.land(PERU).structures) == (
        2,
        {"army_camp": 1, "test/Fort": 3},
    )
    assert (data(game), data(game, "other")) == ({"[1]": 3}, {"[1]": "none"})


def test_a_custom_unit_fights_and_its_damage_can_be_changed():
    place = f"{KNIGHT} standing.Territories[1].NumArmies = WL.Armies.Create(1, {{knight}})"
    harsher = """local damage = result.DamageToSpecialUnits
        for id, taken in pairs(damage) do damage[id] = taken * 3 end
        result.DamageToSpecialUnits = damage"""
    game = on_front(lua(start_game=place, order=harsher))
    [knight] = game.land(PERU).units

    game.when(red=[orders.Move(PERU, BRAZIL, units=(knight.id,))])

    [wounded] = game.land(BRAZIL).units
    assert (wounded.name, wounded.health, wounded.data, wounded.mod) == (
        "Knight",
        14,
        "mine",
        "test",
    )


def test_a_copy_of_a_unit_replaces_it_under_a_new_id():
    promote = """local old = game.ServerGame.LatestTurnStanding.Territories[1]
            .NumArmies.SpecialUnits[1]
        local copy = WL.CustomSpecialUnitBuilder.CreateCopy(old) copy.Name = 'Lord'
        change.RemoveSpecialUnitsOpt, change.AddSpecialUnits = {old.ID}, {copy.Build()}"""
    place = f"{KNIGHT} standing.Territories[1].NumArmies = WL.Armies.Create(1, {{knight}})"
    game = on_front(lua(start_game=place, turn_end=event(promote)))
    [knight] = game.land(PERU).units

    game.when()

    [lord] = game.land(PERU).units
    assert (lord.name, lord.attack, lord.id != knight.id) == ("Lord", 10, True)


def test_an_event_can_move_a_seats_own_commander():
    march = """local unit = game.ServerGame.LatestTurnStanding.Territories[1]
            .NumArmies.SpecialUnits[1]
        local arrival = WL.TerritoryModification.Create(4)
        change.RemoveSpecialUnitsOpt, arrival.AddSpecialUnits = {unit.ID}, {unit}
        event.TerritoryModifications = {change, arrival}"""
    game = on_front(lua(turn_end=event(march)), peru=held(RED, 9, True))

    game.when()

    assert (game.at(PERU), game.at(INDIA)) == (held(RED, 9), held(RED, 1, True))


def test_a_fog_mod_hides_land_until_it_is_lifted_by_its_id():
    toggle = """local id = next(game.ServerGame.LatestTurnStanding.FogModsOpt)
        if id then event.RemoveFogModsOpt = {id} else
        event.FogModsOpt = {WL.FogMod.Create('Smoke', WL.StandingFogLevel.Fogged, 100, {1}, {102})}
        end"""
    game, seen = on_front(lua(turn_end=event(toggle))), []

    for _ in range(2):
        game.when()
        seen.append(game.at(PERU, BLUE).armies)

    assert seen == [None, 9]


def test_a_mod_can_grant_a_card_and_play_it_at_once():
    grant = """local card = WL.NoParameterCardInstance.Create(WL.CardID.Spy)
        add(WL.GameOrderReceiveCard.Create(101, {card}))
        add(WL.GameOrderPlayCardSpy.Create(card.ID, 101, 102))"""
    watcher = lua("other", order=LOG % "order.proxyType")
    game = on_front(lua(turn_end=grant), watcher, cards={"spy": {}})

    game.when().then(CardPlayed(RED, orders.Spy(BLUE)))

    assert game.hand(RED) == {}
    assert data(game, "other")["log"] == ["GameOrderReceiveCard", "GameOrderPlayCardSpy"]


def test_a_played_card_is_still_in_the_hand_during_its_hook():
    worth = "game.ServerGame.LatestTurnStanding.Cards[101].WholeCards[order.CardInstanceID].Armies"
    game = on_front(lua(order=LOG % worth), cards=cards("reinforcement"), commerce={})

    game.when(red=[orders.Reinforcement(5), orders.Discard("reinforcement", 5)][::-1])

    assert data(game)["log"] == [5, 5]


def test_a_card_that_wears_off_is_shown_to_the_order_hook():
    seen = "game.Game.TurnNumber .. (order.Card and order.Card.proxyType or '') .. order.proxyType"
    game = on_front(lua(order=LOG % seen), cards=cards("spy"))

    game.when(red=[orders.Spy(BLUE)])
    game.when()
    game.when()

    assert data(game)["log"] == ["1GameOrderPlayCardSpy", "2GameOrderPlayCardSpyActiveCardWoreOff"]


def test_a_player_who_is_eliminated_has_changed_by_the_next_call():
    state = "{blue.State, game.Game.PlayingPlayers[102] ~= nil}"
    mod = lua(turn_start="blue = game.Game.Players[102]", order=LOG % state, turn_end=LOG % state)
    game = on_front(mod, refuges=False, siam=held(3, 1))

    game.when(red=[INVASION])

    assert data(game)["log"] == [[2, True], [3, False]]


def as_from_lua(value):
    if isinstance(value, Object):
        fields = {name: each for name, each in value.fields.items() if each is not None}
        return {TYPE: value.kind, **as_from_lua(fields)}
    if isinstance(value, dict):
        return {k if isinstance(k, str) else f"[{k}]": as_from_lua(v) for k, v in value.items()}
    return [as_from_lua(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "order",
    [
        orders.BuildCities(PERU, 2),
        orders.Discard("reinforcement", 5),
        orders.Deploy(PERU, 3),
        orders.Move(PERU, BRAZIL, percent=50, commander=True, mode="attack_only"),
        orders.CustomOrder("Hi", "data", 4, "deploys", phase_offset=-1, hints=Hints(icon="a")),
        orders.CustomOrder(in_phase="sanctions", phase_offset=200),
        orders.CustomPlay("test/1", "Hi", "data", in_phase="purchases", phase_offset=-100),
        orders.Reinforcement(5),
        orders.Spy(0),
        orders.EmergencyBlockade(PERU),
        orders.OrderPriority(),
        orders.OrderDelay(),
        orders.Airlift(PERU, INDIA, 2),
        orders.Gift(PERU, BLUE),
        orders.Diplomacy((RED, BLUE)),
        orders.Sanctions(BLUE),
        orders.Reconnaissance(PERU),
        orders.Surveillance(1),
        orders.Blockade(PERU),
        orders.Bomb(BRAZIL),
    ],
    ids=lambda order: msgspec.to_builtins(order)["type"],
)
def test_every_order_comes_back_from_its_object_unchanged(order):
    live = on_front(cards=cards(*CARD_KINDS) | {"custom": {"test/1": {}}}, commerce={})
    settings = live.rules.settings
    game = Game(live.rules.atlas, settings, Sides(settings), live.state)
    names = Names("test", ["test"], settings)

    fields = as_from_lua(OrderObjects(game, names).of(RED, order))

    assert read_order(fields, game, names) == [order]
