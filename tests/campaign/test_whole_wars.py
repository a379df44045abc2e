"""Wars between bots, between players who order anything, and with mods."""

from contextlib import suppress

from tests.campaign.bot_wars import all_events, new_war, play_turn, played
from tests.campaign.kit import GUIDE
from warlog_engine import Dice, Mod, RefusalError
from warlog_engine.verify import verify
from warlog_games.campaign import decisions as rule
from warlog_games.campaign import orders as do
from warlog_games.campaign.events import Announced, BattleFought, OrderSettled, Term, UnitChanged
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.mods.hard_winter import HardWinter

ORDERS = {
    *("move", "fortify", "blockade", "assault", "sally", "board", "build_engine", "prepare_ambush"),
    *("scout", "cast", "use_skill", "repair", "rest", "retrain", "root_out"),
    *("sail", "attack_port", "blockade_port", "embed", "reaffirm", "take_back"),
}
BATTLES = {"wilderness", "ambush", "assault", "sally", "naval"}


def test_seeded_bot_wars_verify_and_hold_every_action_and_kind_of_battle():
    orders, battles = set(), set()
    # One war is usually enough. The other seeds keep a change to the bot from breaking this.
    for seed in "abcdef":
        game = played(new_war(seed, seats=10))
        assert verify(game.export()).game.finished
        for event in all_events(game):
            if isinstance(event, OrderSettled) and event.result == "done":
                orders.add(getattr(event.order, "mode", event.order.__struct_config__.tag))
            elif isinstance(event, BattleFought):
                battles.add(event.fixture.kind)
        if orders >= ORDERS and battles == BATTLES:
            break

    assert (ORDERS - orders, battles) == (set(), BATTLES)


def check_invariants(game):
    state = game.state
    fleets = {fleet.id: fleet for fleet in state.fleets}
    units = {unit.id: unit for unit in state.units}
    assert len(units) == len(state.units)
    for unit in state.units:
        assert unit.depletions < 4 or unit.out_since is not None
        assert fleets[unit.aboard].area == unit.area if unit.aboard else unit.area in state.lands
        assert not unit.fortified or state.lands[unit.area].side == unit.side
        assert not unit.loan or units[unit.loan.escort].area == unit.area


def whims(game, seat, dice):
    """Whatever is accepted, out of a handful of orders drawn at random."""
    options, view = game.options(seat), game.view()
    own = [unit.id for unit in view.units if seat in (unit.owner, unit.commander)]
    ideas = [*options.lessons, *dice.shuffled("fleets", options.fleets)[:2]]
    ideas += [do.Ally(dice.choice("side", ["Light", "Dark", None])), do.Reaffirm()]
    ideas += [do.Embed((key,), dice.choice("escort", view.units).id) for key in own]
    for offer in options.units:
        actions = [each.action for each in offer.actions]
        moves = [each for each in actions if isinstance(each, do.Move | do.Board)]
        ideas += dice.shuffled("actions", actions)[:1] + dice.shuffled("moves", moves)[:1]
    orders = dice.shuffled("order", ideas)
    while faults := game.rules.check_orders(game.state, seat, orders, {}):
        orders = [order for n, order in enumerate(orders) if n not in {f.index for f in faults}]
    return orders


def meddle(game, dice):
    view = game.view()
    area, seat = dice.choice("area", sorted(view.areas)), 1 + dice.below("seat", 9)
    decisions = [
        rule.SetHolder(area, dice.choice("holder", ["Knights", "Dark", None])),
        rule.AdjustUnit(dice.choice("unit", view.units).id, area),
        rule.Award(seat, "Dragon"),
        rule.Ban(seat, dice.below("ban", 3) == 0),
        rule.AppointDuke(area, 9),
    ]
    with suppress(RefusalError):
        game.rule(dice.choice("decision", decisions), "A whim.")


def wild_war(seed, rounds):
    game, dice = (
        new_war(seed, 9, GUIDE, {"last_round": rounds}, taken=range(1, 9)),
        Dice(seed.encode()),
    )
    play_turn(game)
    play_turn(game)
    game.join(9)
    game.rule(rule.AppointDuke("Vale", 9), "By application.")
    while not game.finished:
        turn = game.turn
        meddle(game, dice)
        game.judge_by_bot()
        for seat in game.awaited:
            if game.turn == turn and seat in game.awaited:
                game.commit(seat, whims(game, seat, dice))
        check_invariants(game)
    return game


def test_any_accepted_orders_and_rulings_leave_a_sound_war_that_verifies():
    game = wild_war("one", rounds=8)

    assert all(CAMPAIGN.describe(event) for event in all_events(game))
    assert verify(game.export()).game.finished


def test_a_hard_winter_shows_in_the_working_and_verifies_deeply():
    game = played(
        new_war("a", settings={"last_round": 4}, mods=[(HardWinter, {"every_rounds": 1})])
    )

    events = all_events(game)
    lines = [line for e in events if isinstance(e, BattleFought) for line in e.fixture.lines]
    assert sum(isinstance(event, Announced) for event in events) == 4
    assert any(line.modifiers == (Term("mod", -3, "winter"),) for line in lines)
    assert any(isinstance(event, UnitChanged) and event.name == "winter" for event in events)
    assert game.mod_failures == []
    assert verify(game.export(), deep=True).transcripts_rerun >= 8


class Clumsy(Mod):
    name, game_type = "clumsy", "campaign"

    def on_round_end(self, call):
        call.view().units[0].figures.skills["Flying"] = 1
        call.deplete("nobody", 1, "a slip")


def test_a_mod_changes_the_war_only_by_effects_that_the_rules_accept():
    game = played(new_war(settings={"last_round": 1}, mods=[(Clumsy, {})]))

    assert ["no brigade" in failure.error for failure in game.mod_failures] == [True]
    assert not any("Flying" in unit.skills for unit in game.state.units)
