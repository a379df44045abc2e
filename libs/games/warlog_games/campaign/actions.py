"""What each action costs, and what it does once it is paid for."""

from collections import Counter
from typing import assert_never

from warlog_games.campaign import casualties, contact, fleets, ratings, scouting, support, territory
from warlog_games.campaign import orders as do
from warlog_games.campaign.events import FortificationChanged
from warlog_games.campaign.orders import UnitAction, require
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War

_PRICED_AS = {
    do.Fortify: "fortify",
    do.Besiege: "besiege",
    do.Sally: "sally",
    do.Board: "board",
    do.BuildEngine: "build_engine",
    do.PrepareAmbush: "ambush",
    do.Scout: "scout",
    do.Cast: "cast",
    do.UseSkill: "cast",
    do.Repair: "repair",
    do.Rest: "rest",
    do.Retrain: "retrain",
}


def cost_of(war: War, unit: Unit, action: UnitAction, area: str) -> int:
    """For a unit that stands in `area` by then."""
    if isinstance(action, do.Move):
        is_friendly = war.is_friendly(action.to, unit)
        return (
            war.settings.move_costs.friendly
            if is_friendly
            else ratings.terrain_cost(war, action.to)
        )
    if isinstance(action, do.RootOut):
        return next((aura.stealth for aura in support.parasites_on(war, unit)), 1)
    if isinstance(action, do.Rest) and not war.is_friendly(area, unit):
        return war.settings.costs.rest_in_wilderness
    cost: int = getattr(war.settings.costs, _PRICED_AS[type(action)])
    return cost


def points_of(war: War, unit: Unit) -> int:
    """A party keeps to the pace of its slowest."""
    return min(war.type_of(each).points or war.settings.action_points for each in war.party(unit))


def check_fitness(unit: Unit, action: UnitAction, is_aboard: bool) -> None:
    """What a unit can never do as it is, wherever it stands."""
    if unit.out_since is not None:
        require(
            isinstance(action, do.Rest | do.Retrain),
            f"{unit.id} is out until it has healed.",
            "unit_is_out",
        )
    require(
        not is_aboard or isinstance(action, do.Move), "Aboard, a unit can only disembark.", "aboard"
    )
    for_anyone = isinstance(action, do.Move | do.Board | do.Cast | do.UseSkill)
    require(
        unit.is_brigade or for_anyone,
        f"{unit.id} is a support unit, and cannot do that.",
        "support_unit",
    )


def check_departure(war: War, unit: Unit, move: do.Move) -> None:
    fleet = war.fleet(unit.aboard)
    reach = war.atlas.borders[unit.area] if not fleet or unit.area not in war.lands else [unit.area]
    require(move.to in reach, f"{move.to} cannot be reached from {unit.area}.", "out_of_reach")
    shut_in = any(each.fortified for each in war.party(unit)) and war.is_beset(unit.area, unit.side)
    require(not shut_in, "It is besieged, and must sally.", "besieged")
    stays_at_home = unit.origin == "militia" and not war.is_friendly(move.to, unit)
    require(not stays_at_home, "A duke's brigade keeps to friendly land.", "not_friendly")


class Deeds:
    """Carries out one round's actions, other than moves. Raises `Unlawful`."""

    def __init__(self, war: War) -> None:
        self._war = war
        self._repairs: Counter[str] = Counter()
        self._have_cast: set[str] = set()

    def perform(self, unit: Unit, action: UnitAction) -> None:  # noqa: C901
        war = self._war
        check_fitness(unit, action, unit.aboard is not None)
        match action:
            case do.Fortify():
                self._fortify(unit)
            case do.Besiege():
                self._besiege(unit, action)
            case do.Sally():
                self._sally(unit)
            case do.Board():
                fleets.board(war, unit, action.fleet)
            case do.BuildEngine():
                require(not unit.engine, "It already mans an engine.", "has_engine")
                unit.engine = True
            case do.PrepareAmbush():
                require(
                    not war.is_beset(unit.area, unit.side),
                    "The enemy is watching.",
                    "enemy_present",
                )
                unit.fortified, unit.in_ambush, unit.spotted = False, True, False
            case do.Scout():
                require(
                    action.area in war.atlas.borders[unit.area],
                    f"{action.area} is too far.",
                    "out_of_reach",
                )
                scouting.scout(war, unit, action.area)
            case do.Cast() | do.UseSkill():
                is_spent = isinstance(action, do.Cast) and unit.id in self._have_cast
                require(not is_spent, "It has already cast a spell this round.", "spell_spent")
                support.work(war, unit, action)
                self._have_cast.update([unit.id] if isinstance(action, do.Cast) else [])
            case do.Repair():
                self._repair(unit)
            case do.Rest():
                self._rest(unit)
            case do.Retrain():
                self._retrain(unit)
            case do.RootOut():
                support.root_out(war, unit)
            case do.Move():
                raise AssertionError("moves are made together")
            case _:
                assert_never(action)

    def _fortify(self, unit: Unit) -> None:
        war, land = self._war, self._war.lands[unit.area]
        if not war.is_friendly(unit.area, unit):
            require(land.side, f"{unit.area} is at peace, and keeps its gates shut.", "at_peace")
            require(
                not war.garrison(unit.area),
                f"The enemy holds the walls of {unit.area}.",
                "walls_held",
            )
            territory.hand_over(war, unit.area, unit.side, unit.clan)
        unit.fortified, unit.in_ambush, unit.spotted = True, False, False

    def _besiege(self, unit: Unit, action: do.Besiege) -> None:
        war, land = self._war, self._war.lands[unit.area]
        require(
            land.side and land.side != unit.side,
            f"{unit.area} is not the enemy's.",
            "not_the_enemys",
        )
        require(
            war.garrison(unit.area),
            f"The walls of {unit.area} are empty: fortify to take it.",
            "walls_empty",
        )
        unit.in_ambush = unit.spotted = False
        if action.mode == "assault":
            contact.join_vanguard(war, unit, "assault")
        elif unit.id not in land.blockaders:
            land.blockaders.append(unit.id)

    def _sally(self, unit: Unit) -> None:
        require(unit.fortified, "It is not inside a fortification.", "not_fortified")
        unit.fortified = False
        if self._war.is_beset(unit.area, unit.side):
            contact.join_vanguard(self._war, unit, "sally")

    def _repair(self, unit: Unit) -> None:
        war, area = self._war, unit.area
        land, original = war.lands[area], war.guide.areas[area].fortification
        require(war.is_friendly(area, unit), f"{area} is not your side's.", "not_friendly")
        require(land.rating < original, f"The walls of {area} are whole.", "walls_whole")
        crews = original * war.settings.repair_crew_percent // 100
        require(
            self._repairs[area] < crews,
            f"At most {crews} can work on these walls at once.",
            "too_many_crews",
        )
        self._repairs[area] += 1
        land.rating += 1
        war.tell([unit.owner, *war.seats_of(unit.side)], FortificationChanged(area, land.rating))

    def _rest(self, unit: Unit) -> None:
        require(unit.depletions, "It has nothing to heal.", "nothing_to_heal")
        require(
            unit.out_since is None, "A brigade that is out rests without being told.", "unit_is_out"
        )
        require(
            not self._war.is_beset(unit.area, unit.side), "Nobody rests under siege.", "besieged"
        )
        casualties.heal(self._war, unit, 1)

    def _retrain(self, unit: Unit) -> None:
        war = self._war
        at_home = unit.area == unit.home and war.is_friendly(unit.home, unit)
        require(
            at_home, f"It retrains only in {unit.home}, while its side holds that.", "not_at_home"
        )
        require(not war.is_beset(unit.area, unit.side), "Nobody retrains under siege.", "besieged")
        casualties.heal(war, unit, unit.depletions)
        for rating, change in unit.earned_upgrades.items():
            unit.upgrades[rating] = unit.upgrades.get(rating, 0) + change
        unit.earned_upgrades = {}
        if unit.elite == "earned":
            unit.elite = "active"
            war.note(unit, "elite")
