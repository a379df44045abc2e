"""Sending a mod messages and orders, and reading what it shows and answers."""

import pytest

from warlog_engine import RefusalError, Viewer
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.events import OrderSkipped
from warlog_games.conquest.orders import CustomOrder

SPECTATOR = None


class Talk:
    def __init__(self, mod):
        self._name = mod.name

    def send(self, game, sender, kind, /, **fields):
        return game.act(sender, ModMessage(self._name, {"type": kind, **fields}))

    def refused(self, game, sender, kind, /, **fields):
        with pytest.raises(RefusalError) as refusal:
            self.send(game, sender, kind, **fields)
        assert refusal.value.faults[0].rule == "refused_by_mod"
        return refusal.value.detail

    def order(self, kind, /, in_phase=None, cost=0, **fields):
        payload = {"type": kind, **fields}
        return CustomOrder(mod=self._name, payload=payload, in_phase=in_phase, cost=cost)

    def public(self, game):
        return self._shown(game, SPECTATOR).public

    def own(self, game, seat):
        return self._shown(game, seat).own

    def _shown(self, game, seat):
        return game.scene(Viewer(seat)).view.mods[self._name]


def reasons(told):
    return [each.message for each in told.of(OrderSkipped)]
