import pytest

from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    PERU,
    RED,
    cards,
    given_live,
    held,
    refusal,
)
from tests.conquest.mods.meddling import at_turn_end, counted, reinforcing, veto
from tests.conquest.mods.talking import Talk
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.mods.winning_conditions.mod import ExtendedWinningConditions
from warlog_games.conquest.orders import Blockade, Bomb, Gift, Move

talk = Talk(ExtendedWinningConditions)
EXPEDITION = Move(PERU, EGYPT, 8)
BONUSES = [(0, [PERU, BRAZIL]), (0, [BRAZIL]), (0, [INDIA])]
AI_TAKES_OVER = {"ai_replaces_surrendered": True}


def race(conditions, later=(), **scene):
    board = FRONT | {"bonuses": BONUSES, "cards": cards("bomb", "gift", "blockade")} | scene
    return given_live([(ExtendedWinningConditions, conditions), *later], **board)


def winners(game):
    return game.view().ending.winners if game.finished else ()


def hold(territory, turns):
    return {"hold": [{"territory": f"land {territory}", "turns": turns}]}


def scores(game, seat):
    return talk.own(game, seat)["scores"]


@pytest.mark.parametrize(
    ("measure", "goal", "winner"),
    [
        ("territories_captured", 1, RED),
        ("territories_lost", 1, BLUE),
        ("territories_owned", 4, RED),
        ("bonuses_captured", 2, RED),
        ("bonuses_lost", 1, BLUE),
        ("bonuses_owned", 3, RED),
        ("armies_killed", 3, RED),
        ("armies_lost", 3, BLUE),
        ("armies_owned", 9, RED),
    ],
)
def test_reaching_a_goal_wins_every_territory_and_one_short_does_not(measure, goal, winner):
    reached, missed = race({measure: goal}), race({measure: goal + 1})

    reached.when(red=[INVASION])
    missed.when(red=[INVASION])

    assert (winners(reached), winners(missed)) == ((winner,), ())
    assert {land.owner for land in reached.view().territories} == {winner}


def test_the_win_comes_before_the_next_order():
    game = race({"territories_captured": 1})

    told = game.when(red=[EXPEDITION], blue=[Move(BRAZIL, INDIA, 2)])

    assert ([each.seat for each in told.of(Attacked)], winners(game)) == ([RED], (RED,))


def test_counts_carry_over_rounds_until_enough_conditions_are_met():
    game = race({"required": 2, "territories_captured": 1, "armies_killed": 5})

    game.when(red=[EXPEDITION])
    assert scores(game, RED) == {"territories_captured": 1, "armies_killed": 2}
    assert (winners(game), talk.public(game)) == ((), {})

    game.when(red=[Move(EGYPT, BRAZIL, 6)])
    assert winners(game) == (RED,)


def test_teammates_count_apart_and_win_together():
    game = race({"territories_owned": 4}, seats=3, teams=[[RED, GREEN]])

    game.when()
    assert winners(game) == ()

    game.when(red=[EXPEDITION])
    assert winners(game) == (RED, GREEN)


@pytest.mark.parametrize(("turns", "rounds"), [(0, 1), (1, 1), (3, 3)])
def test_a_named_territory_is_marked_and_wins_after_its_turns(turns, rounds):
    game = race(hold(EGYPT, turns))
    marked = [land.id for land in game.view().territories if land.structures == {"arena": 1}]

    game.when(red=[EXPEDITION])
    for _ in range(rounds - 1):
        game.when()

    assert (marked, winners(game), game.view().round) == ([EGYPT], (RED,), rounds)


def test_a_hold_starts_again_when_the_territory_was_lost_in_between():
    game = race(hold(INDIA, 2), first_move_order=[RED, BLUE], brazil=held(BLUE, 4))
    game.when()

    game.when(blue=[Move(BRAZIL, INDIA, 3)], red=[Move(PERU, INDIA, 8)])

    assert talk.own(game, RED)["held"] == [{"territory": INDIA, "turns": 1}]
    assert winners(game) == ()


def test_a_gift_raises_the_receivers_armies_and_is_the_givers_loss():
    goals = dict.fromkeys(["armies_owned", "armies_lost", "armies_killed", "bonuses_lost"], 99)
    game = race(goals, india=held(RED, 6))

    game.when(red=[Gift(INDIA, BLUE)])

    assert scores(game, BLUE) == dict.fromkeys(goals, 0) | {"armies_owned": 10}
    assert scores(game, RED) == dict(zip(goals, [10, 6, 0, 1], strict=True))


def test_a_blockade_and_a_bomb_count_their_armies():
    game = race({"armies_killed": 99, "armies_lost": 99})

    game.when(red=[Bomb(BRAZIL), Blockade(PERU)])

    assert scores(game, RED) == {"armies_killed": 2 + 9, "armies_lost": 9}
    assert scores(game, BLUE) == {"armies_killed": 0, "armies_lost": 2}


def test_a_bomb_in_the_fog_counts_without_telling_how_many_it_killed():
    game = race({"armies_killed": 3}, fog="heavy")

    game.when(red=[Bomb(BRAZIL)])
    assert scores(game, RED) == {"armies_killed": 0}

    game.when(red=[Bomb(BRAZIL)])
    assert winners(game) == (RED,)


@pytest.mark.parametrize(
    ("is_ai", "expected"), [(False, [0, 1, 1]), (True, [1, 0, 1])], ids=["human", "AI"]
)
def test_an_elimination_counts_by_its_victim_and_the_last_neutral_is_none(is_ai, expected):
    goals = dict.fromkeys(["ais_eliminated", "humans_eliminated", "players_eliminated"], 2)
    board = {"peru": held(RED, 30), "brazil": held(BLUE, 1), "siam": held(GREEN, 1), "cards": {}}
    game = race(goals, **board, refuges=False, **AI_TAKES_OVER)
    if is_ai:
        game.act(BLUE, Surrender())

    game.when(red=[EXPEDITION, INVASION])

    assert [scores(game, RED)[measure] for measure in goals] == expected


@pytest.mark.parametrize(
    "other",
    [reinforcing(INDIA, 50, after=EXPEDITION), at_turn_end(TerritoryChange(INDIA, add_armies=50))],
)
def test_owned_totals_include_what_other_mods_do(other):
    game = race({"armies_owned": 50}, [other])

    game.when(red=[EXPEDITION])

    assert winners(game) == (RED,)


def test_an_attack_that_another_mod_skips_counts_for_nothing():
    game = race({"territories_captured": 1, "armies_killed": 1}, [veto(INVASION)])

    game.when(red=[INVASION])

    assert winners(game) == ()


@pytest.mark.parametrize(("settings", "expected"), [({}, ()), ({"ais_can_win": True}, (RED,))])
def test_an_ai_wins_this_way_only_if_the_host_says_so(settings, expected):
    game = race({"territories_captured": 1} | settings, cards={}, **AI_TAKES_OVER)
    game.act(RED, Surrender())

    game.when()

    assert winners(game) == expected


def test_an_ais_gift_counts_for_its_receiver():
    game = race({"territories_owned": 3}, india=held(GREEN, 1), **AI_TAKES_OVER)
    game.commit(GREEN, [Gift(INDIA, BLUE)])
    game.act(GREEN, Surrender())

    game.when()

    assert (winners(game), game.player(GREEN).ai) == ((BLUE,), True)


def test_an_order_costs_no_more_on_a_larger_map(monkeypatch):
    asked = counted(monkeypatch, "owner", "armies", "territories_of", "bonuses_of")

    def questions(orders, **more_land):
        game = race({"territories_owned": 99}, **more_land)
        asked.clear()
        game.when(red=orders)
        return asked.total()

    larger = dict.fromkeys(["siam", "japan", "alaska", "quebec"], held(RED, 1))
    on_small = questions([EXPEDITION]) - questions([])
    assert 0 < on_small == questions([EXPEDITION], **larger) - questions([], **larger)


@pytest.mark.parametrize(
    ("conditions", "rule"),
    [
        ({}, "value_error"),
        ({"required": 2, "armies_owned": 5}, "value_error"),
        ({"armies_owned": -5}, "greater_than_equal"),
        (hold(PERU, 11), "less_than_equal"),
        (hold(99, 1), "unknown_territory"),
        ({"hold": [{"territory": "Refuge"}]}, "ambiguous_territory"),
    ],
)
def test_conditions_that_cannot_work_are_refused(conditions, rule):
    assert refusal(race, conditions) == rule
