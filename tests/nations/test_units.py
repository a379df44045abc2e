"""The table of units, starting armies, recruiting and armies."""

from tests.nations.kit import WORLD, Scene, declare, march, table
from warlog_engine import OfflineGame
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import Disband, FormArmy, Invade, Move, Muster, Train

TO_AND_FRO = ["Ridge", "Rome"] * 3


@table("""
    unit         | moves | BP | days to recruit | ECO when killed | AMMO per attack
    infantry     | 2     | 0  | 1               | 1               | 0
    tank         | 3     | 1  | 2               | 2               | 0
    mechanized   | 4     | 1  | 2               | 1               | 0
    shock_troops | 2     | 2  | 3               | 3               | 1
    paratroopers | 3     | 2  | 3               | 2               | 2
    heavy_tank   | 1     | 3  | 4               | 3               | 1
""")
def test_the_table_of_units(unit, moves, bp, days_to_recruit, eco_when_killed, ammo_per_attack):
    scene = Scene().at_war()
    scene.play(Red=[Train(unit, "Rome")]).wait(days_to_recruit - 1)
    assert scene.state.units == []

    assert scene.faults("Red", march(1, *TO_AND_FRO[:moves])) == []
    assert scene.faults("Red", march(1, *TO_AND_FRO[: moves + 1])) == ["too_far"]
    scene.play(Red=[march(1, "Ridge")])
    assert scene.where(1) == "Ridge"

    scene.put("Blue", unit, "Bridge")
    scene.play(Red=[march(1, "Bridge")], dice=[1, 6])
    assert scene.battle.attacker.total == 1 + bp
    assert (-eco_when_killed, "eco", "unit_killed") in scene.ledger("Red")
    assert (scene["Red"].ammo, scene["Blue"].ammo) == (100 - ammo_per_attack, 100)


def test_a_host_adds_a_unit_type_as_data():
    artillery = {"moves": 1, "bp": 4, "food": {"amount": 3, "every_days": 1}}
    scene = Scene(unit_types={"artillery": artillery, "tank": {"bp": 2}})

    scene.play(Red=[Train("artillery", "Rome")]).wait(6)

    assert scene.options("Red").training_days["tank"] == 3
    assert (scene.unit(1).fielded_day, scene["Red"].food) == (6, 97)


@table("""
    size           | starts with | may send abroad
    small          | 3           | 5
    somewhat_small | 4           | 5
    medium         | 5           | 5
    large          | 6           | 7
    huge           | 7           | 7
""")
def test_size_sets_the_starting_army_and_the_units_abroad(size, starts_with, may_send_abroad):
    scene = Scene().give("Blue", size=size).give("Red", size=size)
    scene.play(Red=[declare("Blue")])
    chosen = [Muster("tank", "Berg")] * starts_with
    assert scene.faults("Blue", *chosen, Muster("tank", "Berg")) == ["no_musters"]
    scene.play(Blue=chosen)
    assert [unit.type for unit in scene.state.units] == ["tank"] * starts_with

    red = [scene.put("Red", "infantry", "Ridge") for _ in range(may_send_abroad + 1)]
    assert scene.faults("Red", Invade(tuple(red), "sea", "Bay")) == ["too_many_abroad"]
    assert scene.faults("Red", Invade(tuple(red[1:]), "sea", "Bay")) == []
    scene.play(Red=[march(unit, "Bridge") for unit in red])
    assert [scene.where(unit) for unit in red] == ["Bridge"] * may_send_abroad + ["Ridge"]
    assert scene.mishaps == ["too_many_abroad"]


def test_starting_units_that_nobody_chose_are_infantry():
    game = OfflineGame(NATIONS, WORLD, {"day_seconds": None}, seats=2)

    game.commit(1, [])
    game.commit(2, [Muster("heavy_tank", "Bay")])

    blue = [(unit.type, unit.province) for unit in game.state.units if unit.nation == "Blue"]
    assert blue == [
        ("heavy_tank", "Bay"),
        *[("infantry", province) for province in ("Berg", "Barn", "Bridge", "Bay")],
    ]
    assert len(game.state.units) == 4 * 5


def test_a_defender_only_makes_up_what_it_lacks_and_only_at_home():
    scene = Scene()
    scene.put("Blue", "infantry", "Berg")

    scene.play(Red=[declare("Blue")])

    assert scene.options("Blue").musters == 4
    assert scene.faults("Blue", Muster("tank", "Rome")) == ["not_at_home"]


def test_one_unit_trains_at_a_time():
    scene, tank = Scene(), Train("tank", "Rome")
    assert scene.faults("Red", tank, tank) == ["cannot_recruit"]

    assert scene.play(Red=[tank]).faults("Red", tank) == ["cannot_recruit"]
    assert scene.play().faults("Red", tank) == []


@table("""
    invader | far | days for a heavy tank
    Red     | no  | 4
    Isles   | no  | 7
    Isles   | yes | 9
""")
def test_an_overseas_attackers_recruits_also_need_the_crossing(invader, far, days_for_a_heavy_tank):
    scene = Scene().at_war(invader).occupy(invader, "Bridge").give(invader, far_from=["Blue"] * far)

    scene.play(**{invader: [Train("heavy_tank", "Bridge")]})

    assert scene.state.recruits[0].ready_day == 1 + days_for_a_heavy_tank


def test_a_recruit_whose_province_fell_reports_at_the_capital():
    scene = Scene().at_war()
    red = scene.put("Red", "infantry", "Ridge")

    scene.play(Red=[march(red, "Bridge")], Blue=[Train("infantry", "Bridge")]).play()

    assert scene.where(red + 1) == "Berg"


def test_an_army_moves_at_its_slowest_units_pace():
    scene = Scene()
    units = (scene.put("Red", "mechanized", "Rome"), scene.put("Red", "heavy tank", "Rome"))
    form = FormArmy(units, "First Army")

    assert scene.faults("Red", form, Move(("Ridge", "Rome"), army="First Army")) == ["too_far"]
    scene.play(Red=[form, Move(("Ridge",), army="First Army")])
    assert [scene.where(unit) for unit in units] == ["Ridge", "Ridge"]


def test_an_army_stops_together_after_a_battle():
    scene = Scene().at_war()
    units = (scene.put("Red", "tank", "Ridge"), scene.put("Red", "tank", "Ridge"))
    scene.put("Blue", "infantry", "Bridge")

    scene.play(Red=[FormArmy(units, "A"), Move(("Bridge", "Barn"), army="A")], dice=[5, 5])

    assert [scene.where(unit) for unit in units] == ["Bridge", "Bridge"]


def test_each_bad_order_is_named_with_its_rule():
    scene = Scene()
    red, blue = scene.put("Red", "tank", "Rome"), scene.put("Blue", "tank", "Berg")
    bad = {
        "unknown_unit": Disband((blue,)),
        "unknown_province": march(red, "Rigde"),
        "not_adjacent": march(red, "Berg"),
        "neutral_land": march(red, "Ridge", "Bridge"),
        "unit_or_army": Move(("Ridge",)),
        "unknown_army": Move(("Ridge",), army="Ghosts"),
        "unknown_unit_type": Train("dragon", "Rome"),
        "not_held": Train("tank", "Berg"),
        "unknown_nation": declare("Purple"),
    }

    faults = scene.rules.check_orders(scene.state, 1, list(bad.values()), {})

    assert [(fault.index, fault.rule) for fault in faults] == list(enumerate(bad))
    assert faults[1].message.endswith('Did you mean "Ridge"?')
    assert scene.faults("Red", march(red, "Ridge"), march(red, "Ridge")) == ["ordered_twice"]
    assert scene.faults("Red", *[march(red)] * 501) == ["too_many_orders"]
