"""Given a board, when orders are played, then these things happen."""

from typing import NamedTuple

import pytest

from warlog_engine import REFEREE, Commitment, Dice, OfflineGame, RefusalError, Table, Viewer
from warlog_events.record import decode, encode
from warlog_games.conquest.events import Event
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Bonus, Map, Territory
from warlog_games.conquest.orders import Order
from warlog_games.conquest.state import State

NEUTRAL, RED, BLUE, GREEN, YELLOW = range(5)
SEATS = {"red": RED, "blue": BLUE, "green": GREEN, "yellow": YELLOW}

NAMES = ("peru", "brazil", "egypt", "india", "siam", "japan", "alaska", "quebec")
PERU, BRAZIL, EGYPT, INDIA, SIAM, JAPAN, ALASKA, QUEBEC = range(1, 9)
_REFUGES = 100


class Held(NamedTuple):
    owner: int
    armies: int
    commander: bool = False


held = Held


def neutral(armies):
    return Held(NEUTRAL, armies)


def cards(*kinds, **rules):
    """Settings in which every seat starts with two of each of these cards."""
    named = {kind: {} for kind in kinds} | rules
    return {kind: {"pieces": 1, "initial_pieces": 2} | own for kind, own in named.items()}


def draw_map(ids, in_a_row=False, bonuses=(), islands=()):
    """Every territory borders every other, unless they lie in a row. Bonuses count from 1."""

    def neighbours(at):
        reach = 1 if in_a_row else len(ids)
        return tuple(sorted([*ids[max(0, at - reach) : at], *ids[at + 1 : at + 1 + reach]]))

    lands = [Territory(land, f"Land {land}", neighbours(at)) for at, land in enumerate(ids)]
    lands += [Territory(island, "Refuge", ()) for island in islands]
    return Map(
        name="Test",
        territories=tuple(sorted(lands, key=lambda land: land.id)),
        bonuses=tuple(
            Bonus(number, f"Bonus {number}", value, tuple(inside))
            for number, (value, inside) in enumerate(bonuses, start=1)
        ),
    )


def _scene(seats=2, in_a_row=False, bonuses=(), refuges=True, **rest):
    """Keywords that name a territory draw the board, and the others are settings.

    There is no income unless asked for, and the seats move in the order of their numbers.
    Each seat also holds an island refuge, so that losing the board does not eliminate it.
    """
    board = {NAMES.index(name) + 1: rest.pop(name) for name in list(rest) if name in NAMES}
    seats = max(seats, *(stack.owner for stack in board.values()))
    islands = {_REFUGES + seat: Held(seat, 1) for seat in range(1, seats + 1) if refuges}
    stacks = [
        {"id": land, "armies": armies, "slot": owner or None, "commander": commander}
        for land, (owner, armies, commander) in (board | islands).items()
    ]
    leaders = {stack.owner for stack in board.values() if stack.commander}
    for stack in stacks[len(board) :]:
        stack["commander"] = stack["slot"] not in leaders
    settings = {
        "scenario": {"territories": stacks},
        "base_income": 0,
        "first_move_order": list(range(1, seats + 1)),
        "commanders": bool(leaders),
        "hand_limit": 100,
    }
    return draw_map(list(board), in_a_row, bonuses, islands), settings | rest, seats


def given(seed="kit", **scene):
    return Position(*_scene(**scene), seed=seed)


def given_live(mods=(), **scene):
    """The same, on the real engine: for clocks, actions and mods."""
    game_map, settings, seats = _scene(**scene)
    mods = [mod if isinstance(mod, tuple) else (mod, {}) for mod in mods]
    return LiveGame(CONQUEST, game_map, settings, seats=seats, mods=mods)


def refusal(attempt, *arguments, **keywords):
    """The rule of the first fault for which the call is refused."""
    with pytest.raises(RefusalError) as refused:
        attempt(*arguments, **keywords)
    return refused.value.faults[0].rule


class Told(list):
    def of(self, *kinds):
        return [report for report in self if isinstance(report, kinds)]

    def then(self, *expected):
        """These happened in this order, and nothing else of their kinds did."""
        assert self.of(*{type(report) for report in expected}) == list(expected)


class _Readable:
    def land(self, territory, viewer=REFEREE):
        return next(land for land in self.view(viewer).territories if land.id == territory)

    def at(self, territory, viewer=REFEREE):
        seen = self.land(territory, viewer)
        return Held(seen.owner, seen.armies, bool(seen.commander))

    def player(self, seat, viewer=REFEREE):
        return next(player for player in self.view(viewer).players if player.seat == seat)

    def hand(self, seat):
        return {(each.card, each.armies): each.count for each in self.player(seat).hand.cards}

    def faults(self, seat, *orders, others=None):
        committed = {mate: Commitment(listed) for mate, listed in (others or {}).items()}
        found = self.rules.check_orders(self.state, seat, orders, committed)
        return [(fault.index, fault.rule) for fault in found]

    def results(self):
        return {standing.seat: standing.result for standing in self.standings()}


class Position(_Readable):
    """The rules, called directly. All values pass through JSON, as they do in the engine."""

    def __init__(self, game_map, settings, seats, seed="kit", preset=None, taken=None):
        self.map = game_map
        self.settings = CONQUEST.read_settings(settings, game_map, seats, preset)
        self.rules = CONQUEST.rules(game_map, self.settings)
        self._seed, self._steps = seed, 0
        self._keep(self.rules.start(taken or range(1, seats + 1), self._table()))

    def when(self, **orders):
        return self.play({SEATS[name]: listed for name, listed in orders.items()})

    def play(self, orders, elapsed_ms=None):
        commitments = {}
        for seat in [due.seat for due in self.prompt.awaited]:
            listed = decode(encode(orders.get(seat, [])), list[Order])
            if seat in orders:
                assert self.rules.check_orders(self.state, seat, listed, commitments) == []
            commitments[seat] = Commitment(listed, (elapsed_ms or {}).get(seat, 0))
        return self.resolve(commitments)

    def resolve(self, commitments):
        return self._keep(self.rules.resolve(self.state, commitments, self._table()))

    def act(self, seat, action):
        return self._keep(self.rules.act(self.state, seat, action, self._table()))

    def told(self, viewer=REFEREE):
        """The last step's events."""
        viewer = Viewer(viewer) if isinstance(viewer, int) else viewer
        return Told(self.rules.report(self.events, viewer))

    def view(self, viewer=REFEREE):
        return self.rules.view(self.state, Viewer(viewer) if isinstance(viewer, int) else viewer)

    def options(self, seat, others=None):
        committed = {mate: Commitment(listed) for mate, listed in (others or {}).items()}
        return self.rules.options(self.state, seat, committed)

    def standings(self, viewer=REFEREE):
        return self.rules.standings(self.state, viewer)

    def _table(self):
        self._steps += 1
        return Table(Dice(f"{self._seed} {self._steps}".encode()))

    def _keep(self, step):
        self.state = decode(encode(step.state), State)
        self.events = decode(encode(step.events), list[Event])
        self.prompt = step.prompt
        return self.told()


class LiveGame(_Readable, OfflineGame):
    def when(self, **orders):
        """Every seat that is still awaited commits, with no orders unless it is named."""
        turn, by_seat = self.turn, {SEATS[name]: listed for name, listed in orders.items()}
        for seat in self.awaited:
            self.commit(seat, by_seat.get(seat, []))
        return self.told(turn=turn)

    def view(self, viewer=REFEREE):
        return super().view(Viewer(viewer) if isinstance(viewer, int) else viewer)

    def failures(self):
        """What the mods raised in the last round."""
        return [failure.error for failure in self.report(self.turn - 1).mod_failures]

    def told(self, viewer=REFEREE, turn=None):
        viewer = Viewer(viewer) if isinstance(viewer, int) else viewer
        report = self.report(self.turn - 1 if turn is None else turn, viewer)
        return Told(decode(encode(report.events), list[CONQUEST.shapes.report]))
