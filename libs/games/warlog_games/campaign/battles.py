"""Fighting the round's battles: victory points, depletions, and what each side takes away."""

from fractions import Fraction

from msgspec.structs import replace

from warlog_engine import Dice, Seat
from warlog_games.campaign import casualties, lines, retreat, secrecy
from warlog_games.campaign.arithmetic import half_up, margin
from warlog_games.campaign.events import (
    BattleFought,
    BattleScheduled,
    Event,
    Fixture,
    FortificationChanged,
    Line,
)
from warlog_games.campaign.minutes import Stakes
from warlog_games.campaign.orders import Margin
from warlog_games.campaign.state import Fleet, Unit
from warlog_games.campaign.war import War, general_of


def publish(war: War, report: BattleScheduled | BattleFought) -> None:
    war.events.append(Event(report, None, secrecy.readers_of(war, report.fixture)))


def fight_all(war: War, dice: Dice) -> None:
    """All at once: nobody falls back until every battle is fought."""
    fought = [_fight(war, fixture, dice) for fixture in lines.schedule(war)]
    war.clerk.put_down()
    casualties.clear_the_fallen(war)
    retreat.fall_back(war, fought)
    war.state.battles = []


def _fight(war: War, fixture: Fixture, dice: Dice) -> BattleFought:
    _open_minute(war, fixture)
    sides = [_with_quests(war, fixture, line, dice) for line in fixture.lines]
    low, high = sorted(sides, key=lambda line: (line.victory_points, line.side == fixture.defender))
    is_drawn = low.victory_points == high.victory_points and fixture.defender is None
    winner = None if is_drawn else high.side
    share = margin(high.victory_points, low.victory_points, war.settings)
    use = _standing_order(war, high)
    factors = {high.side: 1 - share} if use == "cut" else {low.side: 1 + share}
    for line in sides:
        for fighter in line.fighters:
            casualties.deplete(war, _combatant(war, fighter.unit), fighter.toll, "walls")
    sizes = [
        sum(_combatant(war, each.unit).depletions < war.settings.out_at for each in line.fighters)
        for line in sides
    ]
    bled = tuple(
        _bleed(war, line, own, enemy, factors.get(line.side, Fraction(1)))
        for line, own, enemy in zip(sides, sizes, sizes[::-1], strict=True)
    )
    report = BattleFought(replace(fixture, lines=bled), winner, half_up(share * 100), use)
    publish(war, report)
    _mark_the_ground(war, report)
    for line in bled if winner else ():
        _credit(war, fixture, line, line.side == winner)
    return report


def _open_minute(war: War, fixture: Fixture) -> None:
    by_side = {line.side: sorted(_seats_in(war, line)) for line in fixture.lines}
    war.clerk.put_down()
    war.clerk.note(Stakes(by_side))
    war.clerk.concern(*(seat for seats in by_side.values() for seat in seats))


def _seats_in(war: War, line: Line) -> set[Seat]:
    combatants = (_combatant(war, each.unit) for each in line.fighters)
    seats = (each.owner if isinstance(each, Unit) else war.admiral(each) for each in combatants)
    return set(filter(None, seats))


def _combatant(war: War, key: str) -> Unit | Fleet:
    found = war.unit(key) or war.fleet(key)
    assert found is not None
    return found


def _with_quests(war: War, fixture: Fixture, line: Line, dice: Dice) -> Line:
    if war.settings.quest_points == "judge":
        return line
    purpose = f"quests {fixture.battle} {line.side}"
    return replace(line, quest_points=dice.below(purpose, line.most_quest_points + 1))


def _standing_order(war: War, line: Line) -> Margin:
    keys = [*(each.unit for each in line.fighters), *line.engine_crews]
    general = general_of(
        each.commander if isinstance(each, Unit) else war.admiral(each)
        for each in (_combatant(war, key) for key in keys)
    )
    return war.state.players[general].margin if general else "cut"


def _bleed(war: War, line: Line, own: int, enemy: int, factor: Fraction) -> Line:
    as_printed = war.settings.as_printed
    base = (
        max(own, enemy) if as_printed and enemy else enemy
    ) * war.settings.depletions_per_brigade
    due = half_up(base * factor)
    ranked = [(_combatant(war, each.unit), each.value) for each in line.fighters]
    taken = casualties.shares(war, ranked, due, at_a_time=2 if as_printed and own > enemy else 1)
    for combatant, _ in ranked:
        casualties.deplete(war, combatant, taken[combatant.id], "battle")
    fighters = tuple(replace(each, depletions=taken[each.unit]) for each in line.fighters)
    return replace(line, fighters=fighters, base_depletions=base, depletions=due)


def _mark_the_ground(war: War, report: BattleFought) -> None:
    fixture = report.fixture
    if fixture.kind == "naval":
        return
    land = war.lands[fixture.area]
    if report.winner and land.side:
        land.contested_by = None if report.winner == land.side else report.winner
    if any(line.engine_crews for line in fixture.lines) and war.settings.engine_damage:
        land.rating = max(0, land.rating - war.settings.engine_damage)
        war.tell(war.seats_of(*war.atlas.sides), FortificationChanged(fixture.area, land.rating))
    for unit in war.brigades(fixture.area):
        unit.in_ambush = unit.spotted = False


def _credit(war: War, fixture: Fixture, line: Line, won: bool) -> None:
    settings = war.settings
    combatants = [_combatant(war, each.unit) for each in line.fighters]
    for unit in (each for each in combatants if isinstance(each, Unit)):
        unit.wins += won
        unit.losses += not won
        battles = unit.wins + unit.losses
        has_record = unit.wins * 100 >= battles * settings.elite_win_percent
        if battles >= settings.elite_battles and has_record and unit.elite == "no" and unit.clan:
            unit.elite = "earned"
            war.note(unit, "elite_earned")
    seats = _seats_in(war, line)
    seats |= {champion.seat for champion in fixture.champions if champion.side == line.side}
    for seat in filter(None, seats):
        war.state.players[seat].wins += won
        war.state.players[seat].losses += not won
    fleets = {each.id for each in combatants}
    for unit in war.state.units:
        ashore = unit.area == fixture.area and not unit.aboard and fixture.kind != "naval"
        if not unit.is_brigade and unit.side == line.side and (ashore or unit.aboard in fleets):
            gained = settings.victory_experience if won else settings.defeat_experience
            unit.experience += gained
            war.note(unit, "experienced", gained)
