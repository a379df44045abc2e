"""Long seeded games, by the bot and by a player who tries anything."""

import random
from typing import get_args

import msgspec
import pytest

from tests.nations.kit import assert_stocks_equal_their_ledgers
from warlog_engine import Commitment, Dice, OfflineGame, RefusalError, Ruling, Table
from warlog_games.nations import decisions, events, orders
from warlog_games.nations.game import Game
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.integrity import flaws
from warlog_games.nations.reports.words import _TELLERS
from warlog_games.nations.sheets.exporting import as_text

SALTMERE = NATIONS.built_in_maps()["saltmere"]


def assert_sound(settings, state):
    game = Game(settings, state)
    assert list(flaws(state, settings.unit_types)) == []
    for unit in state.units:
        assert unit.voyage or game.are_friends(
            unit.nation, game.provinces[unit.province].controller
        )


def test_bots_and_the_judges_bot_fight_wars_to_their_end():
    settings = {"day_seconds": None, "last_day": 25, "approve_declarations": True}
    game = OfflineGame(NATIONS, SALTMERE, settings, seats=6, seed="a")

    while not game.finished:
        game.judge_by_bot()
        for seat in game.awaited:
            game.commit(seat, game.bot_orders(seat))

    told = [event for turn in range(26) for event in game.report(turn).events]
    lines = [event for event in told if isinstance(event, events.Booked)]
    assert_stocks_equal_their_ledgers(*msgspec.to_builtins((game.state, lines)))
    assert {events.BattleFought, events.InvasionLaunched, events.WarEnded} <= set(map(type, told))
    assert "won" in [standing.result for standing in game.standings()]
    assert {ruling.how for ruling in game.rulings()} >= {"ruled"}


def any_orders(chance, game, nation):
    state, pick = game.state, chance.choice
    other, province = pick(state.nations).name, pick(state.provinces).name
    war, kind = pick([war.id for war in state.wars] or [1]), pick(list(game.unit_types))
    units = game.units_of(nation)
    some = tuple(unit.id for unit in units if chance.random() < 0.3) or (1,)
    rare = [
        orders.DeclareWar(other, pick(["puppet", "annex", "seize_bases", "other"]), "Tribute"),
        orders.JoinWar(war, pick(["attackers", "defenders"])),
        *(orders.OfferAlliance(other), orders.LeaveAlliance(other)),
        orders.OfferPeace(war, chance.random() < 0.5),
        *(orders.Muster(kind, province), orders.Train(kind, province)),
        *(orders.FormArmy(some, "A"), orders.Move((province,), army="A")),
        *(orders.Invade(some, pick(["sea", "air"]), province), orders.Recall(some)),
        *(orders.Oppress(other), orders.Annex(other)),
    ]
    drastic = [orders.Surrender(war), orders.Disband(some), orders.Release(other)]
    chosen = [each for each in rare if chance.random() < 0.4]
    chosen += [each for each in drastic if chance.random() < 0.04]
    for unit in units:
        path = [unit.province or province]
        for _ in range(chance.randint(1, 2)):
            path.append(pick(game.provinces[path[-1]].neighbours))
        chosen.append(orders.Move(tuple(path[1:]), unit.id))
    return chosen


def any_adjustment(chance, state):
    nation, other = (chance.choice(state.nations).name for _ in range(2))
    province = chance.choice(state.provinces).name
    return chance.choice(
        [
            decisions.Adjust(nation, food=-50, fuel=-50, stability=chance.randint(-20, 30)),
            decisions.SetControl(province, nation),
            decisions.SetDistance(nation, other, far=True),
            decisions.PlaceUnit(nation, "tank", province),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_orders_and_rulings_leave_a_sound_world_whose_sheet_reads_back(seed):
    chance, table = random.Random(seed), Table(Dice(bytes([seed])))
    settings = NATIONS.read_settings({"approve_declarations": seed % 2 == 0}, SALTMERE, 6)
    rules = NATIONS.rules(SALTMERE, settings)
    step = rules.start(range(1, 7), table)
    told, waiting = list(step.events), []

    for day in range(50):
        game = Game(settings, step.state)
        given = {n.seat: Commitment(any_orders(chance, game, n.name)) for n in step.state.nations}
        step = rules.resolve(step.state.copy(), given, table)
        told += step.events
        due, waiting = waiting, list(step.asks)
        for question in [*due, None]:
            decision = (
                chance.choice(question.choices) if question else any_adjustment(chance, step.state)
            )
            try:
                step = rules.rule(
                    step.state.copy(), Ruling("1", decision, "", "ruled", question=question), table
                )
                told += step.events
            except RefusalError:
                assert question is None
        assert_sound(settings, step.state)
        if day % 10 == 9:
            sheet = as_text("W", Game(settings, step.state), ",").encode()
            assert rules.read_import(step.state, sheet, None, {}).changes == ()
            assert NATIONS.read_map(sheet).counts["units"] == len(step.state.units)

    lines = [event for event in told if isinstance(event, events.Booked)]
    assert_stocks_equal_their_ledgers(*msgspec.to_builtins((step.state, lines)))
    assert all(map(NATIONS.describe, told))


def test_every_event_and_decision_has_words():
    assert set(_TELLERS) == {*get_args(events.Event), *get_args(decisions.Decision)}
