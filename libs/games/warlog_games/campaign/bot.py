"""A player and a judge for demos and tests. The player knows only its view and the public map."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from warlog_engine import Dice, Question
from warlog_games.campaign import decisions as rule
from warlog_games.campaign import orders as do
from warlog_games.campaign.guide.atlas import Atlas
from warlog_games.campaign.options import Options, Recruiting, UnitOptions
from warlog_games.campaign.orders import Order, UnitAction
from warlog_games.campaign.views import FleetView, UnitView, View

_BADLY_HURT = 2


def judge(view: View, question: Question, dice: Dice) -> tuple[Any, str]:
    if isinstance(question.default, rule.QuestPoints):
        battle = question.default.battle
        sides = [line for each in view.schedule if each.battle == battle for line in each.lines]
        points = {line.side: dice.below(line.side, line.most_quest_points + 1) for line in sides}
        return rule.QuestPoints(battle, points), "The quests were fought out."
    if isinstance(question.default, rule.Negotiated):
        refused, rights, alliance, war = question.choices
        terms = dice.choice("terms", [rights] * 4 + [alliance] * 2 + [refused, war])
        return terms, "So the envoys' arguments fared."
    return question.default, "Nothing speaks against the default."


class Bot:
    def __init__(self, atlas: Atlas, view: View, options: Options, dice: Dice) -> None:
        self._atlas, self._view, self._options, self._dice = atlas, view, options, dice
        self._side = view.sides[0] if view.sides else None
        self._units = {unit.id: unit for unit in view.units}
        foe = atlas.enemy_of(self._side) if self._side else None
        self._hostile = {area for area, land in view.areas.items() if foe and land.side == foe}
        self._threats = {seen.area for seen in view.sightings if seen.side == foe}
        self._distances = self._spread(self._hostile | self._threats)

    def orders(self) -> Iterator[Order]:
        view, options = self._view, self._options
        if options.duchy and not view.sides:
            yield from (do.GrantRights(clan) for _, clan in view.negotiations)
        elif options.enlist and not view.sides:
            yield do.Enlist(self._clan())
        yield from (self._muster(offer) for offer in options.muster[:1] if offer.homes)
        yield from {lesson.unit: lesson for lesson in self._shuffled(options.lessons)}.values()
        own = [unit for unit in view.units if unit.owner == view.seat]
        if view.seat and any(unit.clan in options.may_name_elite for unit in own):
            yield do.NameElite(view.seat)
        for battle in options.battles[:1] if self._side else ():
            yield do.SignUp(battle, self._side or "")
        loans = self._loans(own) if view.phase == "reports" else []
        yield from loans
        lent = {key for order in loans if isinstance(order, do.Embed) for key in order.units}
        for offer in options.units:
            if offer.points and not self._units[offer.unit].escort and offer.unit not in lent:
                yield from self._actions(self._units[offer.unit], offer)
        for fleet in view.fleets:
            if fleet.commander == view.seat:
                yield from self._voyage(fleet)

    def _shuffled(self, items: tuple[Any, ...] | list[Any]) -> list[Any]:
        return self._dice.shuffled("choice", items)

    def _one_in(self, chances: int, purpose: str) -> bool:
        """The same all turn long, so that units in one area act alike."""
        return self._dice.apart(purpose).below("", chances) == 0

    def _clan(self) -> str:
        """By seat, so that the sides fill evenly, and armies come before support."""
        clans = self._atlas.guide.clans
        by_side = [
            sorted((n for n in clans if clans[n].side == side), key=lambda n: (clans[n].kind, n))
            for side in self._atlas.sides
        ]
        queue = [name for pair in zip_longest(*by_side) for name in pair if name]
        return queue[((self._view.seat or 1) - 1) % len(queue)]

    def _muster(self, offer: Recruiting) -> Order:
        homes = sorted(self._shuffled(offer.homes), key=self._distance)
        ports = [home for home in homes if self._atlas.is_port(home)]
        units = (self._shuffled(offer.units) * offer.count)[: offer.count]
        return do.Muster(tuple(units), ports[0] if ports and self._one_in(3, "port") else homes[0])

    def _loans(self, own: list[UnitView]) -> list[Order]:
        """Now and then, brigades that meet their leader's march with them for a while."""
        if lent := [unit.id for unit in own if unit.escort]:
            return [*map(do.TakeBack, lent)] if self._one_in(4, "take back") else [do.Reaffirm()]
        leaders = {clan: each.seat for each in self._view.players for clan in each.leads}
        escorts = {unit.escort for unit in self._view.units}
        free = [u for u in self._view.units if u.is_brigade and not (u.out or u.aboard or u.escort)]
        for escort in (u for u in free if leaders.get(u.clan or "") == u.owner != self._view.seat):
            beside = [
                u for u in own if u in free and (u.clan, u.area) == (escort.clan, escort.area)
            ]
            units = tuple(unit.id for unit in beside if unit.id not in escorts)
            if units and self._one_in(2, "embed"):
                return [do.Embed(units, escort.id)]
        return []

    def _spread(self, goals: set[str]) -> dict[str, int]:
        """Steps to the nearest goal, over land or sea."""
        steps, edge = dict.fromkeys(sorted(goals), 0), deque(sorted(goals))
        while edge:
            here = edge.popleft()
            for there in self._atlas.borders[here]:
                if there not in steps:
                    steps[there] = steps[here] + 1
                    edge.extend([there] if there in self._view.areas else [])
        return steps

    def _distance(self, place: str) -> int:
        return self._distances.get(place, len(self._atlas.borders))

    def _actions(self, unit: UnitView, offer: UnitOptions) -> list[UnitAction]:
        legal = [each.action for each in offer.actions]
        costs = {
            each.action.to: each.cost for each in offer.actions if isinstance(each.action, do.Move)
        }
        roads = sorted(
            self._shuffled(list(costs)), key=lambda to: 2 * self._distance(to) + costs[to]
        )
        onward: list[UnitAction] = [do.Move(unit.id, to) for to in roads[:1]]
        if unit.figures and unit.figures.underway:
            return []
        if unit.aboard:
            is_off_the_foe = roads and self._distance(roads[0]) == 0
            return onward if is_off_the_foe or self._one_in(4, f"land {unit.area}") else []
        if not unit.is_brigade:
            powers = self._shuffled([a for a in legal if isinstance(a, do.Cast | do.UseSkill)])
            front = self._spread(self._threats or self._hostile)
            roads.sort(key=lambda to: front.get(to, len(front)))
            stays = unit.area in self._threats or not roads
            return [*powers[:1], *([] if stays else [do.Move(unit.id, roads[0])])]
        wanted = self._upkeep(unit) or self._tactics(unit, onward)
        return wanted if wanted[:1] and wanted[0] in legal else []

    def _upkeep(self, unit: UnitView) -> list[UnitAction]:
        land, area = self._view.areas[unit.area], self._atlas.guide.areas[unit.area]
        is_safe = land.side == unit.side and unit.area not in self._threats
        if unit.parasites and not unit.out:
            return [do.RootOut(unit.id)]
        if unit.out or (unit.area == unit.home and (unit.depletions or unit.elite == "earned")):
            return [do.Retrain(unit.id)] if is_safe or unit.out else []
        if is_safe and (land.fortification or 0) < area.fortification > 1:
            return [do.Repair(unit.id)]
        return [do.Rest(unit.id)] if is_safe and unit.depletions >= _BADLY_HURT else []

    def _tactics(self, unit: UnitView, onward: list[UnitAction]) -> list[UnitAction]:
        key, area = unit.id, unit.area
        if area in self._hostile:
            return self._siege(unit)
        if area in self._threats:
            return [do.Sally(key)] if unit.fortified and self._one_in(2, f"sally {area}") else []
        can_sail = any(each.area == area and each.side == unit.side for each in self._view.fleets)
        if can_sail and unit.clan and self._one_in(2, f"board {area}"):
            return [do.Board(key)]
        is_at_front = self._distance(area) == 1 and self._view.areas[area].side == unit.side
        if is_at_front and self._one_in(3, f"stand {area}"):
            return [do.PrepareAmbush(key) if self._one_in(2, f"hide {area}") else do.Fortify(key)]
        if not onward or not isinstance(move := onward[0], do.Move):
            return []
        if move.to in self._hostile:
            looks_first = self._one_in(3, f"scout {area}")
            return [do.Scout(key, move.to), move] if looks_first else [move, do.Fortify(key)]
        return [move]

    def _siege(self, unit: UnitView) -> list[UnitAction]:
        key, area = unit.id, unit.area
        if area not in self._threats:
            return [do.Fortify(key)]
        army = [each.id for each in self._view.units if each.area == area and each.is_brigade]
        walls = self._view.areas[area].fortification or 0
        if len(army) >= walls and self._one_in(2, f"blockade {area}"):
            return [do.Besiege(key, "blockade")]
        builds = len(army) > 1 and key == army[0] and not unit.engine
        return [*([do.BuildEngine(key)] if builds else []), do.Besiege(key, "assault")]

    def _voyage(self, fleet: FleetView) -> Sequence[Order]:
        offers = self._shuffled([each for each in self._options.fleets if each.fleet == fleet.id])
        threats = [e for e in offers if not isinstance(e, do.Sail) and e.port in self._hostile]
        seas = [e for e in offers if isinstance(e, do.Sail) and e.to not in self._view.areas]
        is_laden = any(unit.aboard == fleet.id for unit in self._view.units)
        if threats and (is_laden or not self._one_in(3, f"roam {fleet.id}")):
            return threats[:1]
        if is_laden or self._one_in(6, f"sail {fleet.id}"):
            return sorted(seas, key=lambda sail: self._distance(sail.to))[:1]
        return []
