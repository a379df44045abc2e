"""Judges, clocks and settings, through the engine."""

import msgspec
import pytest

from tests.nations.kit import SHEET, WORLD, Scene, declare, table
from warlog_engine import OfflineGame, RefusalError
from warlog_games.nations.decisions import (
    Adjust,
    Approve,
    EndWar,
    EndWorld,
    PlaceUnit,
    Reject,
    RemoveUnit,
    Revise,
    SetControl,
    SetDistance,
)
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import Annex
from warlog_games.nations.state import Unit, War

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


def game_with(**settings):
    return OfflineGame(NATIONS, WORLD, settings, seats=2)


def test_only_a_judge_can_rule_and_the_ruling_keeps_its_author_and_reason():
    game = game_with()

    with pytest.raises(RefusalError, match="judge"):
        game.rule(Adjust("Red", eco=50), "I deserve it.", judge="seat-1")
    game.rule(Adjust("Red", stability=2), "A speech in the news.")

    (ruling,) = game.rulings()
    assert (ruling.judge, ruling.reason) == ("host", "A speech in the news.")
    assert (game.state.nations[0].eco, game.state.nations[0].stability_tenths) == (100, 720)


@table("""
    day ends early | hours until day 2
    no             | 24
    yes            | 0
""")
def test_a_day_lasts_24_hours_unless_it_may_end_early(day_ends_early, hours_until_day_2):
    game = game_with(day_ends_early=day_ends_early)
    game.commit(1, [])
    game.commit(2, [])

    while game.turn == 1:
        game.advance(HOUR_MS)

    assert game.now_ms == hours_until_day_2 * HOUR_MS


def test_a_spare_seat_is_ranked_last_and_is_not_waited_for():
    game = OfflineGame(NATIONS, WORLD, seats=5)

    assert (game.awaited, game.options(5).nation) == ([1, 2, 3, 4], None)
    assert [(each.seat, each.status) for each in game.standings()][-1] == (5, "no_nation")


def test_a_nation_that_gives_no_orders_misses_the_day_and_plays_on():
    game = game_with()

    game.advance(3 * DAY_MS)

    assert (game.state.day, game.awaited) == (4, [1, 2])


def test_an_unanswered_declaration_is_approved_and_is_asked_only_once():
    game = game_with(approve_declarations=True, day_seconds=None)
    for _ in range(2):
        game.commit(1, [declare(), declare()])
        game.commit(2, [])
    assert [question.id for question in game.questions()] == ["declaration-1-2"]

    game.advance(DAY_MS)

    assert [(war.attackers, war.first_day) for war in game.state.wars] == [(["Red"], 3)]


@table("""
    ayes | against | annexed
    2    | 0       | yes
    2    | 1       | yes
    1    | 2       | no
    1    | 0       | no
    0    | 0       | no
""")
def test_annexation_needs_a_majority_of_all_three_judges(ayes, against, annexed):
    world = NATIONS.read_map((SHEET + "Province,Controller\nBay,Red\n").encode()).map
    settings = {"day_seconds": None, "occupation": {"annexation_roll": 1}}
    judges = ["first", "second", "third"]
    game = OfflineGame(NATIONS, world, settings, seats=1, judges=dict.fromkeys(judges, "judge"))
    game.commit(1, [Annex("Blue")])
    (question,) = game.questions()

    for judge, vote in zip(judges, [Reject()] * against + [Approve()] * ayes, strict=False):
        if game.questions():
            game.vote(question.id, vote, "On its history.", judge=judge)
    game.advance(DAY_MS)

    assert (game.state.provinces[4].owner == "Red") == annexed
    game.commit(1, [])
    assert "May Red annex what it holds of Blue?" in game.document("report", "md").decode()


def test_settings_change_from_the_next_day():
    game = game_with()

    game.change_settings({"day_seconds": 3600, "unit_types": {"tank": {"bp": 3}}}, "Faster.")
    assert game.view().unit_types["tank"].bp == 1

    game.advance(DAY_MS + HOUR_MS)
    assert (game.state.day, game.view().unit_types["tank"].bp) == (3, 3)
    assert game.view().unit_types["tank"].moves == 3


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"day_second": 5}, "day_second"),
        ({"war_stability": 44.95}, "war_stability"),
        ({"invasion": {"days": 0}}, "invasion.days"),
        ({"unit_types": {"tank": {"fuel": {"every_days": 0}}}}, "unit_types.tank.fuel.every_days"),
        ({"battle": {"defeats": [{"margin": 2, "fate": "killed", "eco": 1}]}}, "battle.defeats"),
    ],
)
def test_a_bad_setting_is_named(typed, field):
    with pytest.raises(RefusalError) as refused:
        game_with(**typed)

    assert [fault.field for fault in refused.value.faults] == [field]


def test_a_world_has_no_end_until_a_judge_ends_it():
    game = game_with()
    game.advance(40 * DAY_MS)
    assert not game.finished

    game.rule(EndWorld(), "The season is over.")

    assert game.finished
    assert {standing.result for standing in game.standings()} == {"drawn"}


@table("""
    outcome              | winners | Bridge is held by
    peace                | none    | Blue
    peace_with_conquests | none    | Red
    attackers_win        | Red     | Red
    defenders_win        | Blue    | Blue
""")
def test_a_judge_can_end_a_war(outcome, winners, bridge_is_held_by):
    scene = Scene().at_war(aim="annex").occupy("Red", "Bridge").rule(EndWar(1, outcome))

    assert (scene.state.wars, "".join(scene.state.winners) or "none") == ([], winners)
    assert scene["Bridge"].controller == bridge_is_held_by


def test_a_judge_moves_land_and_units():
    scene = Scene().rule(PlaceUnit("Blue", "tank", "Bay")).rule(SetControl("Bay", "Red"))
    assert (scene["Bay"].status, scene.where(1)) == ("occupied", "Berg")

    scene.rule(SetControl("Bay", "Blue")).rule(RemoveUnit(1))
    assert (scene["Bay"].status, scene.state.units, scene.state.territories) == ("core", [], [])


def test_stocks_stop_at_their_limits_and_the_ledger_says_by_how_much():
    scene = Scene().rule(Adjust("Red", eco=-130, stability=40))

    lines = [(each.change, each.balance, each.beyond_limit) for each in scene.events]
    assert lines == [(-100, 0, -30), (300, 1000, 100)]


@pytest.mark.parametrize(
    "decision",
    [
        Approve(),
        Adjust("Purple", eco=1),
        Adjust("Red", stability=0.25),
        SetDistance("Red", "Red", far=True),
        PlaceUnit("Red", "tank", "Berg"),
        RemoveUnit(9),
        EndWar(9, "peace"),
        Revise(units=(Unit(1, "Red", "tank", "Troy", 0),)),
        Revise(wars=(War(1, ["Red"], ["Red"], "puppet", 1),)),
        Revise(nations=(msgspec.structs.replace(WORLD.start.nations[0], allies=["Blue"]),)),
    ],
    ids=repr,
)
def test_a_ruling_that_makes_no_sense_is_refused(decision):
    game = game_with()
    before = game.state

    with pytest.raises(RefusalError) as refused:
        game.rule(decision, "Because.")

    assert (refused.value.code, game.state) == ("ruling_refused", before)
