"""The cards of mods, and the orders that only mods understand."""

import pytest

from tests.conquest.hooks.samples import FRONT, INVASION, mod
from tests.conquest.kit import BLUE, BRAZIL, PERU, RED, given_live
from warlog_games.conquest.events import (
    Announced,
    CardDiscarded,
    CardExpired,
    CardPlayed,
    CustomOrderRan,
    HandChanged,
    OrderFailed,
)
from warlog_games.conquest.limits import DEEPEST_PAYLOAD, LONGEST_PAYLOAD
from warlog_games.conquest.modding import (
    CardChange,
    CustomOrder,
    CustomPlay,
    Hints,
    Label,
    TerritoryChange,
)
from warlog_games.conquest.orders import Deploy, Discard, Move, in_phase_order
from warlog_games.conquest.state import ActiveCard

FLOOD = "test/flood"
PLAY = CustomPlay(FLOOD, "Flood Brazil", payload="secret", territory=BRAZIL)
HINTS = Hints((Label(BRAZIL, "Splash", 12, "#0000ff"),), focus=(0, 0, 9.5, 9), icon="wave")


def with_card(hooks=None, settings=None, **card):
    def create(call):
        call.add_card(FLOOD, **{"title": "Flood", "pieces": 1, "initial_pieces": 1} | card)

    return given_live([mod(on_created=create, **hooks or {})], **FRONT, **settings or {})


def test_a_mods_card_joins_the_settings_and_the_first_hands():
    game = with_card(pieces=2, initial_pieces=5)

    assert game.rules.settings.cards.custom[FLOOD].title == "Flood"
    assert (game.hand(RED), game.player(RED).hand.pieces) == ({(FLOOD, 0): 2}, {FLOOD: 1})
    assert [(each.card, each.count) for each in game.options(RED).cards] == [(FLOOD, 2)]


def test_its_pieces_are_drawn_by_weight_like_any_others():
    game = with_card(settings={"cards": {"bomb": {"weight": 0}}})

    game.when(red=[INVASION]).then(HandChanged(RED, FLOOD, 1, 1))


def test_the_pieces_of_a_turn_grow_to_make_room_for_its_minimum():
    game = with_card(settings={"cards": {"bomb": {"minimum_per_turn": 1}}}, minimum_per_turn=2)

    game.when(red=[INVASION]).then(HandChanged(RED, "bomb", 1, 0), HandChanged(RED, FLOOD, 2, 2))


def test_two_mods_each_add_their_card():
    def adder(name):
        return mod(name, on_created=lambda call: call.add_card(f"{name}/card", pieces=3))

    game = given_live([adder("a"), adder("b")], **FRONT)

    assert list(game.rules.settings.cards.in_game()) == ["a/card", "b/card"]


@pytest.mark.parametrize(("name", "fields"), [("bomb", {}), (FLOOD, {"pieces": 0})])
def test_a_card_with_a_bad_name_or_figure_fails_its_mod(name, fields):
    game = given_live([mod(on_created=lambda call: call.add_card(name, **fields))], **FRONT)

    assert [failure.hook for failure in game.report(0).mod_failures] == ["created"]
    assert game.rules.settings.cards.in_game() == {}


def test_the_rules_use_the_card_up_and_the_mod_gives_it_its_effect():
    def flood(call):
        if isinstance(call.order, CustomPlay):
            call.add_event("", TerritoryChange(call.order.territory, armies=0))

    game = with_card({"on_order": flood})

    game.when(red=[PLAY]).then(CardPlayed(RED, PLAY))

    assert (game.hand(RED), game.at(BRAZIL).armies, game.view().active_cards) == ({}, 0, ())


def test_a_skipped_play_keeps_its_card():
    game = with_card({"on_order": lambda call: call.skip()})

    game.when(red=[PLAY])

    assert game.hand(RED) == {(FLOOD, 0): 1}


def test_a_play_fails_if_a_mod_has_taken_the_card_away():
    theft = CardChange(RED, FLOOD, add_cards=-1)
    game = with_card({"on_turn_start": lambda call: call.add_event("", theft)})

    game.when(red=[PLAY]).then(OrderFailed(RED, PLAY, "card_missing"))


def test_a_list_plays_only_cards_that_are_held_on_territories_that_exist():
    game = with_card()

    assert game.faults(RED, PLAY, PLAY, CustomPlay("test/other")) == [
        (1, "card_not_held"),
        (2, "card_not_held"),
    ]
    assert game.faults(RED, CustomPlay(FLOOD, territory=999)) == [(0, "unknown_territory")]


def test_a_custom_card_counts_for_the_hand_limit_and_can_be_discarded():
    game = with_card(settings={"hand_limit": 0})
    assert game.faults(RED) == [(None, "hand_limit")]

    game.when(red=[Discard(FLOOD)], blue=[PLAY]).then(CardDiscarded(RED, FLOOD))

    assert game.hand(RED) == {}


def test_a_play_with_a_duration_stays_active_until_the_end_of_its_last_round():
    read = []
    game = with_card({"on_turn_end": lambda call: read.append(call.game.active_cards)}, duration=1)

    first, second, _ = game.when(red=[PLAY]), game.when(), game.when()

    assert read == [(ActiveCard(RED, PLAY, 2),)] * 2 + [()]
    assert (first.of(CardExpired), second.of(CardExpired)) == ([], [CardExpired(RED, PLAY)])


@pytest.mark.parametrize(("is_hidden", "told"), [(True, []), (False, ["", "", ""])])
def test_a_payload_reaches_no_other_side_even_where_plays_are_public(is_hidden, told):
    game = with_card(settings={"hide_card_plays": is_hidden}, duration=1)

    game.when(red=[PLAY])
    seen = {
        seat: [*game.told(seat).of(CardPlayed), *game.view(seat).active_cards]
        for seat in (RED, BLUE)
    }
    game.when()

    for seat, expected in ((RED, ["secret"] * 3), (BLUE, told)):
        plays = [each.play for each in seen[seat] + game.told(seat).of(CardExpired)]
        assert [play.payload for play in plays] == expected


def test_an_offset_runs_an_order_before_or_after_everyones_orders_of_a_phase():
    ran = []
    game = with_card({"on_order": lambda call: ran.append(call.order)}, {"base_income": 1})
    early = CustomPlay(FLOOD, in_phase="deploys", phase_offset=-1)
    late = CustomOrder(in_phase="deploys", phase_offset=1)
    reds, blues = Deploy(PERU, 1), Deploy(BRAZIL, 1)

    game.when(red=[reds, late, INVASION], blue=[early, blues])

    assert ran == [early, reds, blues, late, INVASION]


def test_a_list_must_follow_the_offsets_too():
    game, move = with_card(), Move(PERU, BRAZIL, 1)
    before = CustomOrder(in_phase="moves", phase_offset=-1)

    assert game.faults(RED, move, before) == [(1, "out_of_phase")]
    assert in_phase_order([move, before]) == [before, move]


def test_hints_are_passed_on_with_events_orders_and_plays():
    game = with_card({"on_turn_end": lambda call: call.add_event("Look", hints=HINTS)})
    order, play = CustomOrder("Dig", {"depth": 3}, hints=HINTS), CustomPlay(FLOOD, hints=HINTS)

    game.when(red=[order, play])

    game.told(RED).then(
        CustomOrderRan(RED, order), CardPlayed(RED, play), Announced("test", 0, "Look", HINTS)
    )
    assert game.told(BLUE).of(CustomOrderRan, CardPlayed) == []


def test_a_payload_or_hints_too_long_or_too_deep_are_refused():
    deep = {}
    for _ in range(DEEPEST_PAYLOAD):
        deep = {"a": deep}
    long_hints = Hints((Label(PERU, "x" * 1_000),) * 10)

    for order in (
        CustomOrder(payload={"a": "x" * LONGEST_PAYLOAD}),
        CustomOrder(payload=deep),
        CustomOrder(hints=long_hints),
        CustomPlay(FLOOD, hints=long_hints),
    ):
        assert with_card().faults(RED, order) == [(0, "payload_too_large")]
