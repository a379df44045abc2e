"""Drawing up the two sides of a battle: who fights, with which rating, and at what value."""

from warlog_games.campaign import casualties, ratings
from warlog_games.campaign.arithmetic import depleted
from warlog_games.campaign.events import Fighter, Fixture, Line, Term
from warlog_games.campaign.guide.model import Rating
from warlog_games.campaign.state import Battle, Unit
from warlog_games.campaign.war import War


def fixture_of(war: War, battle: Battle) -> Fixture | None:
    """None if a side has gone since the two met."""
    drawn = _Muster(war, battle)
    lines = tuple(drawn.line(side) for side in war.atlas.sides)
    if not all(line.fighters or line.engine_crews for line in lines):
        return None
    champions = tuple(battle.champions)
    penalty = ratings.terrain_cost(war, battle.area) if battle.kind == "ambush" else 0
    return Fixture(battle.id, battle.area, battle.kind, drawn.defender(), lines, champions, penalty)


def schedule(war: War) -> list[Fixture]:
    """Battles on land come first."""
    battles = sorted(war.state.battles, key=lambda battle: (battle.kind == "naval", battle.area))
    return [fixture for battle in battles if (fixture := fixture_of(war, battle))]


class _Muster:
    def __init__(self, war: War, battle: Battle) -> None:
        self._war = war
        self._battle = battle
        self._armies = {side: self._army(side) for side in war.atlas.sides}
        self._stances = self._choose_stances() if battle.kind == "wilderness" else {}

    def defender(self) -> str | None:
        war, battle = self._war, self._battle
        if battle.kind == "wilderness":
            defending = (side for side, stance in self._stances.items() if stance == "defend")
            return next(defending, war.lands[battle.area].side)
        if battle.kind == "naval" or battle.instigator is None:
            return None
        return (
            battle.instigator if battle.kind == "ambush" else war.atlas.enemy_of(battle.instigator)
        )

    def line(self, side: str) -> Line:
        war, battle, army = self._war, self._battle, self._armies[side]
        crews, toll = self._price_of_walls(side)
        army = [unit for unit in army if unit not in crews]
        payers = [(unit, self._fighter(unit).value) for unit in army if unit.id in battle.vanguard]
        tolls = casualties.shares(war, payers, toll)
        fighters = [self._fighter(unit, tolls.get(unit.id, 0)) for unit in army] + self._ships(side)
        modifiers = tuple(battle.modifiers.get(side, ()))
        power = max(0, sum(each.value for each in fighters) + sum(m.amount for m in modifiers))
        most = power * war.settings.quest_factor
        return Line(
            side,
            tuple(fighters),
            power,
            modifiers,
            engine_crews=tuple(unit.id for unit in crews),
            toll=toll,
            most_quest_points=most,
            quest_points=min(most, battle.quest_points.get(side, 0)),
        )

    def _army(self, side: str) -> list[Unit]:
        war, battle = self._war, self._battle
        if battle.kind == "naval":
            return []
        if battle.kind != "assault":
            return war.field(battle.area, side)
        if side == battle.instigator:
            return [unit for unit in war.field(battle.area, side) if unit.id in battle.vanguard]
        return [unit for unit in war.garrison(battle.area) if unit.side == side]

    def _ships(self, side: str) -> list[Fighter]:
        war, ships = self._war, []
        for fleet in war.state.fleets if self._battle.kind == "naval" else ():
            if fleet.id in self._battle.vanguard and war.side_at_sea(fleet) == side:
                full = fleet.build.power
                power = depleted(full, fleet.depletions, war.settings)
                wear = [Term("depletions", power - full)] if fleet.depletions else []
                working = (Term("rating", full, "power"), *wear)
                ships.append(Fighter(fleet.id, "Fleet", fleet.clan, "power", power, working))
        return ships

    def _price_of_walls(self, side: str) -> tuple[list[Unit], int]:
        """The engine crews, and the depletions that are left to pay."""
        war, battle = self._war, self._battle
        if side != battle.instigator or battle.kind not in ("assault", "sally"):
            return [], 0
        walls = war.lands[battle.area].rating
        if battle.kind == "sally":
            return [], walls * war.settings.sally_toll_percent // 100
        manned = [unit for unit in self._armies[side] if unit.engine]
        crews = sorted(manned, key=lambda unit: ratings.value(war, unit, "besiege"))[:walls]
        return crews, walls - len(crews)

    def _fighter(self, unit: Unit, toll: int = 0) -> Fighter:
        war, battle = self._war, self._battle
        rating = self._rating(unit)
        terms = ratings.working(war, unit, rating, toll)
        if battle.kind == "ambush" and unit.side != battle.instigator:
            terms.append(Term("ambushed", -ratings.terrain_cost(war, battle.area)))
        is_spent = unit.depletions + toll >= war.settings.out_at
        value = 0 if is_spent else ratings.total(terms)
        if gap := value - sum(term.amount for term in terms):
            terms.append(Term("spent" if is_spent else "floor", gap))
        return Fighter(unit.id, unit.unit_type, unit.clan, rating, value, tuple(terms), toll)

    def _rating(self, unit: Unit) -> Rating:
        war, battle = self._war, self._battle
        leads = unit.side == battle.instigator
        match battle.kind:
            case "assault":
                return "besiege" if leads else "fortify"
            case "sally":
                return "attack" if leads else "defend"
            case "ambush" if leads:
                return "ambush" if unit.id in battle.vanguard else "defend"
            case "ambush":
                attack, defend = (ratings.value(war, unit, each) for each in _STANCES)
                return "attack" if attack < defend else "defend"
        return self._stances[unit.side or ""]

    def _choose_stances(self) -> dict[str, Rating]:
        sides, armies = self._war.atlas.sides, self._armies
        since = {side: min((unit.arrived for unit in armies[side]), default=0) for side in sides}
        scouting = {side: self._sum(side, "scout") for side in sides}
        for us, them in (sides, sides[::-1]):
            if since[us] < since[them]:
                return {us: "defend", them: "attack"}
            if since[us] == since[them] and scouting[us] > scouting[them]:
                attacks = self._sum(us, "attack") > self._sum(us, "defend")
                return {us: _STANCES[not attacks], them: _STANCES[attacks]}
        return dict.fromkeys(sides, "attack")

    def _sum(self, side: str, rating: Rating) -> int:
        return sum(ratings.value(self._war, unit, rating) for unit in self._armies[side])


_STANCES: tuple[Rating, Rating] = ("attack", "defend")
