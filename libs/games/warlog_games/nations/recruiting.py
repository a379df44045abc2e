"""Starting units, recruits and armies."""

from warlog_games.nations import forces, limits
from warlog_games.nations.events import ArmyFormed, RecruitStarted
from warlog_games.nations.game import Game
from warlog_games.nations.invasions import crossing_days
from warlog_games.nations.orders import Disband, FormArmy, Muster, OrderError, Train
from warlog_games.nations.settings import INFANTRY, UnitType
from warlog_games.nations.state import Nation, Province, Recruit, Unit


def call_up(game: Game, nation: Nation, by_day: int) -> None:
    """Let the nation bring its army up to the starting number for its size."""
    starting = game.settings.army.starting_units.of(nation.size)
    nation.musters = max(0, starting - len(game.units_of(nation.name))) if nation.capital else 0
    nation.muster_by_day = by_day


def muster(game: Game, nation: str, order: Muster) -> None:
    game.unit_type(order.unit_type)
    province = game.province(order.province)
    if not game.nations[nation].musters:
        raise OrderError("no_musters", f"{nation} has no starting units left to place.")
    if not province.controller == province.homeland == nation:
        raise OrderError("not_at_home", f"{province.name} is not {nation}'s own, free land.")
    _field_starting_unit(game, nation, order.unit_type, province.name)


def muster_the_rest(game: Game, nation: Nation) -> None:
    """Infantry, in the capital, then the bases, then along the borders."""
    if not nation.musters or game.day < nation.muster_by_day:
        return

    def is_inland(province: Province) -> bool:
        return all(game.provinces[name].homeland == nation.name for name in province.neighbours)

    posts = [each for each in game.held_by(nation.name) if not each.conquest]
    posts.sort(key=lambda each: (each.name != nation.capital, not each.base, is_inland(each)))
    for number in range(nation.musters if posts else 0):
        _field_starting_unit(game, nation.name, INFANTRY, posts[number % len(posts)].name)
    nation.musters = 0


def training_days(game: Game, unit_type: UnitType) -> int:
    return unit_type.recruit_days or unit_type.bp + game.settings.army.recruit_days_over_bp


def free_places(game: Game, nation: str) -> int:
    training = sum(recruit.nation == nation for recruit in game.state.recruits)
    room = limits.UNITS_OF_A_NATION - len(game.units_of(nation)) - training
    room = min(room, limits.UNITS - len(game.state.units) - len(game.state.recruits))
    return max(0, min(room, game.settings.army.recruits_at_once - training))


def train(game: Game, nation: str, order: Train) -> None:
    unit_type, province = game.unit_type(order.unit_type), game.province(order.province)
    if province.controller != nation:
        raise OrderError("not_held", f"{nation} does not hold {province.name}.")
    if not free_places(game, nation):
        raise OrderError("cannot_recruit", f"{nation} cannot train another unit now.")
    if forces.is_enemy_land(game, nation, province.name):
        forces.require_room_abroad(game, nation, 1)
    days = training_days(game, unit_type)
    if _is_overseas(game, nation, province):
        days += crossing_days(game, nation, province.name)
    recruit = Recruit(forces.next_id(game), nation, order.unit_type, province.name, game.day + days)
    game.state.recruits.append(recruit)
    game.events.append(
        RecruitStarted(nation, recruit.id, recruit.type, recruit.province, recruit.ready_day)
    )


def field_recruits(game: Game) -> None:
    """One whose province was lost reports at home, and waits while there is none."""
    for recruit in [each for each in game.state.recruits if each.ready_day <= game.day]:
        is_held = game.provinces[recruit.province].controller == recruit.nation
        if post := recruit.province if is_held else forces.home_of(game, recruit.nation):
            game.state.recruits.remove(recruit)
            forces.field(game, Unit(recruit.id, recruit.nation, recruit.type, post, game.day))


def disband(game: Game, nation: str, order: Disband) -> None:
    for unit in game.own_units(nation, order.units):
        forces.remove(game, unit, "disbanded")


def form_army(game: Game, nation: str, order: FormArmy) -> None:
    units = game.own_units(nation, order.units)
    for unit in units:
        unit.army = order.army
    game.events.append(ArmyFormed(nation, order.army, tuple(unit.id for unit in units)))


def _field_starting_unit(game: Game, nation: str, unit_type: str, province: str) -> None:
    # It stood ready the evening before, so a tank of day 1 is paid for on day 10 with the rest.
    game.nations[nation].musters -= 1
    forces.field(game, Unit(forces.next_id(game), nation, unit_type, province, game.day - 1))


def _is_overseas(game: Game, nation: str, province: Province) -> bool:
    """Whether conquered land has no way home over friendly ground."""
    seen, frontier = {province.name}, [province]
    while frontier:
        reached = frontier.pop()
        if reached.homeland == nation:
            return False
        for name in reached.neighbours:
            if name not in seen and game.are_friends(nation, game.provinces[name].controller):
                seen.add(name)
                frontier.append(game.provinces[name])
    return True
