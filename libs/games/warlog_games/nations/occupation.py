"""Holding land by force: its cost, oppression, release and annexation."""

from warlog_engine import Dice
from warlog_games.nations import forces, land
from warlog_games.nations.events import (
    AnnexationDecided,
    AnnexationRolled,
    Detail,
    OppressionChanged,
    PressCurbed,
)
from warlog_games.nations.game import Game
from warlog_games.nations.matters import Annexation
from warlog_games.nations.orders import Annex, Oppress, OrderError, Release
from warlog_games.nations.settings import tenths
from warlog_games.nations.state import Territory


def territory_of(game: Game, occupier: str, nation: str) -> Territory:
    game.nation(nation)
    for territory in game.state.territories:
        if (territory.occupier, territory.nation) == (occupier, nation):
            return territory
    raise OrderError("not_occupied", f"{occupier} holds no land of {nation} by force.")


def oppress(game: Game, occupier: str, order: Oppress) -> None:
    territory = territory_of(game, occupier, order.nation)
    if territory.oppressed != order.oppressed:
        territory.oppressed = order.oppressed
        game.events.append(OppressionChanged(occupier, order.nation, order.oppressed))


def release(game: Game, occupier: str, order: Release) -> None:
    territory = territory_of(game, occupier, order.nation)
    land.restore(game, land.provinces_of(game, territory), "released")
    game.state.territories.remove(territory)
    forces.send_strays_home(game)


def check_annexation(game: Game, territory: Territory) -> None:
    if game.war_between(territory.occupier, territory.nation):
        raise OrderError("still_at_war", f"The war with {territory.nation} must end first.")
    if territory.vote_is_open:
        raise OrderError("already_asked", "The judges are already voting on it.")
    if game.day < territory.annex_from_day:
        raise OrderError("too_soon", f"The next try is on day {territory.annex_from_day}.")


def propose_annexation(game: Game, occupier: str, order: Annex, dice: Dice) -> None:
    rules, territory = game.settings.occupation, territory_of(game, occupier, order.nation)
    check_annexation(game, territory)
    die = 1 + dice.below("annexation", rules.annexation_die)
    game.events.append(AnnexationRolled(occupier, order.nation, die, rules.annexation_roll))
    if die < rules.annexation_roll:
        _reject(game, territory)
        return
    territory.vote_is_open = True
    provinces, history = land.provinces_of(game, territory), territory.days_held
    game.matters.append(
        Annexation(
            occupier, order.nation, order.status, len(provinces), history, territory.days_oppressed
        )
    )


def decide_annexation(game: Game, matter: Annexation, is_approved: bool) -> None:
    territory = territory_of(game, matter.occupier, matter.nation)
    if not territory.vote_is_open:
        raise OrderError("not_occupied", "The territory was given up while the judges voted.")
    if not is_approved or game.war_between(matter.occupier, matter.nation):
        _reject(game, territory)
        return
    game.events.append(AnnexationDecided(matter.occupier, matter.nation, annexed=True))
    land.cede(game, land.provinces_of(game, territory), matter.occupier, matter.status, "annexed")
    game.state.territories.remove(territory)


def charge(game: Game, territory: Territory) -> None:
    rules, occupier = game.settings.occupation, game.nations[territory.occupier]
    territory.days_held += 1
    detail = Detail(occupied=territory.nation, day=territory.days_held)
    is_replaced = territory.oppressed and rules.oppression_replaces_cost
    if territory.days_held >= rules.costs_from_day and not is_replaced:
        cost = tenths(rules.stability_a_day)
        game.book(occupier.name, "stability_tenths", -cost, "occupation", detail)
    if not territory.oppressed:
        return
    territory.days_oppressed += 1
    cost = tenths(rules.oppression_stability_a_day)
    game.book(occupier.name, "stability_tenths", -cost, "oppression", detail)
    if drop := min(occupier.press_freedom, rules.press_freedom_a_day):
        occupier.press_freedom -= drop
        game.events.append(PressCurbed(occupier.name, occupier.press_freedom))


def _reject(game: Game, territory: Territory) -> None:
    territory.vote_is_open = False
    territory.annex_from_day = game.day + game.settings.occupation.annexation_wait_days
    game.events.append(AnnexationDecided(territory.occupier, territory.nation, annexed=False))
