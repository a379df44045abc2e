"""How the bot raises and leads an army."""

from collections import Counter
from collections.abc import Iterator

from warlog_engine import Dice
from warlog_games.nations import orders
from warlog_games.nations.game import Game
from warlog_games.nations.options import Options, UnitOptions
from warlog_games.nations.orders import Order
from warlog_games.nations.settings import INFANTRY
from warlog_games.nations.state import Province

_LEAST_CHANCE = 0.35
_RESERVES = 2


class Staff:
    def __init__(self, game: Game, options: Options, dice: Dice) -> None:
        assert options.nation is not None
        self._game, self._options, self._dice = game, options, dice
        self._nation = game.nations[options.nation]
        self._units = {unit.id: unit for unit in game.units_of(options.nation)}
        self._odds = {(each.unit, each.province): each.odds.win.value for each in options.attacks}
        self._manned = {u.province for u in game.state.units if self._is_hostile(u.nation)}
        self._targets = [each for each in game.state.provinces if self._is_hostile(each.controller)]
        self._distances = self._distances_to_targets()
        self._sent: Counter[str] = Counter()

    def orders(self) -> Iterator[Order]:
        yield from self._raise_units()
        guard = self._capital_guard()
        stranded = []
        for choices in self._options.units:
            unit = self._units.get(choices.unit)
            if unit is None or unit.id == guard:
                continue
            if unit.voyage and not self._targets:
                yield orders.Recall((unit.id,))
            elif unit.province and unit.province not in self._distances:
                stranded.append(unit.id)
            elif path := self._path(choices):
                yield orders.Move(tuple(path), unit.id)
        yield from self._invade(stranded)

    def _raise_units(self) -> Iterator[Order]:
        game, nation = self._game, self._nation
        home = [each.name for each in game.held_by(nation.name) if not each.conquest]
        if not home:
            return
        front = min(home, key=lambda name: (self._distances.get(name, 99), name != nation.capital))
        for number in range(self._options.musters):
            post = self._dice.choice("post", home) if number else front
            yield orders.Muster(self._unit_type(), post)
        wanted = game.settings.army.starting_units.of(nation.size) + _RESERVES * bool(self._targets)
        if self._options.recruits and len(self._units) + self._options.musters < wanted:
            yield orders.Train(self._unit_type(), front)

    def _unit_type(self) -> str:
        """Any that moves, and that needs nothing which is about to run out."""
        short = {shortage.what for shortage in self._options.shortages}
        affordable = [
            name
            for name, each in self._game.unit_types.items()
            if each.moves and not short & {*each.rations(), *["ammo"] * bool(each.ammo_per_attack)}
        ]
        return self._dice.choice("unit type", affordable or [INFANTRY])

    def _capital_guard(self) -> int | None:
        at_home = [
            unit.id for unit in self._units.values() if unit.province == self._nation.capital
        ]
        return at_home[0] if at_home and len(self._units) > _RESERVES else None

    def _path(self, choices: UnitOptions) -> list[str]:
        path: list[str] = []
        steps = list(choices.steps)
        while len(path) < choices.moves:
            ahead = [name for name in steps if name in self._distances and name not in path]
            if not ahead:
                break
            step = min(ahead, key=lambda name: self._cost(choices.unit, name))
            if not path and self._odds.get((choices.unit, step), 1) < _LEAST_CHANCE:
                break
            path.append(step)
            self._sent[step] += 1
            if step in self._manned:
                break
            steps = self._game.provinces[step].neighbours
        return path

    def _cost(self, unit: int, name: str) -> tuple[int, float]:
        """The nearest target; among those, capitals, home soil, good odds, and spreading out."""
        province = self._game.provinces[name]
        homeland = self._game.nations[province.homeland] if province.homeland else self._nation
        worth = (homeland.capital == name) + (homeland is self._nation)
        crowding = 0 if name in self._manned else self._sent[name]
        return self._distances[name], crowding - worth - self._odds.get((unit, name), 1)

    def _invade(self, stranded: list[int]) -> Iterator[Order]:
        beaches = [province.name for province in self._targets if province.coastal]
        units = tuple(stranded[: self._options.room_abroad])
        if beaches and units and (self._nation.ships or self._nation.planes):
            beach = min(beaches, key=lambda name: name in self._manned)
            yield orders.Invade(units, "sea" if self._nation.ships else "air", beach)

    def _is_hostile(self, nation: str | None) -> bool:
        return self._game.war_between(self._nation.name, nation) is not None

    def _distances_to_targets(self) -> dict[str, int]:
        game, queue = self._game, list(self._targets)
        steps = {province.name: 0 for province in queue}
        for here in queue:
            for there in (game.provinces[name] for name in here.neighbours):
                if there.name not in steps and self._is_open(there):
                    steps[there.name] = steps[here.name] + 1
                    queue.append(there)
        return steps

    def _is_open(self, province: Province) -> bool:
        return self._game.are_friends(self._nation.name, province.controller)
