"""Hooks for Python mods, and the mod that ships."""

import pytest

from tests.nations.kit import SHEET, declare, march, working
from warlog_engine import Mod, OfflineGame
from warlog_engine.verify import verify
from warlog_games.nations.events import Announced, BattleFought, Booked, Detail, OrderVoided
from warlog_games.nations.game_type import NATIONS
from warlog_games.nations.mods.winter import Winter
from warlog_games.nations.orders import DeclareWar

UNITS = "Nation,Type,Province,Count\nRed,infantry,Ridge,4\nBlue,infantry,Bridge,1\n"
WORLD = NATIONS.read_map((SHEET + UNITS).encode()).map


def game_with(mod, **settings):
    return OfflineGame(NATIONS, WORLD, {"day_seconds": None}, seats=1, mods=[(mod, settings)])


def told(game, kind):
    return [event for event in game.report(game.turn - 1).events if isinstance(event, kind)]


def test_winter_weakens_attacks_burns_fuel_and_passes():
    game = game_with(Winter, mild_days=1, winter_days=1)
    game.commit(1, [])
    assert told(game, Announced) == []

    game.commit(1, [declare(), march(1, "Bridge")])
    assert working(told(game, BattleFought)[0].attacker) == ["winter -2"]
    burnt = [
        (e.change, e.detail) for e in told(game, Booked) if (e.cause, e.nation) == ("mod", "Red")
    ]
    assert burnt == [(-1, Detail(mod="winter", reason="heating"))]

    game.commit(1, [])
    assert told(game, Announced) == [Announced("winter", "The thaw has come.")]
    assert verify(game.export(), deep=True).transcripts_rerun >= 3


class Truce(Mod):
    name, game_type = "truce", "nations"

    def on_order(self, call):
        call.world().nations[0].eco = 9999
        if isinstance(call.order, DeclareWar):
            call.forbid("No wars this week.")


def test_a_mod_can_forbid_an_order_but_changes_nothing_by_touching_the_world():
    game = game_with(Truce)

    game.commit(1, [declare()])

    assert [each.message for each in told(game, OrderVoided)] == ["truce: No wars this week."]
    assert (game.state.wars, game.state.nations[0].eco) == ([], 100)


@pytest.mark.parametrize(
    "arguments", [("Purple", "eco", 1, ""), ("Red", "gold", 1, ""), ("Red", "eco", 0.5, "")]
)
def test_a_mod_that_asks_for_the_impossible_fails_and_the_day_goes_on(arguments):
    class Faulty(Mod):
        name, game_type = "faulty", "nations"

        def on_day_start(self, call):
            call.book("Red", "eco", 5, "a gift")
            call.book(*arguments)

    game = game_with(Faulty)

    game.commit(1, [])

    assert [failure.mod for failure in game.mod_failures] == ["faulty"]
    assert (game.turn, game.state.nations[0].eco) == (2, 100)
