import pytest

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
    neutral,
    refusal,
)
from warlog_engine import Mod
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.events import (
    Airlifted,
    Announced,
    Attacked,
    Bombed,
    Deployed,
    GameEnded,
    OrderFailed,
    OrderSkipped,
    OwnerChanged,
    TerritoryChanged,
)
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.hooks.effects import Skip
from warlog_games.conquest.modding import CardChange, GoldChange, IncomeChange, TerritoryChange
from warlog_games.conquest.mods.safe_start import SafeStart
from warlog_games.conquest.orders import Airlift, Bomb, BuildCities, CustomOrder, Deploy, Move, Pick

FRONT = {"peru": held(RED, 9), "brazil": held(BLUE, 3), "egypt": neutral(2), "india": held(RED, 1)}
INVASION = Move(PERU, BRAZIL, 8)


def mod(name="test", **hooks):
    """Each keyword is a hook, as a function of its call."""
    methods = {hook: staticmethod(handler) for hook, handler in hooks.items()}
    return type(name, (Mod,), {"name": name, "game_type": "conquest", **methods})


def on_moves(handler, name="test"):
    return mod(name, on_order=lambda call: isinstance(call.order, Move) and handler(call))


def at_turn_end(*changes, **event):
    return mod(on_turn_end=lambda call: call.add_event("News", *changes, **event))


def failures(game):
    return [failure.error for failure in game.report(game.turn - 1).mod_failures]


def test_a_mod_changes_the_settings_of_a_new_game_and_keeps_the_hosts_bonus_values():
    def on_created(call):
        call.change_settings(base_income=call.settings.base_income + 1)
        call.set_bonus_values({2: 20})

    game = given_live(
        [mod(on_created=on_created)],
        **FRONT,
        bonuses=[(1, [PERU]), (1, [INDIA])],
        bonus_values=[{"bonus": 1, "value": 300}],
    )

    assert game.player(RED).income == 321


def test_a_mods_settings_pass_the_same_checks_as_a_hosts():
    greedy = mod(on_created=lambda call: call.change_settings(luck_percent=500))

    assert given_live([greedy], **FRONT).rules.settings.luck_percent == 0


def test_a_mod_edits_the_board_before_the_picks():
    def on_start_distribution(call):
        call.set_pickable(PERU, False)
        call.set_pickable(EGYPT)
        call.edit(TerritoryChange(EGYPT, armies=40), TerritoryChange(INDIA, owner=BLUE))

    game = given_live(
        [mod(on_start_distribution=on_start_distribution)],
        **FRONT,
        manual_picks=True,
        refuges=False,
    )

    assert (game.view().pickable, game.at(EGYPT)) == ((BRAZIL, EGYPT), neutral(40))


def test_the_distribution_hook_is_not_called_without_picks():
    early = mod(on_start_distribution=lambda call: call.edit(TerritoryChange(EGYPT, armies=40)))

    assert given_live([early], **FRONT).at(EGYPT) == neutral(2)


def test_a_mod_edits_the_starting_position():
    changes = GoldChange(RED, 7), IncomeChange(RED, 100), CardChange(RED, "bomb", add_pieces=9)
    generous = mod(on_start_game=lambda call: call.edit(*changes, TerritoryChange(PERU, cities=2)))

    game = given_live([generous], **FRONT, commerce={}, cards={"bomb": {}})

    assert (game.player(RED).gold, game.hand(RED)) == (109, {("bomb", 0): 1})


def test_commanders_follow_their_seats_when_a_mod_swaps_the_starts():
    swap = TerritoryChange(PERU, owner=BLUE), TerritoryChange(BRAZIL, owner=RED)
    board = {"peru": held(RED, 9, True), "brazil": held(BLUE, 3, True), "refuges": False}

    game = given_live([mod(on_start_game=lambda call: call.edit(*swap))], **board)

    assert (game.at(PERU), game.at(BRAZIL)) == (held(BLUE, 9, True), held(RED, 3, True))


def test_a_mod_can_decide_the_game_before_round_1():
    lotto = mod(on_start_game=lambda call: call.edit(TerritoryChange(BRAZIL, owner=RED)))

    assert given_live([lotto], **FRONT, refuges=False).results() == {RED: "won", BLUE: "lost"}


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


def gift_gold(call):
    gold = call.payload["gold"]
    call.add_gold(call.seat, -gold)
    call.add_gold(BLUE, gold)
    call.announce("A gift", visible_to=[BLUE])
    call.reply({"left": call.game.gold(call.seat)})
    if gold <= 0:
        call.refuse("Give something.")


def bankers():
    bystander = mod("other", on_message=lambda call: call.refuse("Not for me."))
    return given_live(
        [bystander, mod(on_message=gift_gold)], **FRONT, seats=3, commerce={}, base_income=5
    )


def test_a_message_reaches_one_mod_at_once_and_gets_its_reply():
    game = bankers()

    assert game.act(RED, ModMessage("test", {"gold": 2})) == {"left": 3}

    assert game.options(BLUE).gold == 7
    game.when()
    assert [len(game.told(seat).of(Announced)) for seat in (RED, BLUE, GREEN)] == [1, 1, 0]


def test_a_refused_message_changes_nothing():
    game = bankers()

    assert refusal(game.act, RED, ModMessage("test", {"gold": -2})) == "refused_by_mod"
    assert refusal(game.act, RED, ModMessage("test", {"gold": "9" * 70_000})) == "message_too_large"
    assert game.options(BLUE).gold == 5


def test_gold_given_away_after_committing_cannot_also_be_spent():
    game = bankers()
    game.commit(RED, [Deploy(PERU, 5)])

    game.act(RED, ModMessage("test", {"gold": 2}))

    game.when().then(Deployed(RED, PERU, 3))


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


def test_a_mod_reads_the_whole_game_through_the_fog():
    seen = []

    def survey(call):
        game = call.game
        seen.extend(
            [game.territories_of(NEUTRAL), [bonus.value for bonus in game.bonuses_of(BLUE)]]
        )
        seen.extend([game.income(BLUE), game.pieces(RED, "bomb"), game.sees_armies(RED, BRAZIL)])

    scene = {"bonuses": [(3, [BRAZIL])], "cards": {"bomb": {"initial_pieces": 2}}, "fog": "heavy"}
    given_live([mod(on_start_game=survey)], **FRONT, **scene)

    assert seen == [[EGYPT], [3], 3, 2, False]


def test_safe_start_skips_attacks_on_players_for_its_rounds():
    game = given_live([(SafeStart, {"turns": 2})], **FRONT)
    skipped = OrderSkipped(
        RED, INVASION, "safe-start", "Players cannot attack each other until round 3."
    )

    game.when(red=[INVASION]).then(skipped)
    game.when(red=[INVASION]).then(skipped)
    game.when(red=[INVASION]).then(OwnerChanged(BRAZIL, RED))

    assert verify(game.export(), Catalog([CONQUEST], [SafeStart]), deep=True).transcripts_rerun == 3


def test_safe_start_allows_transfers_bombs_and_attacks_on_neutrals():
    game = given_live([SafeStart], **FRONT, cards=cards("bomb"))

    game.when(red=[Bomb(BRAZIL), Move(PERU, INDIA, 2), Move(PERU, EGYPT, 3)])

    assert [game.at(land) for land in (BRAZIL, INDIA, EGYPT)] == [
        held(BLUE, 1),
        held(RED, 3),
        held(RED, 2),
    ]


def test_safe_start_protects_a_neutral_that_a_player_has_just_taken():
    game = given_live([SafeStart], **FRONT)

    told = game.when(red=[Move(PERU, EGYPT, 3)], blue=[Move(BRAZIL, EGYPT, 2)])

    assert [each.seat for each in told.of(OrderSkipped)] == [BLUE]
