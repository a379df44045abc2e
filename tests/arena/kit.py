"""A match set up by hand."""

import pytest

from warlog_engine import REFEREE, Dice, Hooks, Table, Viewer
from warlog_games.arena.controls import Control
from warlog_games.arena.flag_play import give_flag
from warlog_games.arena.flag_supply import lay_out_flags
from warlog_games.arena.game_type import ARENA
from warlog_games.arena.match import Match
from warlog_games.arena.set_up import empty_state
from warlog_games.arena.state import Flag

FIRE = {"fire": 1}


def near(*values):
    return pytest.approx(values if len(values) > 1 else values[0], abs=0.001)


def world_of(text):
    """A semicolon stands for a new line."""
    return ARENA.read_map(text.replace(";", "\n").encode()).map


def tank(x=0, y=0, heading=0, flag=None, team="rogue", z=0):
    return {
        "at": (float(x), float(y), float(z)),
        "heading": heading / 360,
        "flag": flag,
        "team": team,
    }


class Handlers(Hooks):
    def __init__(self, handlers):
        self.handlers = handlers

    def handles(self, hook, mod=None):
        return hook in self.handlers

    def run(self, call, only=None):
        self.handlers[call.hook](call)


class Given:
    def __init__(self, *tanks, world="world;end", seed=0, on=None, **settings):
        self.world = world_of(world)
        typed = {"teams": [each["team"] for each in tanks], **settings}
        self.rules = ARENA.rules(self.world, ARENA.read_settings(typed, self.world, len(tanks)))
        self.state = empty_state(self.rules.venue, range(1, len(tanks) + 1))
        self.table = Table(Dice(bytes([seed])), Handlers(on or {}))
        self.events = []
        match = Match(self.rules.venue, self.state, Table(self.table.dice))
        lay_out_flags(match)
        for placed, given in zip(self.state.tanks, tanks, strict=True):
            placed.x, placed.y, placed.z = given["at"]
            placed.alive, placed.heading, placed.spawns_on_base = True, given["heading"], False
            if given["flag"]:
                give_flag(match, placed, given["flag"])

    def __getitem__(self, seat):
        return self.state.tanks[seat - 1]

    def lay(self, code, x, y=0):
        self.state.flags.append(Flag("fixed", code, position=(float(x), float(y), 0.0)))
        return self.state.flags[-1]

    def run(self, ticks, seat=1, **control):
        self.events += self.rules.advance(
            self.state, {seat: [Control(**control)]}, ticks, self.table
        )
        return self

    def told(self, kind, viewer=REFEREE):
        reports = self.rules.report(self.events, viewer)
        return [each for each in reports if each.__struct_config__.tag == kind]

    def frame(self, seat=1):
        return self.rules.view(self.state, Viewer(seat))

    @property
    def alive(self):
        return [each.alive for each in self.state.tanks]

    @property
    def scores(self):
        return [(each.wins, each.losses) for each in self.state.tanks]


def flight(flag=None, **settings):
    """The highest point of a jump, the ticks to it, and the ticks until it lands."""
    game = Given(tank(flag=flag), **{"jumping": True, **settings}).run(1, jump=True)
    heights = [game[1].z]
    while game[1].footing == "air":
        heights.append(game.run(1)[1].z)
    return max(heights), heights.index(max(heights)) + 1, len(heights)


def play_out(game):
    while not game.finished:
        for seat in game.awaited:
            game.commit(seat, game.bot_orders(seat))
    return game
