"""A nation's bot and a judge's. Both may change freely, since their choices are logged."""

from collections import Counter
from collections.abc import Iterator

from warlog_engine import Dice, Question
from warlog_games.nations import day, orders, wars
from warlog_games.nations.bot_army import Staff
from warlog_games.nations.decisions import Approve, Decision, Reject, SettleAim
from warlog_games.nations.game import Game
from warlog_games.nations.matters import Annexation, Declaration
from warlog_games.nations.options import Options
from warlog_games.nations.orders import Order
from warlog_games.nations.questions import matter_of
from warlog_games.nations.settings import tenths
from warlog_games.nations.state import Aim

_AIMS: tuple[Aim, ...] = ("puppet", "annex", "seize_bases")
_DAYS_BETWEEN_DECLARATIONS = 5
_STABILITY_TO_SPARE_TENTHS = 80


def choose_orders(game: Game, options: Options, dice: Dice) -> list[Order]:
    if (nation := options.nation) is None:
        return []
    wanted = [*_statecraft(game, nation, options, dice), *Staff(game, options, dice).orders()]
    # One order can spoil another, as when two units want the last place abroad.
    while faults := day.rehearse(game.copy(), nation, wanted).faults:
        bad = {len(wanted) - 1 if fault.index is None else fault.index for fault in faults}
        wanted = [order for index, order in enumerate(wanted) if index not in bad]
    return wanted


def judge(question: Question) -> tuple[Decision, str]:
    match matter_of(question):
        case Declaration():
            return Approve(), "The declaration names a target and an aim."
        case Annexation(days_held=held, days_oppressed=oppressed):
            verdict = Approve() if 4 * oppressed <= held else Reject()
            return verdict, f"The territory was oppressed on {oppressed} of {held} days."
    return SettleAim("keep"), "The winner keeps what it has taken."


def _statecraft(game: Game, nation: str, options: Options, dice: Dice) -> Iterator[Order]:
    spare = game.nations[nation].stability_tenths - tenths(game.settings.war_stability)
    is_confident = spare >= _STABILITY_TO_SPARE_TENTHS
    own_wars = game.wars_of(nation)
    for war in own_wars:
        is_weary = wars.day_of(game, war) >= game.settings.exhaustion.stability_from_day
        if is_weary and nation in (war.attackers[0], war.defenders[0]):
            yield orders.OfferPeace(war.id)
    for territory in game.state.territories:
        if territory.occupier != nation or game.war_between(nation, territory.nation):
            continue
        if not is_confident:
            yield orders.Release(territory.nation)
        elif territory.nation in options.can_annex:
            yield orders.Annex(territory.nation)
    if own_wars or not is_confident or options.musters:
        return
    if defences := [join for join in options.can_join if join.side == "defenders"]:
        yield defences[0]
    elif not dice.below("war", _DAYS_BETWEEN_DECLARATIONS) and (prey := _prey(game, options)):
        yield orders.DeclareWar(dice.choice("target", prey), dice.choice("aim", _AIMS))


def _prey(game: Game, options: Options) -> list[str]:
    """Nations with no larger an army: neighbours if there are any, else those on a coast."""
    assert options.nation is not None
    own, held = game.nations[options.nation], game.held_by(options.nation)
    armies = Counter(unit.nation for unit in game.state.units)
    weaker = [name for name in options.can_declare_on if armies[name] <= armies[own.name]]
    nearby = {game.provinces[name].controller for each in held for name in each.neighbours}
    shores = {each.controller for each in game.state.provinces if each.coastal}
    overseas = [name for name in weaker if name in shores and (own.ships or own.planes)]
    return [name for name in weaker if name in nearby] or overseas
