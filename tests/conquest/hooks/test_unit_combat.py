"""Special units in battle. The kill rates are 100%, so that strength is damage."""

import pytest
from msgspec.structs import replace

from tests.conquest.hooks.samples import on, staged
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, PERU, RED, held, neutral
from warlog_games.conquest.events import Attacked, CommanderKilled, SeatLeft
from warlog_games.conquest.modding import Unit
from warlog_games.conquest.orders import Move

EVEN = {"offense_kill_percent": 100, "defense_kill_percent": 100, "one_army_stands_guard": False}


def battle(attackers, defenders, attacking=(), defending=(), commander=False, **settings):
    game = staged(
        on(PERU, *attacking),
        on(BRAZIL, *defending),
        peru=held(RED, attackers),
        brazil=held(BLUE, defenders, commander),
        **EVEN | settings,
    )
    attack = Move(PERU, BRAZIL, attackers, units=tuple(unit.id for unit in attacking))
    [report] = game.when(red=[attack]).of(Attacked)
    return game, report


def test_a_unit_adds_its_attack_when_it_attacks_and_its_defense_when_it_defends():
    ram = Unit("ram", RED, attack=4, defense=90, health=50)
    wall = Unit("wall", BLUE, attack=90, defense=3, health=50)

    _, report = battle(20, 30, [ram], [wall], defense_kill_percent=50)

    assert (report.defenders_killed, report.attackers_killed) == (24, 17)


def test_factors_multiply_the_whole_side_after_the_powers_are_added():
    drum = Unit("drum", RED, attack=10, attack_factor=1.1, health=999)
    flag = Unit("flag", RED, attack_factor=1.5, defense_factor=9, health=999)
    fog = Unit("fog", BLUE, defense_factor=0.1, health=999)

    _, report = battle(20, 100, [drum, flag], [fog])

    assert (report.defenders_killed, report.attackers_killed) == (50, 10)  # 49.5 rounds up


def test_a_negative_power_cannot_heal_the_enemy():
    _, report = battle(3, 1, [Unit("burden", RED, attack=-10, health=9)])

    assert report.defenders_killed == 0


@pytest.mark.parametrize(("order", "armies", "health"), [(-1, 5, 6), (0, 1, 10)])
def test_a_unit_with_a_negative_combat_order_takes_damage_before_the_armies(order, armies, health):
    guard = Unit("guard", BLUE, health=10, combat_order=order)

    game, _ = battle(4, 5, defending=[guard])

    assert game.at(BRAZIL).armies == armies
    assert game.land(BRAZIL).units == (replace(guard, health=health),)


def test_units_fall_by_rising_combat_order_around_the_commander():
    late = Unit("late", BLUE, health=9, combat_order=10_001)
    early = Unit("early", BLUE, health=2, combat_order=9_999)

    game, report = battle(9, 1, defending=[late, early], commander=True)

    assert report.defending_units_killed == (early,)
    assert (game.at(BRAZIL), game.land(BRAZIL).units) == (held(BLUE, 0, True), (late,))


def test_wounds_add_up_until_a_unit_has_no_health_left():
    giant = Unit("giant", BLUE, health=7)
    game = staged(on(BRAZIL, giant), peru=held(RED, 7), brazil=held(BLUE, 0), **EVEN)

    [first] = game.when(red=[Move(PERU, BRAZIL, 6)]).of(Attacked)
    [second] = game.when(red=[Move(PERU, BRAZIL, 1)]).of(Attacked)

    assert (first.wounds, first.captured) == ((("giant", 6),), False)
    assert second.defending_units_killed == (replace(giant, health=1),)
    assert (game.at(BRAZIL), game.land(BRAZIL).units) == (held(RED, 1), ())


@pytest.mark.parametrize(("blow", "falls"), [(4, False), (5, True)])
def test_a_unit_without_health_dies_only_of_one_full_blow(blow, falls):
    tank = Unit("tank", BLUE, damage_to_kill=5)

    game, report = battle(blow, 0, defending=[tank])

    assert report.captured == falls
    assert game.land(BRAZIL).units == (() if falls else (tank,))


@pytest.mark.parametrize("damage_to_kill", [1, 99])
def test_a_unit_takes_what_it_absorbs_off_the_blow_whether_or_not_it_dies(damage_to_kill):
    shield = Unit("shield", BLUE, combat_order=-1, damage_to_kill=damage_to_kill, damage_absorbed=3)

    _, report = battle(8, 20, defending=[shield])

    assert report.defenders_killed == 5


@pytest.mark.parametrize(("attackers", "falls"), [(4, False), (5, True)])
def test_a_unit_that_takes_no_damage_to_kill_falls_with_the_last_army(attackers, falls):
    game, report = battle(attackers, 5, defending=[Unit("flag", BLUE)], defense_kill_percent=0)

    assert (report.captured, not game.land(BRAZIL).units) == (falls, falls)


def test_a_unit_captures_alone_and_arrives_with_its_wounds():
    knight = Unit("knight", RED, attack=5, health=8)

    game, _ = battle(0, 3, [knight])

    assert game.at(BRAZIL) == held(RED, 0)
    assert (game.land(PERU).units, game.land(BRAZIL).units) == ((), (replace(knight, health=5),))


def test_a_repelled_unit_stays_at_home():
    knight = Unit("knight", RED, attack=1, health=8)

    game, _ = battle(0, 3, [knight])

    assert (game.land(PERU).units, game.land(BRAZIL).units) == ((replace(knight, health=5),), ())


def test_when_both_sides_are_wiped_out_the_last_defending_unit_comes_back_with_1_health():
    last = Unit("last", BLUE, defense=5, health=3)

    game, report = battle(5, 2, defending=[last])

    assert not report.captured
    assert (game.at(BRAZIL), game.land(BRAZIL).units) == (held(BLUE, 0), (replace(last, health=1),))


def test_an_extra_commander_fights_as_7_and_its_death_eliminates_its_owner_wherever_it_stands():
    game = staged(
        on(BRAZIL, Unit("envoy", GREEN, kind="commander")),
        peru=held(RED, 20),
        brazil=held(BLUE, 0),
        egypt=held(GREEN, 4),
        **EVEN,
    )

    told = game.when(red=[Move(PERU, BRAZIL, 20)])

    told.then(CommanderKilled(GREEN), SeatLeft(GREEN, "eliminated"))
    assert (game.at(BRAZIL), game.at(EGYPT)) == (held(RED, 13), neutral(4))


def test_a_seat_that_is_out_leaves_its_units_behind_but_no_commander():
    tower, heir = Unit("tower", BLUE, health=5), Unit("heir", BLUE, kind="commander")
    game = staged(
        on(EGYPT, tower, heir),
        peru=held(RED, 20),
        brazil=held(BLUE, 0, commander=True),
        egypt=held(BLUE, 1),
        seats=3,
    )

    game.when(red=[Move(PERU, BRAZIL, 19)])

    assert (game.at(EGYPT), game.land(EGYPT).units) == (neutral(1), (tower,))
