"""Applying a judge's decision. Each gives back the decisions that would undo it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from warlog_engine import Ruling, Seat
from warlog_games.campaign import (
    calendar,
    casualties,
    embedding,
    lines,
    questions,
    roster,
    territory,
)
from warlog_games.campaign import decisions as rule
from warlog_games.campaign.decisions import Decision
from warlog_games.campaign.declarations import find_battle
from warlog_games.campaign.events import FortificationChanged, WarEnded
from warlog_games.campaign.names import named
from warlog_games.campaign.orders import Unlawful, require
from warlog_games.campaign.settings import amended, spelled_out
from warlog_games.campaign.state import Player, Unit
from warlog_games.campaign.war import War, one_of

Reversal = list[Decision]


class Bench:
    def __init__(self, war: War, now_ms: int) -> None:
        self._war = war
        self._now_ms = now_ms
        self.setting_changes: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.settled_questions: set[str] = set()
        """So that no default undoes what a judge decided without naming the question."""

    def apply(self, ruling: Ruling) -> None:
        """Raises `Unlawful`."""
        war, reversals = self._war, self._war.state.reversals
        for undoing in reversals.pop(ruling.overturns.id, []) if ruling.overturns else ():
            # What the war has since made impossible to undo stays as it is.
            with suppress(Unlawful):
                self._decide(undoing)
        # To turn a request down takes away no character that was admitted since.
        decision = ruling.decision
        if ruling.question and isinstance(decision, rule.Admit) and not decision.admitted:
            return
        try:
            if reversal := self._decide(decision):
                reversals[ruling.id] = reversal
        except Unlawful:
            if ruling.how == "ruled":
                raise
        casualties.clear_the_fallen(war)
        embedding.release_the_parted(war)
        for battle in [each for each in war.state.battles if not lines.fixture_of(war, each)]:
            war.state.battles.remove(battle)
            self.settled_questions.add(questions.quests_id(battle.id))

    def _decide(self, decision: Decision) -> Reversal:
        handlers: dict[type, Callable[[Any], Reversal]] = {
            rule.Negotiated: self._negotiated,
            rule.QuestPoints: self._quest_points,
            rule.Admit: self._admit,
            rule.Ban: self._ban,
            rule.AppointDuke: self._appoint_duke,
            rule.AppointLeader: self._appoint_leader,
            rule.Award: self._award,
            rule.Disband: self._disband,
            rule.AdjustUnit: self._adjust_unit,
            rule.SetHolder: self._set_holder,
            rule.SetRights: self._set_rights,
            rule.SetFortification: self._set_fortification,
            rule.CallBreak: self._call_break,
            rule.ChangeRules: self._change_rules,
            rule.Verdict: lambda _: [],
            rule.EndWar: self._end_war,
        }
        return handlers[type(decision)](decision)

    def _player(self, seat: Seat) -> Player:
        require(seat in self._war.state.players, f"Nobody has seat {seat}.", "unknown_seat")
        return self._war.state.players[seat]

    def _unit(self, typed: str) -> Unit:
        units = {unit.id: unit for unit in self._war.state.units}
        # No hint at the nearest name: a judge who has a seat must not learn of hidden units.
        key = named(typed, units)
        require(key, f'There is no unit "{typed}".', "unknown_unit")
        return units[key or ""]

    def _clan(self, typed: str) -> str:
        return one_of("clan", typed, self._war.guide.clans)

    def _negotiated(self, decision: rule.Negotiated) -> Reversal:
        war = self._war
        area, clan = war.land(decision.area), self._clan(decision.clan)
        self.settled_questions.add(questions.negotiation_id(area, clan))
        if decision.terms == "refused":
            return []
        require(not war.lands[area].side, f"{area} has already taken a side.", "has_taken_a_side")
        if decision.terms == "rights":
            return self._set_rights(rule.SetRights(area, clan, True))
        reversal = self._as_it_is(area)
        if decision.terms == "alliance":
            territory.hand_over(war, area, war.atlas.side_of(clan), clan)
        else:
            territory.provoke(war, area, war.atlas.side_of(clan))
        return reversal

    def _quest_points(self, decision: rule.QuestPoints) -> Reversal:
        war = self._war
        require(
            war.settings.quest_points == "judge",
            "The dice give this war's quest points.",
            "points_are_rolled",
        )
        require(
            war.state.phase == "battles",
            "Quest points are entered on the battle days.",
            "wrong_phase",
        )
        battle = find_battle(war, decision.battle)
        fixture = lines.fixture_of(war, battle)
        most = {line.side: line.most_quest_points for line in fixture.lines} if fixture else {}
        points = {one_of("side", side, most): won for side, won in decision.points.items()}
        for side, won in points.items():
            require(
                won <= most[side],
                f"{side} can win at most {most[side]} quest points here.",
                "too_many_points",
            )
        self.settled_questions.add(questions.quests_id(battle.id))
        earlier, battle.quest_points = battle.quest_points, points
        return [rule.QuestPoints(battle.id, earlier)]

    def _admit(self, decision: rule.Admit) -> Reversal:
        war, seat, clan = self._war, decision.seat, self._clan(decision.clan)
        characters = self._player(seat).characters
        if decision.admitted:
            roster.check_enlistment(war, seat, clan, decision.name)
            roster.admit(war, seat, clan, decision.name)
            return [rule.Admit(seat, clan, False)]
        if clan not in characters:
            return []
        for unit in [u for u in war.state.units if (u.owner, u.clan) == (seat, clan)]:
            self._disband(rule.Disband(unit.id))
        name = characters.pop(clan)
        self._vacate_commands()
        return [rule.Admit(seat, clan, True, name)]

    def _ban(self, decision: rule.Ban) -> Reversal:
        war, seat, player = self._war, decision.seat, self._player(decision.seat)
        if player.banned == decision.banned:
            return []
        reversal: Reversal = [rule.Ban(seat, player.banned)]
        if duchy := war.duchy_of(seat):
            reversal += self._appoint_duke(rule.AppointDuke(duchy, None))
        for unit in player.benched:
            unit.loan = None
            if unit.aboard:
                war.put(unit, unit.home)
            unit.fortified &= war.is_friendly(unit.area, unit)
        own = [unit for unit in war.state.units if unit.owner == seat]
        for unit in own:
            war.remove(unit)
        war.state.units += player.benched
        player.banned, player.benched = decision.banned, own
        war.appoint(seat, "banned" if player.banned else "pardoned")
        self._vacate_commands()
        return reversal

    def _vacate_commands(self) -> None:
        war = self._war
        for fleet in war.state.fleets:
            if fleet.clan not in war.clans_of(fleet.commander):
                fleet.commander = None
        roster.fill_leadership(war)

    def _appoint_duke(self, decision: rule.AppointDuke) -> Reversal:
        war, seat = self._war, decision.seat
        area = war.land(decision.area)
        land = war.lands[area]
        require(not land.holder, f"{land.holder} holds {area}.", "area_held")
        if seat is not None:
            player = self._player(seat)
            require(
                not (player.characters or player.banned),
                "A duke is an unclanned player.",
                "not_unclanned",
            )
            require(not war.duchy_of(seat), f"Seat {seat} is a duke already.", "is_a_duke")
        earlier = land.duke
        territory.depose(war, area)
        if seat is not None:
            land.duke = seat
            war.appoint(seat, "duke", area)
            roster.raise_unit(war, seat, territory.MILITIA, "militia", None, area)
        return [rule.AppointDuke(area, earlier)]

    def _appoint_leader(self, decision: rule.AppointLeader) -> Reversal:
        war, clan = self._war, self._clan(decision.clan)
        require(
            clan in war.clans_of(decision.seat),
            f"Seat {decision.seat} is not in {clan}.",
            "other_clan",
        )
        earlier, war.state.leaders[clan] = war.state.leaders[clan], decision.seat
        war.appoint(decision.seat, "leader", clan)
        return [rule.AppointLeader(clan, earlier)]

    def _award(self, decision: rule.Award) -> Reversal:
        war, seat = self._war, decision.seat
        unit_type = one_of("special unit", decision.special_unit, war.guide.special_units)
        own = [unit for unit in war.state.units if unit.owner == seat and unit.clan]
        require(own, f"Seat {seat} has mustered no units.", "not_mustered")
        home = war.land(decision.area) if decision.area else own[0].home
        unit = roster.raise_unit(war, seat, unit_type, "special", own[0].clan, home)
        return [rule.Disband(unit.id)]

    def _disband(self, decision: rule.Disband) -> Reversal:
        unit = self._unit(decision.unit)
        self._war.note(unit, "disbanded", cause="ruling")
        self._war.remove(unit)
        return []

    def _adjust_unit(self, decision: rule.AdjustUnit) -> Reversal:
        war, unit = self._war, self._unit(decision.unit)
        require(
            unit.is_brigade or decision.depletions is None,
            "Support units take no depletions.",
            "support_unit",
        )
        require(
            unit.is_brigade or decision.elite is None,
            "Only a brigade can be elite.",
            "support_unit",
        )
        puts_out = (decision.depletions or 0) >= war.settings.out_at
        earlier = rule.AdjustUnit(
            unit.id,
            unit.area if (decision.area or puts_out) and unit.area in war.lands else None,
            None if decision.depletions is None else unit.depletions,
            None if decision.experience is None else min(unit.experience, rule.MOST_POINTS),
            {rating: -change for rating, change in decision.upgrade.items()},
            unit.elite if decision.elite or puts_out else None,
        )
        if decision.area:
            war.put(unit, war.land(decision.area))
            war.note(unit, "placed")
        if decision.depletions is not None:
            casualties.deplete(war, unit, decision.depletions - unit.depletions, "ruling")
            casualties.heal(war, unit, max(0, unit.depletions - decision.depletions))
            if not puts_out:
                casualties.recover(war, unit)
        unit.elite = decision.elite or unit.elite
        if decision.experience is not None:
            unit.experience = decision.experience
        for rating, change in decision.upgrade.items():
            unit.earned_upgrades[rating] = unit.earned_upgrades.get(rating, 0) + change
        return [earlier]

    def _set_holder(self, decision: rule.SetHolder) -> Reversal:
        war, guide = self._war, self._war.guide
        area = war.land(decision.area)
        reversal = self._as_it_is(area)
        name = decision.holder and one_of("holder", decision.holder, [*guide.clans, *guide.sides])
        if name in guide.clans:
            territory.hand_over(war, area, war.atlas.side_of(name or ""), name)
        else:
            territory.hand_over(war, area, name)
        return reversal

    def _as_it_is(self, area: str) -> Reversal:
        """A change of holder also ends the area's duchy and its trespass rights."""
        land = self._war.lands[area]
        return [
            rule.SetHolder(area, land.holder or land.side),
            *([rule.AppointDuke(area, land.duke)] if land.duke else []),
            *(rule.SetRights(area, clan, True) for clan in land.rights),
        ]

    def _set_rights(self, decision: rule.SetRights) -> Reversal:
        war = self._war
        area, clan = war.land(decision.area), self._clan(decision.clan)
        require(not war.lands[area].side, f"{area} has taken a side.", "has_taken_a_side")
        earlier = clan in war.lands[area].rights
        territory.set_rights(war, area, clan, decision.granted)
        return [rule.SetRights(area, clan, earlier)]

    def _set_fortification(self, decision: rule.SetFortification) -> Reversal:
        war = self._war
        land = war.lands[area := war.land(decision.area)]
        earlier, land.rating = land.rating, decision.rating
        war.announce(FortificationChanged(area, land.rating))
        return [rule.SetFortification(area, earlier)]

    def _call_break(self, decision: rule.CallBreak) -> Reversal:
        state, settings = self._war.state, self._war.settings
        if decision.weeks > settings.long_break_weeks:
            self.warnings.append(f"A break should not pass {settings.long_break_weeks} weeks.")
        if state.phase != "break":
            earlier, state.break_weeks = state.break_weeks, decision.weeks
            return [rule.CallBreak(earlier)]
        tomorrow = calendar.day_of(self._now_ms, settings) + 1
        weeks_left = (calendar.day_of(state.ends_at_ms, settings) - tomorrow) // calendar.WEEK
        state.ends_at_ms = calendar.start_of(tomorrow + decision.weeks * calendar.WEEK, settings)
        return [rule.CallBreak(max(0, weeks_left))]

    def _change_rules(self, decision: rule.ChangeRules) -> Reversal:
        before = spelled_out(self._war.settings)
        after = spelled_out(amended(self._war.settings, decision.changes))
        touched = [name for name in before if named(name, decision.changes)]
        self.setting_changes |= {name: after[name] for name in touched}
        return [rule.ChangeRules({name: before[name] for name in touched})]

    def _end_war(self, decision: rule.EndWar) -> Reversal:
        winner = decision.winner and one_of("side", decision.winner, self._war.atlas.sides)
        self._war.state.ending = WarEnded(winner, "judge")
        return []
