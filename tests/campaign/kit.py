"""A war on the small example guide, set up unit by unit and ordered by notes."""

from pathlib import Path

import pytest

from warlog_engine import REFEREE, Commitment, Dice, RefusalError, Ruling, Table, Viewer
from warlog_events.record import recast
from warlog_games.campaign import roster, support
from warlog_games.campaign.decisions import QuestPoints
from warlog_games.campaign.events import BattleFought, Event, OrderSettled
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.guide.atlas import Atlas
from warlog_games.campaign.guide.reading import read_guide
from warlog_games.campaign.state import State
from warlog_games.campaign.war import War

EXAMPLES = Path(__file__).parents[2] / "examples" / "campaign"
GUIDE_TEXT = (EXAMPLES / "guide.toml").read_text()
GUIDE = read_guide(GUIDE_TEXT.encode()).map

KNIGHT, LEGATE, PRIEST, ROGUE, SQUIRE, STRANGER = SEATS = range(1, 7)
CLANS = {KNIGHT: "Knights", LEGATE: "Legion", PRIEST: "Priests", ROGUE: "Rogues", SQUIRE: "Knights"}
OWNERS = {"Spearmen": 1, "Rangers": 1, "Cavalry": 2, "Archers": 2, "Clerics": 3, "Thieves": 4}

either_reading = pytest.mark.parametrize("as_printed", [False, True], ids=["default", "as printed"])


def edited(*swaps):
    text = GUIDE_TEXT
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return read_guide(text.encode()).map


def refusal(call, *arguments, **named):
    with pytest.raises(RefusalError) as caught:
        call(*arguments, **named)
    return caught.value


class Scene:
    """It opens on the report days of round 1. Seat 1's units are 1a, 1b and so on."""

    def __init__(self, guide=GUIDE, **settings):
        self.guide = guide
        self.settings = CAMPAIGN.read_settings({"fast": True, **settings}, guide, len(SEATS))
        self.rules = CAMPAIGN.rules(guide, self.settings)
        self.events, self.questions, self.orders = [], {}, {}
        self._keep(self.rules.start(SEATS, self._table()))
        for seat, clan in CLANS.items():
            self.write(seat, f"enlist in {clan}")
        self.until("reports")

    def add(self, unit_type, area, count=1, seat=None, **fields):
        war, seat = War(Atlas(self.guide), self.settings, self.state), seat or OWNERS[unit_type]
        clan = self.guide.clans[CLANS[seat]]
        for _ in range(count):
            unit = roster.raise_unit(war, seat, unit_type, clan.kind, CLANS[seat], area)
            support.school_recruit(war, unit)
            for name, value in {"home": clan.capital or area, "fortified": False, **fields}.items():
                setattr(unit, name, value)
        return self

    def __getitem__(self, key):
        things = {each.id: each for each in (*self.state.units, *self.state.fleets)}
        return {**self.state.lands, **things}[key]

    def __contains__(self, key):
        return any(each.id == key for each in (*self.state.units, *self.state.fleets))

    def read(self, seat, text):
        return self.rules.read_note(self.state, seat, text, self.orders.get(seat, []))

    def write(self, seat, *lines):
        reading = self.read(seat, "\n".join(["WAR", *lines]))
        assert not reading.faults, reading.faults
        self.orders[seat] = reading.orders
        return self

    def fault(self, seat, *lines):
        (fault,) = self.read(seat, "\n".join(["WAR", *lines])).faults
        return fault.message

    def rule(self, decision, how="ruled", question=None):
        ruling = Ruling(f"r{len(self.events)}", decision, "So be it.", how, question=question)
        self._keep(self.rules.rule(self.state, ruling, self._table()))
        return self

    def close(self):
        for question in list(self.questions.values()):
            self.rule(question.default, "default", question)
        commitments = {seat: Commitment(orders) for seat, orders in self.orders.items()}
        self.questions, self.orders = {}, {}
        self._keep(self.rules.resolve(self.state, commitments, self._table()))
        return self

    def until(self, phase):
        while self.close().state.phase != phase and not self.state.ending:
            pass
        return self

    def round(self, *lines, **quests):
        """Play one. A line that starts with a unit goes into its commander's note."""
        self.events = []
        for line in lines:
            self.write(self[line[:2]].commander, line)
        if quests:
            self.until("battles").rule(QuestPoints(self.state.battles[0].id, quests))
        return self.until("reports")

    def told(self, kind, seat=None):
        reports = self.rules.report(self.events, REFEREE if seat is None else Viewer(seat))
        return [report for report in reports if isinstance(report, kind)]

    def results(self, unit):
        settled = (each for each in self.told(OrderSettled) if hasattr(each.order, "unit"))
        return [each.result for each in settled if each.order.unit == unit]

    def view(self, seat):
        return self.rules.view(self.state, Viewer(seat))

    def depletions(self, *keys):
        return [self[key].depletions for key in keys]

    @property
    def battle(self):
        (battle,) = self.told(BattleFought)
        return battle

    def line(self, side):
        return next(line for line in self.battle.fixture.lines if line.side == side)

    @property
    def powers(self):
        return {line.side: line.power for line in self.battle.fixture.lines}

    def _table(self):
        return Table(Dice(b"scene"), open_questions=frozenset(self.questions))

    def _keep(self, step):
        self.state, self.step = recast(step.state, State), step
        self.events += recast(step.events, list[Event])
        self.questions = {
            each.id: each
            for each in (*self.questions.values(), *step.asks)
            if each.id not in step.drops
        }
