import pytest

from tests.conquest.hooks.samples import FRONT, INVASION, at_turn_end, mod, on_moves
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    NEUTRAL,
    PERU,
    RED,
    YELLOW,
    cards,
    given_live,
    held,
)
from warlog_games.conquest.events import (
    Airlifted,
    Announced,
    Attacked,
    Bombed,
    Deployed,
    GameEnded,
    OrderFailed,
    OrderSkipped,
    TerritoryChanged,
)
from warlog_games.conquest.modding import CardChange, GoldChange, IncomeChange, TerritoryChange
from warlog_games.conquest.orders import Airlift, Bomb, CustomOrder, Deploy, Move


def test_added_orders_run_directly_after_their_cause_and_pass_through_every_mod():
    def echo(call):
        if getattr(call.order, "message", None) == "first":
            call.add_event(f"echo of {call.added_by}")

    def two_events(call):
        call.add_event("first")
        call.add_event("second")

    author = mod("author", on_turn_start=two_events, on_turn_end=lambda call: call.add_event("end"))
    game = given_live([author, mod("echo", on_order=echo)], **FRONT)

    told = game.when(red=[INVASION]).of(Announced, Attacked)

    messages = [getattr(each, "message", "attack") for each in told]
    assert messages == ["first", "echo of author", "second", "attack", "end"]


def test_the_order_hook_sees_the_result_and_the_board_before_it():
    seen = []
    watcher = on_moves(
        lambda call: seen.append((call.result, call.failure, call.game.owner(BRAZIL)))
    )

    given_live([watcher], **FRONT).when(red=[INVASION], blue=[Move(BRAZIL, EGYPT, 1)])

    [(invasion, _, owner), afterwards] = seen
    assert (invasion.captured, invasion.attackers_killed.armies, owner) == (True, 2, BLUE)
    assert afterwards == (None, "territory_lost", RED)


@pytest.mark.parametrize("message", [None, "No."])
def test_a_skipped_order_costs_no_card_or_gold_and_its_side_may_be_told(message):
    veto = mod(on_order=lambda call: call.skip(message))
    game = given_live([veto], **FRONT, commerce={}, base_income=5, cards=cards("bomb"))
    listed = [Deploy(PERU, 5), Bomb(BRAZIL)]

    told = game.when(red=listed).of(OrderSkipped)

    assert told == [OrderSkipped(RED, order, "test", message) for order in listed if message]
    assert (game.player(RED).gold, game.hand(RED)) == (10, {("bomb", 0): 2})
    assert game.told(BLUE).of(OrderSkipped) == []


def test_a_later_mods_skip_drops_what_was_added_only_if_the_order_is_kept():
    def comment(call):
        call.add_event("always")
        call.add_event("if kept", only_if_kept=True)

    game = given_live([on_moves(comment), on_moves(lambda call: call.skip(), "veto")], **FRONT)

    game.when(red=[INVASION]).then(Announced("test", NEUTRAL, "always"))


def test_success_is_decided_again_from_changed_losses_which_later_mods_see():
    fort = on_moves(lambda call: call.change_result(defenders_killed=0), "fort")
    herald = on_moves(lambda call: call.add_event(f"captured: {call.result.captured}"))

    given_live([fort, herald], **FRONT).when(red=[INVASION]).then(
        Attacked(RED, PERU, BRAZIL, 8, False, 2, 0, False), Announced("test", 0, "captured: False")
    )


def test_a_smaller_force_fights_the_battle_anew():
    game = given_live([on_moves(lambda call: call.change_result(armies=4))], **FRONT)

    game.when(red=[INVASION]).then(Attacked(RED, PERU, BRAZIL, 4, False, 2, 2, False))


def test_a_mod_can_shrink_an_airlift():
    limit = mod(on_order=lambda call: call.change_result(armies=2))
    game = given_live([limit], **FRONT, cards=cards("airlift"))

    game.when(red=[Airlift(PERU, INDIA, 8)]).then(Airlifted(RED, PERU, INDIA, 2, False))


def test_a_mod_can_hold_an_order_back_and_run_it_out_of_phase():
    def hold_back(call):
        if isinstance(call.order, Airlift) and not call.added_by:
            call.skip()

    def run_late(call):
        call.add_order(RED, call.orders_of(RED)[0])

    game = given_live(
        [mod(on_order=hold_back, on_turn_end=run_late)],
        **FRONT,
        cards=cards("airlift"),
        pieces_per_turn=0,
    )

    told = game.when(red=[Airlift(PERU, INDIA, 8), Move(PERU, EGYPT, 3)])

    assert [type(each) for each in told.of(Attacked, Airlifted)] == [Attacked, Airlifted]
    assert game.hand(RED)["airlift", 0] == 1


def test_an_added_order_needs_its_card_or_gold_unless_it_is_free():
    def on_turn_start(call):
        for order in (Bomb(BRAZIL), Deploy(PERU, 1)):
            call.add_order(RED, order)
            call.add_order(RED, order, free=True)

    game = given_live([mod(on_turn_start=on_turn_start)], **FRONT, commerce={}, cards={"bomb": {}})

    game.when().then(
        OrderFailed(RED, Bomb(BRAZIL), "card_missing"),
        Bombed(RED, BRAZIL, 2),
        OrderFailed(RED, Deploy(PERU, 1), "not_enough_gold"),
        Deployed(RED, PERU, 1),
    )


def test_an_events_changes_apply_in_order_and_stop_at_0():
    news = at_turn_end(
        TerritoryChange(EGYPT, armies=10, add_armies=5),
        TerritoryChange(EGYPT, owner=RED, add_armies=1),
        TerritoryChange(BRAZIL, add_armies=-99),
        GoldChange(BLUE, -99),
        CardChange(RED, "reinforcement", add_cards=1, armies=42),
    )
    game = given_live([news], **FRONT, commerce={}, base_income=5, cards={"reinforcement": {}})

    game.when()

    assert (game.at(EGYPT), game.at(BRAZIL)) == (held(RED, 16), held(BLUE, 0))
    assert (game.player(BLUE).gold, game.hand(RED)) == (5, {("reinforcement", 42): 1})


def test_a_change_of_income_lasts_one_round():
    once = mod(
        on_turn_end=lambda call: call.game.round == 1 and call.add_event("", IncomeChange(RED, 3))
    )
    game = given_live([once], **FRONT)

    game.when()
    assert game.player(RED).income == 3
    game.when(red=[Deploy(PERU, 3)])
    assert game.player(RED).income == 0


def test_a_private_event_reaches_its_seat_its_list_and_those_who_see_what_it_changed():
    news = at_turn_end(TerritoryChange(BRAZIL, armies=1), seat=GREEN, visible_to=[YELLOW])
    game = given_live([news], **FRONT, seats=4, fog="complete")

    game.when()

    message, change = Announced("test", GREEN, "News"), TerritoryChanged(BRAZIL, 1, 0, False)
    told = [game.told(seat) for seat in (RED, BLUE, GREEN, YELLOW)]
    assert told == [[], [message, change], [message], [message]]


def test_nobody_wins_when_the_last_sides_fall_to_one_event():
    plague = at_turn_end(*(TerritoryChange(land, owner=NEUTRAL) for land in (PERU, BRAZIL, INDIA)))

    given_live([plague], **FRONT, refuges=False).when().then(GameEnded("no_side_left", ()))


@pytest.mark.parametrize(("moved", "status"), [(False, "eliminated"), (True, "playing")])
def test_a_commander_dies_with_its_territory_unless_the_event_moves_it(moved, status):
    news = at_turn_end(
        TerritoryChange(PERU, owner=NEUTRAL), TerritoryChange(INDIA, commander=moved)
    )
    game = given_live([news], **FRONT | {"peru": held(RED, 9, commander=True)})

    game.when()

    assert game.player(RED).status == status


def test_a_custom_order_charges_its_cost_and_reaches_the_mods_in_its_place():
    def buy(call):
        if isinstance(call.order, CustomOrder):
            call.add_event("Sold", TerritoryChange(int(call.order.payload), owner=call.seat))

    game = given_live([mod(on_order=buy)], **FRONT, commerce={}, base_income=5)

    game.when(red=[Move(PERU, EGYPT, 1), CustomOrder("Buy Egypt", str(EGYPT), cost=4)])

    assert (game.at(EGYPT), game.player(RED).gold) == (held(RED, 1), 6)


@pytest.mark.parametrize(("keep_slot", "movers"), [(False, [RED, BLUE]), (True, [BLUE, RED])])
def test_a_skipped_order_frees_its_slot_in_the_snake_unless_the_mod_keeps_it(keep_slot, movers):
    veto = on_moves(lambda call: call.order == INVASION and call.skip(keep_slot=keep_slot))
    game = given_live([veto], **FRONT)

    told = game.when(red=[INVASION, Move(PERU, EGYPT, 1)], blue=[Move(BRAZIL, EGYPT, 1)])

    assert [attack.seat for attack in told.of(Attacked)] == movers


def test_a_mod_sees_which_earlier_mods_skipped_the_order():
    seen = []
    mods = [
        on_moves(lambda call: call.skip(), "veto"),
        on_moves(lambda call: seen.append(call.skipped_by)),
    ]

    given_live(mods, **FRONT).when(red=[INVASION])

    assert seen == [("veto",)]
