"""A small world to try the rules on, with dice that fall as a test says.

    Green:  Grove
              |
    Red:    Rome - Ridge  |  Blue:  Bridge - Berg - Bay
                                       \\      /
    Isles:  Island                       Barn

Rome, Berg, Grove and Island are capitals. Bay, Barn, Ridge and Island lie on the coast. Barn has a
base. Nobody has a unit or an income, and everybody has 100 of each stock and a stability of 70.
"""

from decimal import Decimal

import msgspec
import pytest

from warlog_engine import REFEREE, Commitment, Ruling, Table
from warlog_games.nations import land
from warlog_games.nations.events import BattleFought, Booked, OrderVoided, UnitHalted
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.orders import DeclareWar, Move
from warlog_games.nations.state import Conquest, Unit, War

SHEET = """\
Nation,Capital,Stability,ECO,Food,Fuel,Ammo,ECO income,Food income,Fuel income,Ammo income
Red,Rome,70,100,100,100,100,0,0,0,0
Blue,Berg,70,100,100,100,100,0,0,0,0
Green,Grove,70,100,100,100,100,0,0,0,0
Isles,Island,70,100,100,100,100,0,0,0,0

Province,Owner,Neighbours,Coastal,Base
Rome,Red,Ridge,no,no
Ridge,Red,Bridge,yes,no
Bridge,Blue,Berg; Barn,no,no
Berg,Blue,Bay; Barn,no,no
Bay,Blue,,yes,no
Barn,Blue,,yes,yes
Grove,Green,Rome,no,no
Island,Isles,,yes,no
"""
WORLD = NATIONS.read_map(SHEET.encode()).map


def table(text):
    """Run a test once for each row. The headings name its arguments."""
    head, *rows = ([cell.strip() for cell in line.split("|")] for line in text.strip().splitlines())
    cases = [pytest.param(*map(_value, row), id=", ".join(row)) for row in rows]
    return pytest.mark.parametrize(",".join(head).lower().replace(" ", "_"), cases)


def _value(cell):
    if cell in ("yes", "no"):
        return cell == "yes"
    if cell.lstrip("+-").replace(".", "").isdigit():
        return Decimal(cell) if "." in cell else int(cell)
    return cell


def listed(cell):
    return [] if cell == "none" else cell.split(", ")


class LoadedDice:
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def below(self, purpose, bound):
        return self.rolls.pop(0) - 1


class Scene:
    def __init__(self, world=WORLD, **settings):
        self.rules = NATIONS.rules(world, NATIONS.read_settings(settings, world, 4))
        self.state = self.rules.start([1, 2, 3, 4], Table(LoadedDice([]))).state
        for nation in self.state.nations:
            nation.musters = 0
        self.events, self.questions = [], []

    def __getitem__(self, name):
        return next(each for each in self.state.nations + self.state.provinces if each.name == name)

    def give(self, nation, **figures):
        for name, value in figures.items():
            if name == "stability":
                name, value = "stability_tenths", int(Decimal(str(value)) * 10)
            setattr(self[nation], name, value)
        return self

    def stability(self, nation):
        return Decimal(self[nation].stability_tenths) / 10

    def put(self, nation, unit_type, province, short_of=()):
        self.state.last_unit += 1
        unit = Unit(self.state.last_unit, nation, unit_type.replace(" ", "_"), province, 0)
        unit.short_since = dict.fromkeys(short_of, self.state.day)
        self.state.units.append(unit)
        return unit.id

    def at_war(self, attacker="Red", target="Blue", aim="puppet", day=1):
        self.state.last_war += 1
        war = War(self.state.last_war, [attacker], [target], aim, self.state.day - day + 1)
        self.state.wars.append(war)
        return self

    def allied(self, one, other):
        self[one].allies.append(other)
        self[other].allies.append(one)
        return self

    def occupy(self, nation, *provinces):
        for province in map(self.__getitem__, provinces):
            war = self.state.last_war or None
            province.conquest = Conquest(self.state.day, province.owner, war=war)
            province.controller, province.status = nation, "occupied"
        land.settle_territories(self.state)
        return self

    def unit(self, number):
        return next((unit for unit in self.state.units if unit.id == number), None)

    def where(self, number):
        unit = self.unit(number)
        return "dead" if unit is None else unit.province or "at sea"

    def play(self, dice=(), **orders):
        """One day. Orders go by nation, as in `Red=[...]`, and every die given must be rolled."""
        loaded = LoadedDice(dice)
        given = {self[nation].seat: Commitment(each) for nation, each in orders.items()}
        self._take(self.rules.resolve(self.state, given, Table(loaded)))
        assert loaded.rolls == []
        return self

    def wait(self, days):
        for _ in range(days):
            self.play()
        return self

    def rule(self, decision, question=None):
        ruling = Ruling("1", decision, "So be it.", "ruled", question=question)
        self._take(self.rules.rule(self.state.copy(), ruling, Table(LoadedDice([]))))
        return self

    def faults(self, nation, *orders):
        found = self.rules.check_orders(self.state, self[nation].seat, orders, {})
        return [fault.rule for fault in found]

    def options(self, nation):
        return self.rules.options(self.state, self[nation].seat, {})

    def standings(self):
        return self.rules.standings(self.state, REFEREE)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def battle(self):
        (battle,) = self.told(BattleFought)
        return battle

    @property
    def mishaps(self):
        return [event.rule for event in self.told(OrderVoided | UnitHalted)]

    def ledger(self, nation):
        lines = [line for line in self.told(Booked) if line.nation == nation]
        return [(line.change, line.stock, line.cause) for line in lines]

    def _take(self, step):
        self.state = msgspec.json.decode(msgspec.json.encode(step.state), type=type(step.state))
        self.events, self.questions, self.prompt = list(step.events), list(step.asks), step.prompt


def march(unit, *path):
    return Move(path, unit)


def declare(target="Blue", aim="puppet", aim_text=""):
    return DeclareWar(target, aim, aim_text)


def working(roll):
    """The bonuses and penalties beyond the unit's own BP."""
    return [f"{each.label} {each.bp:+}" for each in roll.modifiers[1:]]


def assert_stocks_equal_their_ledgers(world, lines):
    """Both as JSON values."""
    balances = {}
    for line in lines:
        account = (line["nation"], line["stock"])
        balances[account] = balances.get(account, 0) + line["change"]
        assert line["balance"] == balances[account] >= 0
    for nation in world["nations"]:
        for stock in ("eco", "food", "fuel", "ammo", "stability_tenths"):
            assert nation[stock] == balances.get((nation["name"], stock), 0)
