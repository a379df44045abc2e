"""Declarations, alliances and peace."""

from typing import Literal

from warlog_games.nations import limits, wars
from warlog_games.nations.events import AllianceChanged, Offered, WarDeclared, WarJoined
from warlog_games.nations.game import Game
from warlog_games.nations.matters import Declaration
from warlog_games.nations.orders import (
    DeclareWar,
    JoinWar,
    LeaveAlliance,
    OfferAlliance,
    OfferPeace,
    OrderError,
    Surrender,
)
from warlog_games.nations.recruiting import call_up
from warlog_games.nations.state import Offer, War


def declare(game: Game, nation: str, order: DeclareWar) -> None:
    declaration = Declaration(nation, order.target, order.aim, order.aim_text)
    if order.aim == "other" and not order.aim_text.strip():
        raise OrderError("no_aim", "Say in `aim_text` what the war is for.")
    if not game.settings.approve_declarations:
        open_war(game, declaration)
        return
    check_declaration(game, nation, order.target)
    game.matters.append(declaration)


def check_declaration(game: Game, nation: str, target: str) -> None:
    if game.nation(target).capital is None:
        raise OrderError("no_land", f"{target} has no land to fight for.")
    game.require_stability(nation, "a declaration of war")
    _require_no_tie(game, nation, target)
    if len(game.state.wars) >= limits.WARS:
        raise OrderError("too_many_wars", f"A world has room for {limits.WARS} wars at once.")


def open_war(game: Game, declaration: Declaration) -> None:
    attacker, target, state = declaration.attacker, declaration.target, game.state
    check_declaration(game, attacker, target)
    if not game.wars_of(target) and not game.nations[target].musters:
        # Today's orders were given in peacetime, so it chooses its units tomorrow.
        call_up(game, game.nations[target], by_day=game.day + 1)
    state.last_war += 1
    war = War(state.last_war, [attacker], [target], declaration.aim, game.day, declaration.aim_text)
    state.wars.append(war)
    game.events.append(WarDeclared(war.id, attacker, target, war.aim, war.aim_text))


def check_joining(game: Game, nation: str, order: JoinWar) -> list[str]:
    """The side that the nation would join."""
    war = game.war(order.war)
    side = war.attackers if order.side == "attackers" else war.defenders
    if nation in war.nations:
        raise OrderError("already_at_war", f"{nation} is already in war {war.id}.")
    if not any(game.are_allied(nation, member) for member in side):
        raise OrderError("no_ally", f"{nation} has no ally among the {order.side}.")
    if any(game.war_between(nation, member) for member in side):
        raise OrderError("already_at_war", f"{nation} is at war with one of the {order.side}.")
    game.require_stability(nation, "joining a war")
    for enemy in war.enemies_of(side[0]):
        _require_no_tie(game, nation, enemy)
    return side


def join(game: Game, nation: str, order: JoinWar) -> None:
    check_joining(game, nation, order).append(nation)
    game.events.append(WarJoined(order.war, nation, order.side))


def offer_alliance(game: Game, nation: str, order: OfferAlliance) -> None:
    other = game.nation(order.nation).name
    if other == nation or other in game.nations[nation].allies:
        raise OrderError("already_allied", f"{nation} already stands with {other}.")
    if game.war_between(nation, other):
        raise OrderError("already_at_war", f"{nation} is at war with {other}.")
    if _is_agreed(game, "alliance", nation, other):
        game.nations[nation].allies = sorted([*game.nations[nation].allies, other])
        game.nations[other].allies = sorted([*game.nations[other].allies, nation])
        game.events.append(AllianceChanged(nation, other, allied=True))


def leave_alliance(game: Game, nation: str, order: LeaveAlliance) -> None:
    other = game.nation(order.nation)
    if nation not in other.allies:
        raise OrderError("no_ally", f"{nation} is not allied with {other.name}.")
    other.allies.remove(nation)
    game.nations[nation].allies.remove(other.name)
    game.events.append(AllianceChanged(nation, other.name, allied=False))


def offer_peace(game: Game, nation: str, order: OfferPeace) -> None:
    war = game.war(order.war)
    if nation not in (war.attackers[0], war.defenders[0]):
        message = f"Only {war.attackers[0]} and {war.defenders[0]} can make peace in war {war.id}."
        raise OrderError("not_a_leader", message)
    other = war.enemies_of(nation)[0]
    if _is_agreed(game, "peace_with_conquests" if order.keep_conquests else "peace", nation, other):
        wars.end_in_peace(game, war, "peace", order.keep_conquests)


def surrender(game: Game, nation: str, order: Surrender) -> None:
    war = game.war(order.war)
    if nation not in war.nations:
        raise OrderError("not_at_war", f"{nation} is not in war {war.id}.")
    if nation == war.defenders[0]:
        wars.end_in_victory(game, war, "surrender")
    else:
        wars.leave(game, war, nation, "surrender")


def lapse_offers(game: Game) -> None:
    last = game.day - game.settings.offer_days + 1
    game.state.offers = [offer for offer in game.state.offers if offer.day > last]


def _require_no_tie(game: Game, nation: str, enemy: str) -> None:
    if game.war_between(nation, enemy):
        raise OrderError("already_at_war", f"{nation} is already at war with {enemy}.")
    if game.are_friends(nation, enemy):
        raise OrderError("friend", f"{nation} cannot fight {enemy} while they stand together.")


def _is_agreed(
    game: Game, kind: Literal["alliance", "peace", "peace_with_conquests"], by: str, to: str
) -> bool:
    """Make the offer, or accept the other side's own."""
    offers = game.state.offers
    is_agreed = any((each.kind, each.by, each.to) == (kind, to, by) for each in offers)
    offers[:] = [each for each in offers if (each.kind, {each.by, each.to}) != (kind, {by, to})]
    if not is_agreed:
        offers.append(Offer(kind, by, to, game.day))
        game.events.append(Offered(kind, by, to))
    return is_agreed
