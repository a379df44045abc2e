"""What units eat, burn and cost, and what happens when they go without."""

from tests.nations.kit import Scene, listed, march, table
from warlog_engine import OfflineGame
from warlog_games.nations.events import SupplyChanged
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import Muster, Train


@table("""
    unit         | stock | amount | every days
    infantry     | food  | 1      | 5
    tank         | fuel  | 1      | 3
    tank         | eco   | 2      | 10
    mechanized   | fuel  | 1      | 3
    mechanized   | food  | 1      | 3
    shock troops | food  | 1      | 3
    paratroopers | fuel  | 1      | 3
    heavy tank   | fuel  | 2      | 3
""")
def test_each_unit_is_supplied_on_its_day(unit, stock, amount, every_days):
    scene = Scene()
    scene.put("Red", unit, "Rome")

    for portions in (1, 2):
        assert scene.wait(every_days - 1)["Red"].stock(stock) == 100 - amount * (portions - 1)
        assert scene.wait(1)["Red"].stock(stock) == 100 - amount * portions


@table("""
    unit         | never uses
    infantry     | fuel
    tank         | food
    shock troops | fuel
    paratroopers | food
    heavy tank   | food
""")
def test_no_unit_uses_more_than_the_table_says(unit, never_uses):
    scene = Scene()
    scene.put("Red", unit, "Rome")

    assert scene.wait(15)["Red"].stock(never_uses) == scene["Red"].ammo == 100


@table("""
    infantry | tanks | eco on day 10
    0        | 0     | 0
    1        | 0     | 1
    2        | 0     | 1
    3        | 0     | 2
    5        | 0     | 3
    0        | 1     | 2
    5        | 2     | 7
""")
def test_upkeep_is_half_the_units_rounded_up(infantry, tanks, eco_on_day_10):
    scene = Scene()
    for unit in ["tank"] * tanks + ["infantry"] * infantry:
        scene.put("Red", unit, "Rome")

    assert scene.wait(9)["Red"].eco == 100
    assert scene.wait(1)["Red"].eco == 100 - eco_on_day_10
    assert scene.wait(9)["Red"].eco == 100 - eco_on_day_10
    assert scene.wait(1)["Red"].eco == 100 - 2 * eco_on_day_10


def test_supply_counts_from_the_day_a_unit_was_fielded():
    scene = Scene().play(Red=[Train("infantry", "Rome")])

    assert scene.wait(5)["Red"].food == 100
    assert scene.wait(1)["Red"].food == 99


@table("""
    out of | first goes without on day | dies on day
    food   | 5                         | 7
    eco    | 10                        | 20
""")
def test_infantry_dies_after_2_days_without_food_or_10_without_money(
    out_of, first_goes_without_on_day, dies_on_day
):
    scene = Scene().give("Red", **{out_of: 0})
    red = scene.put("Red", "infantry", "Rome")

    assert scene.wait(dies_on_day - 1).unit(red).short_since == {out_of: first_goes_without_on_day}
    assert scene.wait(1).where(red) == "dead"
    assert scene["Red"].stock(out_of) == 0


def test_a_unit_without_fuel_lives_on_and_moves_again_once_served():
    scene = Scene().give("Red", fuel=1)
    red = scene.put("Red", "heavy tank", "Rome")

    assert scene.wait(15).faults("Red", march(red, "Ridge")) == ["no_fuel"]
    assert scene["Red"].fuel == 1

    scene.give("Red", fuel=5).play()
    assert (scene.faults("Red", march(red, "Ridge")), scene["Red"].fuel) == ([], 3)


@table("""
    stock | left | on day | units that go without
    food  | 3    | 5      | 4, 5
    eco   | 1    | 10     | 3, 4, 5
    eco   | 3    | 10     | none
""")
def test_the_oldest_of_five_units_are_served_first(stock, left, on_day, units_that_go_without):
    scene = Scene().give("Red", **{stock: left})
    for _ in range(5):
        scene.put("Red", "infantry", "Rome")

    scene.wait(on_day)

    assert [str(each.unit) for each in scene.told(SupplyChanged)] == listed(units_that_go_without)


def test_income_arrives_before_supply_is_due():
    scene = Scene()
    red = scene.put("Red", "infantry", "Rome")
    scene.wait(4).give("Red", food=0)["Red"].income["food"] = 1

    scene.play()

    assert scene.ledger("Red") == [(1, "food", "income"), (-1, "food", "supply")]
    assert scene.unit(red).short_since == {}


@table("""
    unit
    tank
    mechanized
    heavy_tank
""")
def test_the_usual_income_keeps_any_starting_army_supplied(unit):
    sheet = b"Nation,Size,Capital,ECO,Food,Fuel\nRed,huge,Rome,0,0,0\n"
    world = NATIONS.read_map(sheet).map
    game = OfflineGame(NATIONS, world, {"day_seconds": None}, seats=1)

    game.commit(1, [Muster(unit, "Rome")] * 7)
    for _ in range(30):
        game.commit(1, [])
        assert [each.short_since for each in game.state.units] == [{}] * 7


def test_a_nation_is_warned_of_what_will_run_out_and_when():
    scene = Scene().at_war(day=20).give("Red", food=1, fuel=4, eco=8, ammo=0, stability=48)
    scene.put("Red", "infantry", "Rome")
    scene.put("Red", "heavy tank", "Rome")

    warned = {each.what: each.day for each in scene.options("Red").shortages}

    assert warned == {"ammo": 1, "stability": 8, "fuel": 9, "eco": 9, "food": 10, "unit": 12}
    assert scene.wait(7).stability("Red") == 45
    assert scene.wait(1).state.wars == []
    assert scene.wait(3).where(1) == "Rome"
    assert scene.wait(1).where(1) == "dead"
    assert scene.options("Blue").shortages == ()
